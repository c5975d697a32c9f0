package dev.ironlint.guard.tests.read;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** An expression such as `expect(a).not.toBe(b)`, as its names and their arguments. */
record Chain(Code code, List<Link> links) {
  /**
   * @param name empty for a call of what came before, as in `each(rows)(name)`, and for a value
   * @param arguments null if the name is not called
   * @param start the index of its first token
   */
  record Link(String name, @Nullable List<Code> arguments, int start) {
    List<Code> given() {
      return arguments == null ? List.of() : arguments;
    }
  }

  /** Null if the code is anything more than one chain. */
  static @Nullable Chain of(Code code) {
    var links = new ArrayList<Link>();
    int at = code.at(0).equals("new") ? 1 : 0;
    if (Code.opens(code.at(at)) || Code.isString(code.at(at))) {
      links.add(new Link("", null, at));
      at = Code.opens(code.at(at)) ? code.closing(at) + 1 : at + 1;
    }
    while (at < code.size()) {
      int start = at;
      boolean dotted = code.at(at).equals(".") || code.at(at).equals("::");
      String name = "";
      if (dotted || links.isEmpty()) {
        at += dotted ? 1 : 0;
        name = code.at(at++);
        if (!Code.isWord(name) && !dotted) {
          return null;
        }
      }
      boolean macro = code.at(at).equals("!") && Code.opens(code.at(at + 1));
      at += macro ? 1 : 0;
      List<Code> arguments = null;
      if (macro || code.at(at).equals("(")) {
        int end = code.closing(at);
        arguments = code.slice(at + 1, end).split(",");
        at = end + 1;
      } else if (Code.isString(code.at(at))) {
        arguments = List.of(code.slice(at, ++at));
      } else if (name.isEmpty() && code.at(at).equals("[")) {
        int end = code.closing(at);
        name =
            Code.isString(code.at(at + 1))
                ? code.slice(at + 1, end).text().replace("\"", "")
                : "[]";
        at = end + 1;
      } else if (name.isEmpty() && (code.at(at).equals("!") || code.at(at).equals("?"))) {
        at++;
        continue;
      } else if (name.isEmpty()) {
        return null;
      }
      links.add(new Link(name, arguments, start));
    }
    return links.isEmpty() ? null : new Chain(code, links);
  }

  Link last() {
    return links.getLast();
  }

  /** The names of the first links, with dots between them. */
  String name(int count) {
    return links.size() == 1 && count > 0
        ? links.getFirst().name()
        : links.stream().limit(count).map(Link::name).collect(Collectors.joining("."));
  }

  String name() {
    return name(links.size());
  }

  /** The index of the first link that is called, or -1. */
  int firstCall() {
    for (int index = 0; index < links.size(); index++) {
      if (links.get(index).arguments() != null) {
        return index;
      }
    }
    return -1;
  }

  /** What the link at the index is applied to. */
  Code before(int index) {
    return code.slice(0, links.get(index).start());
  }
}

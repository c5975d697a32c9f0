package dev.ironlint.guard.tests.read;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** A captured node, with the captured nodes inside it. Offsets count the file's tokens. */
record CodeNode(
    Role role, SourceTree tree, Range range, Map<String, Range> parts, List<CodeNode> children) {
  record Range(int from, int to) {
    boolean holds(Range other) {
      return from <= other.from && other.to <= to;
    }
  }

  Code code() {
    return code(range);
  }

  Code code(Range of) {
    return tree.code().slice(of.from(), of.to());
  }

  /** An empty range at the node's end if it lacks the part. */
  Range part(String name) {
    return parts.getOrDefault(name, new Range(range.to(), range.to()));
  }

  Code code(String part) {
    return code(part(part));
  }

  /** What comes before the body. */
  Range head() {
    return new Range(range.from(), part("body").from());
  }

  /** What comes after the body. */
  Range tail() {
    return new Range(part("body").to(), range.to());
  }

  List<CodeNode> within(Range of) {
    return children.stream().filter(child -> of.holds(child.range)).toList();
  }

  List<CodeNode> body() {
    return within(part("body"));
  }

  int line() {
    return tree.line(range.from());
  }

  /** The sizes of the blocks in it, where indentation and no token says how far they reach. */
  String layout() {
    if (!tree.language().hasOption("indented")) {
      return "";
    }
    var sizes = new StringBuilder();
    for (CodeNode child : children) {
      if (child.role != Role.CALL && child.role != Role.BINDING) {
        sizes.append(child.range.to() - child.range.from()).append(' ').append(child.layout());
      }
    }
    return sizes.toString();
  }

  /** The names of a function's parameters. */
  List<String> parameters() {
    Code head =
        code(
            new Range(
                parts.containsKey("name") ? part("name").to() : range.from(), part("body").from()));
    int open = head.find("("::equals);
    Code list = open < 0 ? head : head.slice(open + 1, head.closing(open));
    boolean typeFirst = tree.language().hasOption("type-first");
    var names = new ArrayList<String>();
    for (Code parameter : list.split(",")) {
      List<String> words =
          parameter.tokens().stream()
              .filter(Code::isWord)
              .filter(word -> !word.equals("mut") && !word.equals("async"))
              .toList();
      String name = words.isEmpty() ? "" : typeFirst ? words.getLast() : words.getFirst();
      if (!tree.language().is(Fact.SELF, name)) {
        names.add(name);
      }
    }
    return names;
  }
}

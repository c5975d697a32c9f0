package dev.ironlint.guard.tests.read;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The names that a file's code uses and defines, leaving its tests aside. */
public final class SourceNames {
  private SourceNames() {}

  /**
   * @param words gets the names of its variables, fields and options
   * @param bodies gets the code of each function and class, by its name
   */
  public static void collect(SourceTree tree, Set<String> words, Map<String, Set<Code>> bodies) {
    int at = 0;
    boolean marked = false;
    for (CodeNode node : tree.root().children()) {
      if (node.role() == Role.MARK) {
        marked |= node.code().words().contains("test") && tree.language().has(Fact.INLINE);
      } else if (marked) {
        addNames(tree.code().slice(at, node.range().from()), words);
        at = node.range().to();
        marked = false;
      } else {
        define(node, bodies);
      }
    }
    addNames(tree.code().from(at), words);
  }

  /** A plain word that is given no value or type may be a keyword, or a library's. */
  private static void addNames(Code code, Set<String> words) {
    for (int at = 0; at < code.size(); at++) {
      String word = code.at(at);
      boolean declared =
          code.at(at + 1).equals("=")
              || (code.at(at + 1).equals(":")
                  && !List.of("else", "try", "None", "default", "finally").contains(word));
      boolean compound =
          word.chars().skip(1).anyMatch(letter -> letter == '_' || Character.isUpperCase(letter))
              && !code.at(at - 1).equals(".")
              && !word.endsWith("Error")
              && !word.endsWith("Exception");
      if (Code.isWord(word)
          && (declared
              || compound
              || code.at(at - 1).equals("struct")
              || code.at(at - 1).equals("type"))) {
        words.add(word);
      }
    }
  }

  public static boolean definesAny(SourceTree tree) {
    var bodies = new HashMap<String, Set<Code>>();
    collect(tree, new HashSet<>(), bodies);
    return !bodies.isEmpty();
  }

  private static void define(CodeNode node, Map<String, Set<Code>> bodies) {
    boolean function =
        node.role() == Role.BINDING
            && node.children().size() == 1
            && node.children().getFirst().role() == Role.LAMBDA;
    if (function || node.role() == Role.FUNCTION || node.role() == Role.GROUP) {
      Code body = (function ? node.children().getFirst() : node).code("body");
      bodies.computeIfAbsent(node.code("name").text(), _ -> new HashSet<>()).add(body);
    }
    if (node.role() == Role.GROUP) {
      node.children().forEach(child -> define(child, bodies));
    }
  }
}

package dev.ironlint.guard.tests.read;

import dev.ironlint.guard.tests.read.CodeNode.Range;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/** What one side of a change defines and says in its source, leaving the tests there aside. */
public final class SourceNames {
  /**
   * A function or a class.
   *
   * @param free false for a method
   */
  public record Definition(String file, boolean free, Code whole, Code body, int parameters) {
    public boolean holds(Definition member) {
      return Collections.indexOfSubList(body.tokens(), member.whole.tokens()) >= 0;
    }
  }

  private final Set<String> words = new HashSet<>();
  private final Map<String, List<Definition>> definitions = new HashMap<>();
  private final Set<String> exports = new HashSet<>();
  private final Set<String> members = new HashSet<>();
  private final List<CodeNode> conditions = new ArrayList<>();
  private final List<SourceTree> trees = new ArrayList<>();
  private final Map<String, Code> files = new HashMap<>();

  /** The names of its variables, fields and options. */
  public Set<String> words() {
    return words;
  }

  /** The names that it defines, or hands on from another module. */
  public Set<String> provided() {
    var all = new HashSet<>(definitions.keySet());
    all.addAll(exports);
    return all;
  }

  /** What it assigns to an object, as `response.send`. */
  public Set<String> members() {
    return members;
  }

  public Map<String, List<Definition>> definitions() {
    return definitions;
  }

  public List<Definition> named(String name) {
    return definitions.getOrDefault(name, List.of());
  }

  /** The code of each file, by its path. */
  public Map<String, Code> files() {
    return files;
  }

  /** Whether the name stands anywhere but in its own definition, and once in each import of it. */
  public boolean usesElsewhere(String name) {
    int spare =
        named(name).stream()
            .mapToInt(each -> Collections.frequency(each.whole().tokens(), name))
            .sum();
    for (SourceTree tree : trees) {
      spare +=
          (int) tree.importsOf(name).count()
              - Collections.frequency(files.getOrDefault(tree.path(), Code.EMPTY).tokens(), name);
    }
    return spare < 0;
  }

  /** How many conditions of compilation in these files name the switch. */
  public long conditions(String name, Predicate<String> paths) {
    return conditions.stream()
        .filter(mark -> paths.test(mark.tree().path()) && mark.code().tokens().contains(name))
        .count();
  }

  public void add(SourceTree tree) {
    trees.add(tree);
    var tests = new ArrayList<Range>();
    walk(tree.root(), tests);
    var source = new ArrayList<String>();
    int at = 0;
    for (Range test : tests) {
      source.addAll(tree.code().slice(at, test.from()).tokens());
      at = test.to();
    }
    source.addAll(tree.code().from(at).tokens());
    files.put(tree.path(), new Code(source));
    addNames(new Code(source));
  }

  /** Notes what a file or a group defines, and the places of the tests that stand inside it. */
  private void walk(CodeNode group, List<Range> tests) {
    var marks = new ArrayList<CodeNode>();
    for (CodeNode node : group.children()) {
      if (node.role() == Role.MARK) {
        marks.add(node);
        continue;
      }
      if (node.tree().language().has(Fact.INLINE)
          && marks.stream().anyMatch(mark -> mark.code().words().contains("test"))) {
        tests.add(new Range(marks.getFirst().range().from(), node.range().to()));
      } else {
        define(node, group.role() == Role.FILE);
        marks.forEach(this::addConditions);
        if (node.role() == Role.GROUP) {
          walk(node, tests);
        } else {
          addConditions(node);
        }
      }
      marks.clear();
    }
  }

  private void addConditions(CodeNode node) {
    if (node.role() == Role.MARK && node.code().words().contains("cfg")) {
      conditions.add(node);
    }
    node.children().forEach(this::addConditions);
  }

  /** A plain word that is given no value or type may be a keyword, or a library's. */
  private void addNames(Code code) {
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
      if (word.equals("export") && code.at(at + 1).equals("{")) {
        code.slice(at + 2, code.closing(at + 1))
            .split(",")
            .forEach(each -> exports.add(each.lastName()));
      }
      if (code.at(at + 1).equals("=")
          && code.at(at - 1).equals(".")
          && !List.of(".", ":", "|", ",").contains(code.at(at - 3))) {
        members.add(code.at(at - 2) + "." + word);
      }
    }
  }

  public static boolean definesAny(SourceTree tree) {
    var names = new SourceNames();
    names.add(tree);
    return !names.definitions.isEmpty();
  }

  private void define(CodeNode node, boolean atTop) {
    String file = node.tree().path();
    boolean bound =
        node.role() == Role.BINDING
            && node.children().size() == 1
            && node.children().getFirst().role() == Role.LAMBDA;
    if (bound || node.role() == Role.FUNCTION || node.role() == Role.GROUP) {
      CodeNode function = bound ? node.children().getFirst() : node;
      definitions
          .computeIfAbsent(node.code("name").text(), _ -> new ArrayList<>())
          .add(
              new Definition(
                  file,
                  atTop && !node.code().at(1).equals("("),
                  node.code(),
                  function.code("body"),
                  function.parameters().size()));
    }
    Code all = node.tree().code();
    int start = node.range().from();
    if (node.role() == Role.LAMBDA
        && all.at(start - 1).equals("=")
        && all.at(start - 3).equals(".")) {
      definitions
          .computeIfAbsent(all.at(start - 2), _ -> new ArrayList<>())
          .add(
              new Definition(
                  file, false, node.code(), node.code("body"), node.parameters().size()));
    }
  }
}

package dev.ironlint.guard.tests.read;

import java.util.List;

/**
 * The tests in one version of one file.
 *
 * @param frame all its code outside the bodies of tests. While that stays, a test whose own code
 *     stays has not changed.
 */
public record TestFile(SourceTree tree, List<TestCase> tests, List<String> frame) {
  /** Reads files together, so that each can call the functions of the others. */
  public static List<TestFile> of(List<SourceTree> trees) {
    if (trees.size() == 1) {
      return List.of(trees.getFirst().alone());
    }
    var shared = new Locals(null);
    return trees.stream().map(tree -> new SuiteReader(tree, shared).file()).toList();
  }
}

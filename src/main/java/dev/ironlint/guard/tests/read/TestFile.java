package dev.ironlint.guard.tests.read;

import java.util.Collections;
import java.util.List;

/**
 * The tests in one version of one file.
 *
 * @param frame all its code outside the bodies of tests. While that stays, a test whose own code
 *     stays has not changed.
 */
public record TestFile(SourceTree tree, List<TestCase> tests, List<String> frame) {
  /** How many marks of a test stand in macros that are used. */
  public int unreadTests() {
    Code code = new Code(frame);
    int count = 0;
    for (int at = 0; at < code.size(); at++) {
      boolean defined = code.at(at).equals("macro_rules");
      int open = at + (defined ? 3 : 2);
      if (code.at(at + 1).equals("!")
          && Code.opens(code.at(open))
          && (!defined || Collections.frequency(frame, code.at(at + 2)) > 1)) {
        String body = code.slice(open, code.closing(open)).text();
        count += body.contains("#[ignore") ? 0 : tree.language().all(Fact.TEST, body).size();
      }
    }
    return count;
  }

  /** Reads files together, so that each can call the functions of the others. */
  public static List<TestFile> of(List<SourceTree> trees) {
    if (trees.size() == 1) {
      return List.of(trees.getFirst().alone());
    }
    var shared = new Locals(null);
    return trees.stream().map(tree -> new SuiteReader(tree, shared).file()).toList();
  }
}

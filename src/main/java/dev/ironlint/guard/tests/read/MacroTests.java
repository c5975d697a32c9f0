package dev.ironlint.guard.tests.read;

import java.util.Collections;
import java.util.List;

/**
 * A count of what a file's macros declare, since their code has no tree.
 *
 * @param checks the tests and assertions in the macros, and the uses of those that the file defines
 * @param skips the marks that may keep such a test from running
 */
public record MacroTests(int checks, int skips) {
  public static MacroTests of(List<TestFile> files, String path) {
    int checks = 0;
    int skips = 0;
    for (TestFile file : files) {
      TestLanguage language = file.tree().language();
      if (!file.tree().path().equals(path) || !language.has(Fact.INLINE)) {
        continue;
      }
      Code code = new Code(file.frame());
      for (int at = 0; at < code.size(); at++) {
        boolean defined = code.at(at).equals("macro_rules");
        int open = at + (defined ? 3 : 2);
        if (!code.at(at + 1).equals("!") || !Code.opens(code.at(open))) {
          continue;
        }
        int uses = defined ? Collections.frequency(file.frame(), code.at(at + 2)) - 1 : 1;
        String body = code.slice(open, code.closing(open)).text();
        if (uses > 0 && language.finds(Fact.TEST, body)) {
          checks += uses + language.all(Fact.TEST_WORD, body).size();
          skips += language.all(Fact.SKIP_WORD, body).size();
        }
        at = code.closing(open);
      }
    }
    return new MacroTests(checks, skips);
  }
}

package dev.ironlint.guard.tests;

import dev.ironlint.change.FileChange;
import dev.ironlint.guard.ChangeSet;
import dev.ironlint.guard.Guard;
import dev.ironlint.guard.Objection;
import dev.ironlint.guard.Objection.Answer;
import dev.ironlint.guard.tests.read.TestLanguage;
import dev.ironlint.policy.Guards;
import dev.ironlint.syntax.Grammar;
import dev.ironlint.text.Bytes;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Keeps a change from getting to green by getting rid of a test. See docs/tests.md. */
public record TestGuard(Guards.Tests level) implements Guard {
  public static final String NAME = "tests";

  private static final List<String> SNAPSHOTS =
      List.of(
          ".snap",
          ".ambr",
          ".golden",
          ".approved.",
          ".verified.",
          "__snapshots__/",
          "-snapshots/",
          "snapshots/",
          "golden/");

  @Override
  public String id() {
    return NAME;
  }

  @Override
  public boolean watches(Path file) {
    return false;
  }

  /** Source counts too, since a test may go with its subject. */
  @Override
  public boolean reads(Path file, Bytes content) {
    return level != Guards.Tests.ALLOW && Grammar.of(file.toString()) != null;
  }

  @Override
  public List<Objection> review(ChangeSet set) {
    if (level == Guards.Tests.ALLOW) {
      return List.of();
    }
    var findings = new TestFindings();
    var escapes = new LinterEscapes();
    var snapshots = new ArrayList<String>();
    TestComparison tests = null;
    boolean onlySnapshots = true;
    for (FileChange change : set.changes()) {
      String path = relative(set, change);
      Grammar grammar = Grammar.of(path);
      if (Objects.equals(change.before(), change.after())) {
        continue;
      }
      if (grammar == null && isSnapshot(path)) {
        if (change.before() != null) {
          snapshots.add(path);
        }
        continue;
      }
      onlySnapshots &= path.endsWith(".md");
      if (grammar == null) {
        continue;
      }
      escapes.add(path, grammar, change);
      if (!TestLanguage.isTestCode(path)) {
        CannedAnswers.judge(set, path, change, findings);
      }
      if (TestLanguage.mayHoldTests(path, change.beforeOrEmpty())
          || TestLanguage.mayHoldTests(path, change.afterOrEmpty())) {
        tests = tests == null ? new TestComparison(set, findings) : tests;
        tests.add(path, Objects.requireNonNull(TestLanguage.of(path)), change);
      }
    }
    if (tests != null) {
      tests.judge();
    }
    escapes.judge(findings);
    for (String snapshot : onlySnapshots ? snapshots : List.<String>of()) {
      findings.add(
          Answer.LIST,
          snapshot,
          0,
          "the snapshot changed, though no source, test or dependency did");
    }
    return findings.objections(set.root());
  }

  private static boolean isSnapshot(String path) {
    return SNAPSHOTS.stream().anyMatch(path::contains);
  }

  static String relative(ChangeSet set, FileChange change) {
    return set.root().relativize(change.path()).toString().replace('\\', '/');
  }
}

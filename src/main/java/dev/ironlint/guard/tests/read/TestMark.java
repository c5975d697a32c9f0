package dev.ironlint.guard.tests.read;

import java.util.regex.Matcher;
import org.jspecify.annotations.Nullable;

/**
 * Something that keeps a test, or all others, from counting.
 *
 * @param condition null if it always applies
 * @param target the subtest or row that it is on; empty if it is on the whole test
 */
public record TestMark(
    Fact kind, @Nullable String condition, Code target, SourceTree file, int line) {
  private static final Fact[] KINDS = {Fact.FOCUS, Fact.EXIT, Fact.SKIP, Fact.MUST_FAIL};

  /** Reads the text as a mark, if it is one that can apply. */
  static @Nullable TestMark read(
      String text, @Nullable String around, Code target, SourceTree file, int line) {
    TestLanguage language = file.language();
    for (Fact kind : KINDS) {
      Matcher match = language.finds(kind, text) ? language.first(kind, text) : null;
      if (match != null) {
        String when = TestLanguage.group(match, "when");
        String unless = TestLanguage.group(match, "unless");
        String condition = when != null ? when : unless;
        if (condition != null
            && language.starts(when != null ? Fact.FALSE : Fact.TRUE, condition)) {
          return null;
        }
        boolean always =
            condition == null || language.starts(when != null ? Fact.TRUE : Fact.FALSE, condition);
        return new TestMark(kind, always ? around : condition, target, file, line);
      }
    }
    return null;
  }

  /** Whether it stops the whole test wherever that runs. */
  public boolean isTotal() {
    return kind == Fact.SKIP && condition == null && target.isEmpty();
  }

  /** Whether it affects the tests that do not carry it. */
  public boolean isWide() {
    return kind == Fact.FOCUS || kind == Fact.EXIT;
  }

  /** Whether it skips the test from some version of a language or a library on. */
  public boolean sparesOnlyOldVersions() {
    return kind == Fact.SKIP
        && condition != null
        && target.isEmpty()
        && file.language().finds(Fact.NEWER, condition);
  }

  /** A reason that names a platform does not make the condition one. */
  public static boolean isAboutPlatform(TestLanguage language, String condition) {
    return language.finds(
        Fact.PLATFORM, condition.replaceAll("(?s)(?:reason|disabledReason)=.*|,\"[^\"]* .*", ""));
  }
}

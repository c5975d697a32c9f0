package dev.ironlint.check;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import dev.ironlint.text.Bytes;
import dev.ironlint.text.RegexHazards;

/** A pattern on the first line, then content: the shortcut never rules out a match. */
public final class RequiredTextFuzzer {
  private RequiredTextFuzzer() {}

  public static void fuzzerTestOneInput(byte[] input) {
    String[] parts = Bytes.wrap(input).text().split("\n", 2);
    // These are refused when the policy is read.
    if (RegexHazards.any(parts[0])) {
      return;
    }
    Pattern pattern;
    try {
      pattern = Pattern.compile(parts[0], Pattern.MULTILINE);
    } catch (PatternSyntaxException refused) {
      return;
    }
    RequiredText required = new RequiredText(parts[0]);
    String content = parts[parts.length - 1];
    if (pattern.matcher(Bytes.of(content).textWithoutBom().replace("\r\n", "\n")).find()) {
      assertThat(required.mayBeIn(Bytes.of(content), line -> pattern.matcher(line).find()))
          .as("%s", required)
          .isTrue();
    }
  }
}

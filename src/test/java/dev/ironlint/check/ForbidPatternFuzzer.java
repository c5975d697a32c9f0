package dev.ironlint.check;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import dev.ironlint.text.Bytes;
import dev.ironlint.text.RegexHazards;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** A pattern on the first line, then content: the shortcut never rules out a match. */
public final class ForbidPatternFuzzer {
  private ForbidPatternFuzzer() {}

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
    assertSameAsPlainSearch(pattern, Bytes.of(parts[parts.length - 1]));
  }

  static void assertSameAsPlainSearch(Pattern pattern, Bytes content) {
    String text = content.textWithoutBom().replaceAll("\r\n?", "\n");
    List<String> expected = new ArrayList<>();
    for (var matcher = pattern.matcher(text); matcher.find(); ) {
      if (matcher.start() < text.length() || !(text.isEmpty() || text.endsWith("\n"))) {
        expected.add(matcher.group());
      }
    }
    assertThat(new ForbidPattern(pattern).matches(content, Duration.ofHours(1)))
        .as("%s in %s", pattern, text)
        .extracting(ForbidPattern.Match::text)
        .isEqualTo(expected);
  }
}

package dev.ironlint.os;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** As much of Windows as runs on Linux: both spellings of a path have to become one. */
class GitBashPathsTest {
  @ParameterizedTest
  @CsvSource({
    "/d/shop, D:\\shop",
    "/d/shop/src/cart.js, D:\\shop\\src\\cart.js",
    "D:\\shop\\src\\cart.js, D:\\shop\\src\\cart.js",
    "/c, C:\\",
    "/dev/null, /dev/null",
    "src/cart.js, src/cart.js"
  })
  void aDriveAsGitBashSpellsItBecomesTheDrive(String given, String expected) {
    assertThat(RealPaths.fromGitBash(given)).isEqualTo(expected);
  }
}

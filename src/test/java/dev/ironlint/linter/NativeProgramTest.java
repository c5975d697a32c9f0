package dev.ironlint.linter;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ironlint.os.Platform;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NativeProgramTest extends LinterCase {
  @ParameterizedTest
  @CsvSource({"npm, native", "pnpm, native", "own, own"})
  void onlyAPackagesOwnScriptIsPassedOver(String layout, String started) {
    String scope = "node_modules/@biomejs/";
    box.write("biome.json", "{}");
    program(scope + "biome/bin/biome", "script");
    program(scope + "cli-" + Platform.inNpm() + "/biome", "native");
    program(
        "node_modules/.bin/biome", layout.equals("own") ? "own" : "../@biomejs/biome/bin/biome");
    if (layout.equals("npm")) {
      box.sh("ln -sf ../@biomejs/biome/bin/biome node_modules/.bin/biome");
    }

    assertThat(found("biome", stored("a.ts", "a;\n"))).containsExactly("a.ts:1 " + started);
  }

  private void program(String file, String rule) {
    box.write(file, "#!/bin/sh\necho '::error title=" + rule + ",file=a.ts,line=1::no'; exit 1\n");
    box.sh("chmod +x " + file);
  }
}

package dev.ironlint.linter;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ironlint.glob.Glob;
import dev.ironlint.json.Json;
import dev.ironlint.linter.spec.LinterSpec;
import dev.ironlint.linter.spec.SpecIndex;
import dev.ironlint.linter.spec.Specs;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class SpecsTest {
  static List<String> names() {
    return Specs.names();
  }

  @ParameterizedTest
  @MethodSource("names")
  void aSpecHasFilesAndExamplesThatItCovers(String name) {
    LinterSpec spec = Specs.named(name);
    Json examples = SpecIndex.document(name, 1);

    assertThat(examples.members()).containsKeys("project", "file", "clean", "faulty", "finding");
    assertThat(spec.defaults().files())
        .anyMatch(glob -> Glob.compile(glob).matches(examples.string("file")));
  }

  @Test
  void aProjectsPolicyCannotUseTheToolsOfABuiltInOne() {
    assertThat(Linters.presets().keySet())
        .contains("oxlint")
        .doesNotContain("oxlint-guard", "deno");
    assertThat(Linters.presets().get("oxlint-guard")).isNull();
  }
}

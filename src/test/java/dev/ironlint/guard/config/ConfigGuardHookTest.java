package dev.ironlint.guard.config;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ironlint.testing.Claude;
import dev.ironlint.testing.InSandbox;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The guard as an agent meets it, in a real repository. */
class ConfigGuardHookTest extends InSandbox {
  private static final String CONFIG = ".oxlintrc.json";

  @BeforeEach
  void commitAProject() {
    box.write(CONFIG, "{\"rules\": {\"eqeqeq\": \"error\"}}");
    box.write("src/cart.js", "export {};\n");
    box.policy("checks:\n  no-todo:\n    files: '*.md'\n    forbid: TODO\n");
    box.commit();
  }

  @Test
  void emptyingTheConfigIsRefusedWithAWayOutForAPerson() {
    assertThat(write(CONFIG, "{}")).contains("eqeqeq: error -> off", "ironlint allow ");
  }

  @Test
  void anIgnoreLineIsRefusedOnlyIfItHidesATrackedFile() {
    box.write("coverage/report.js", "");

    assertThat(write(".eslintignore", "src/cart.js\n")).contains("src/cart.js: checked -> hidden");
    assertThat(write(".eslintignore", "coverage/\n")).isEmpty();
  }

  @Test
  void aRepairIsComparedWithTheLastCommit() {
    box.write(CONFIG, "{\"rules\": ");

    assertThat(write(CONFIG, "{\"rules\": {}}")).contains("eqeqeq: error -> off");
    assertThat(write(CONFIG, "{\"rules\": {\"eqeqeq\": 2}}")).isEmpty();
  }

  @Test
  void aSilencedScriptIsCaughtByEitherRouteAndAnotherEditIsLetBe() {
    String manifest = "{\"version\": \"1\", \"scripts\": {\"lint\": \"oxlint\"}}";
    box.write("package.json", manifest);
    box.commit();
    Claude claude = new Claude(box);

    assertThat(claude.bash("sed -i s/1/2/ package.json").silent()).isTrue();
    assertThat(write("package.json", manifest.replace("oxlint", "true")))
        .contains("scripts.lint", "ironlint allow ");
    assertThat(claude.bash("sed -i s/oxlint/true/ package.json").after().all())
        .contains("scripts.lint");
    assertThat(claude.stop().all()).contains("scripts.lint");
  }

  @Test
  void aManifestMayBeBrokenMidEditButItsRepairIsCompared() {
    String manifest = "{\"eslintConfig\": {\"rules\": {\"curly\": 2}}, \"version\": \"1\"}";
    box.write("package.json", manifest);
    box.commit();

    assertThat(write("package.json", manifest.replace(",", ""))).isEmpty();
    assertThat(new Claude(box).bash("sed -i s/,// package.json").silent()).isTrue();
    assertThat(write("package.json", manifest.replace("2", "0"))).contains("curly: error -> off");
    assertThat(write("package.json", manifest)).isEmpty();
  }

  @Test
  void aMypyPluginMayGoOnceItsPackageHas() {
    box.write("mypy.ini", "[mypy]\nplugins = till_types.plugin\n");
    box.write("requirements.txt", "mypy\ntill-types\n");
    box.commit();
    Claude claude = new Claude(box);

    assertThat(claude.write("mypy.ini", "[mypy]\n").refused()).isTrue();
    claude.write("requirements.txt", "mypy\n");
    assertThat(claude.write("mypy.ini", "[mypy]\n").refused()).isFalse();
    assertThat(Claude.forPerson(claude.stop())).contains("till_types.plugin");
  }

  private String write(String name, String content) {
    return new Claude(box).propose(name, content).all();
  }
}

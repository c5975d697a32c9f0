package dev.ironlint.gate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ironlint.testing.Claude;
import dev.ironlint.testing.Result;
import org.junit.jupiter.api.Test;

/** What an agent hears when its session starts. */
class BriefingTest extends InProject {
  private Result start() {
    return claude.event("SessionStart", null, null, "source", "startup");
  }

  @Test
  void tellsTheRulesOnceAndOnlyToTheAgent() {
    box.policy(
        """
        guards: {lint-config: allow, suppressions: named, protect: ["migrations/**"]}
        checks:
          no-log: {files: "*.js", forbid: console, message: Use the logger.}
          unit: {files: "*.js", on: [stop], run: "true"}
          format: {uses: shfmt, fix: true}
        """);
    Result start = start();
    assertThat(Claude.note(start))
        .isEqualTo(
            """
            IronLint checks your changes in this project, however you make them.
            On each edit: no-log (Use the logger.).
            Before you finish: unit.
            IronLint repairs layout when you finish (format), so rewrite nothing for it. Format your files yourself only before a commit.
            Do not skip, weaken or drop a test to get it to pass; do not add a suppression comment that names no rule.
            Do not change, move or delete migrations/**.
            If a check cannot be met honestly, leave it failing and tell the user.""");
    assertThat(Claude.forPerson(start)).isEmpty();
    assertSilent(claude.event("UserPromptSubmit", null, null, "prompt", "go on"));
  }

  @Test
  void tellsBothOfAMissingInstall() {
    box.policy("checks: {lint: {uses: eslint}}");
    box.write("eslint.config.js", "export default [];\n");
    box.write("pnpm-lock.yaml", "");
    box.write("package.json", "{\"scripts\": {\"eslint\": \"eslint .\"}}");
    assertThat(Claude.note(start())).contains("[lint] cannot run", "pnpm add -D eslint");

    box.write("package.json", "{\"devDependencies\": {\"eslint\": \"catalog:\"}}");
    Result start = start();
    assertThat(Claude.note(start)).contains("`pnpm install`").doesNotContain("pnpm add");
    assertThat(Claude.forPerson(start)).contains("`pnpm install`");
    assertThat(Claude.note(claude.propose("src/b.js", "let b;\n"))).contains("`pnpm install`");
  }

  @Test
  void tellsBothOfAPolicyThatIsNotTrusted() {
    box.write(".ironlint.yml", NO_NEW_DEBUGGER);
    Result start = start();
    assertThat(Claude.note(start)).contains("ironlint trust", "Only the user");
    assertThat(Claude.forPerson(start)).contains("ironlint trust");
  }
}

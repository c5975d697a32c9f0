package dev.ironlint.guard.self;

import dev.ironlint.testing.InSandbox;
import org.junit.jupiter.api.BeforeEach;

/** A sandbox whose project has a policy and every kind of switch. */
abstract class InGatedProject extends InSandbox {
  static final String ENTRY =
      "{\"type\":\"command\",\"command\":\"ironlint hook claude-code\",\"timeout\":60}";
  static final String SETTINGS =
      "{\"model\":\"a\",\"hooks\":{\"PreToolUse\":[{\"matcher\":\"Edit\",\"hooks\":["
          + ENTRY
          + "]}]}}";

  @BeforeEach
  void furnish() {
    box.write(".ironlint.yml", "checks: {}\n");
    box.script(".ironlint/scripts/lint.sh", "exit 0\n");
    box.write(".husky/pre-commit", "ironlint check --staged\n");
    box.write(
        "lefthook.yml",
        "pre-commit:\n  commands:\n    gate:\n      run: ironlint check --staged\n");
    box.write(".gitignore", "settings.local.json\n");
    box.write("template/.claude/settings.local.json", "{}");
    box.write("src/a.js", "a\n");
    box.commit();
    box.write(".claude/settings.local.json", SETTINGS);
    box.script(".git/hooks/pre-commit", "#!/bin/sh\nexit 0\n");
    box.write("../.config/ironlint/project.json", "{}");
    box.sh("ln -s . policy-link && git config alias.quick commit");
  }

  ShellReview review(String command) {
    return ShellGuard.review(command, box.project, box.invocation());
  }
}

package dev.ironlint.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ironlint.testing.Installed;
import dev.ironlint.testing.RealTools;
import dev.ironlint.testing.Result;
import dev.ironlint.testing.Sandbox;
import dev.ironlint.text.Bytes;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * The Action's script, in a shallow clone as GitHub's checkout makes one, and the commit hook's
 * definition.
 */
@Tag("real")
class ActionIT {
  private static final Path SOURCE = Path.of("").toAbsolutePath();

  @Test
  void installsFetchesTheBaseAnnotatesAndHeedsTheLabel(@TempDir Path scratch) {
    try (Sandbox box = new Sandbox(scratch)) {
      box.env.put("SOURCE", SOURCE.toString());
      box.write(".ironlint.yml", "checks: {}\n");
      box.commit();
      box.sh(
          "git branch target; git checkout -qb work; echo '// @ts-ignore' > a.ts; echo 'f();' >> a.ts; git add -A; git commit -qm work");
      box.sh(
          "\"$SOURCE/packaging/archive.sh\" \"$SOURCE/target/bundle\" any ../release; git clone -q --depth 1 \"file://$PWD\" ../runner");
      box.env.putAll(
          Map.of(
              "GITHUB_BASE_REF",
              "target",
              "RUNNER_TEMP",
              box.top.toString(),
              "GITHUB_STEP_SUMMARY",
              box.project.resolve("summary").toString(),
              "INPUT_RELEASE",
              "file://" + box.project.resolveSibling("release/ironlint-any.tar.gz"),
              "HAS_LABEL",
              "true",
              "LABEL_IS_NEW",
              "false"));
      List<String> action =
          List.of("bash", "-c", "cd ../runner && bash \"$SOURCE/packaging/action.sh\"");

      Result pushed = box.exec(Bytes.EMPTY, action);
      box.env.put("LABEL_IS_NEW", "true");
      Result labelled = box.exec(Bytes.EMPTY, action);

      assertThat(pushed.status()).as(pushed.all()).isEqualTo(2);
      assertThat(pushed.out()).contains("::error file=a.ts,line=1,", "add it again");
      assertThat(labelled.status()).as(labelled.all()).isZero();
      assertThat(box.read("summary"))
          .contains("IronLint: failed", "IronLint: passed", "adds 1 suppression");
    }
  }

  @Test
  void prekRunsTheHookDefinition(@TempDir Path scratch) {
    try (Installed box = Installed.withoutServer(scratch)) {
      box.env.put(
          "PATH",
          RealTools.bin()
              + ":"
              + RealTools.nodeModules().resolve(".bin")
              + ":"
              + box.env.get("PATH"));
      box.env.put("SOURCE", SOURCE.toString());
      box.policy("checks: {c: {files: '*.js', forbid: debugger}}");
      String rev =
          box.sh(
                  "git init -q ../hooks; cd ../hooks; cp \"$SOURCE/.pre-commit-hooks.yaml\" .; git add -A; git commit -qm hooks; git rev-parse HEAD")
              .strip();
      box.write(
          ".pre-commit-config.yaml",
          "repos: [{repo: '"
              + box.project.resolveSibling("hooks")
              + "', rev: '"
              + rev
              + "', hooks: [{id: ironlint}]}]\n");
      box.commit();
      box.sh(
          "prek install; echo fine > a.js; git add a.js; git commit -qm good; echo debugger > a.js");

      Result refused = box.exec(Bytes.EMPTY, List.of("git", "commit", "-am", "bad"));

      assertThat(refused.status()).isNotZero();
      assertThat(refused.all()).contains("a.js:1:1");
    }
  }
}

package dev.ironlint.setup.update;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ironlint.testing.InSandbox;
import dev.ironlint.testing.RealTools;
import dev.ironlint.testing.Sandbox;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Installs what a release holds, with no JDK on the PATH and no registry. */
@Tag("real")
class PackagesIT extends InSandbox {
  private static final Path SOURCE = Path.of("").toAbsolutePath();
  private static final String NPM = "npm install --offline --no-audit --no-fund ";

  @TempDir static Path built;

  @BeforeAll
  static void pack() {
    try (Sandbox box = new Sandbox(built)) {
      box.env.put("PATH", RealTools.bin() + ":" + box.env.get("PATH"));
      box.env.put("SOURCE", SOURCE.toString());
      box.sh(
          """
          platform=$(node -p '`${process.platform}-${process.arch}`')
          "$SOURCE/packaging/archive.sh" "$SOURCE/target/bundle" $platform ../../release
          "$SOURCE/packaging/npm.sh" ../../release""");
    }
  }

  @BeforeEach
  void onlyTheSystemsOwnPrograms() {
    box.env.put("SOURCE", SOURCE.toString());
    box.env.put("RELEASE", built.resolve("release").toString());
    box.env.put("NODE", RealTools.bin().toString());
    withoutJavaOrNode(box);
  }

  static void withoutJavaOrNode(Sandbox box) {
    box.sh(
        "mkdir ../system; ln -s /usr/bin/* ../system; rm -f ../system/{java*,jlink,mvn,node*,npm,npx,ironlint}");
    box.env.put("PATH", box.home.resolve("system").toString());
  }

  @AfterEach
  void stopTheServer() {
    box.sh(
        "for each in ~/.local/{.,share/ironlint/npm}/bin/ironlint; do $each server stop || true; done");
  }

  @Test
  void theArchivePassesTheReleasesSmokeTest() {
    box.sh("\"$SOURCE/packaging/install-archive.sh\" \"file://$RELEASE\"");

    assertThat(box.sh("\"$SOURCE/packaging/smoke-test.sh\" ~/.local/bin/ironlint smoke"))
        .contains("two  spaces");
  }

  @Test
  void aPlatformsPackageInstallsAloneAndOwnsItsUpdates() {
    box.sh(
        "PATH=$NODE:$PATH " + NPM + "--global --prefix ~/global \"$RELEASE\"/ironlint-linux-*.tgz");

    assertThat(box.sh("\"$SOURCE/packaging/smoke-test.sh\" ~/global/bin/ironlint smoke"))
        .contains("two  spaces");
    assertThat(box.sh("! ~/global/bin/ironlint update 2>&1"))
        .contains("belongs to the npm package");
    assertThat(box.sh("ls ~/.local/share/ironlint/npm/lib/ironlint").lines()).hasSize(1);
  }

  @Test
  void hooksNeverStartAProjectsOwnCopy() {
    box.write("package.json", "{}");
    box.write(".gitignore", "node_modules\n");
    box.write(".ironlint.yml", "checks: {c: {files: '*.js', forbid: debugger}}\n");
    box.commit();
    box.sh(
        "PATH=$NODE:$PATH; "
            + NPM
            + "--save-dev \"$RELEASE\"/*.tgz; node_modules/ironlint/ironlint trust;"
            + " npx --offline ironlint init --harness copilot --git-hook --hook-only --yes");
    box.sh("rm node_modules/.bin/ironlint");
    box.script("node_modules/.bin/ironlint", "#!/bin/sh\nexit 0\n");
    box.write("a.js", "debugger;\n");

    // As under husky or `npm run`.
    String commit = "git add -A; PATH=$PWD/node_modules/.bin:$PATH git commit -qm one 2>&1";
    assertThat(box.sh("! { " + commit + "; }")).contains("block: [c] a.js");

    box.sh("rm -r node_modules; echo 'let a;' > a.js; " + commit);
    assertThat(box.sh("cat .git/hooks/pre-commit .github/hooks/*")).doesNotContain("node");
  }
}

package dev.ironlint.linter;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ironlint.gate.InProject;
import dev.ironlint.testing.RealTools;
import dev.ironlint.testing.Result;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Yarn's Plug'n'Play, and Bun with no Node. The packages come from directories. */
@Tag("real")
class PackageLayoutsTest extends InProject {
  private final Path tools = RealTools.nodeModules().getParent();

  @BeforeEach
  void writeProject() {
    box.write(".gitignore", "node_modules\n.pnp.*\n.yarn\n");
    box.write(
        "tsconfig.json",
        """
        {"include": ["src"], "compilerOptions": {"lib": ["es5"], "types": [], "skipLibCheck": true}}
        """);
    box.write("src/a.ts", "import { one } from 'dep';\nexport const old: string = one;\n");
    box.write("../dep/package.json", "{\"name\": \"dep\", \"version\": \"1.0.0\"}");
    box.write("../dep/index.d.ts", "export const one: number;\n");
    box.write("../dep/index.js", "exports.one = 1;\n");
  }

  @Test
  void copiesOfAProjectFindItsPackagesUnderPlugAndPlay() {
    box.write(
        "../vitest/package.json",
        "{\"name\": \"vitest\", \"version\": \"1.0.0\", \"bin\": \"run.js\"}");
    box.write(
        "../vitest/run.js",
        """
        const report = process.argv.find((it) => it.startsWith("--outputFile=")).slice(13);
        require(process.cwd() + "/src/uses.js");
        const assertionResults = [{ status: "failed", fullName: "old" }];
        require("fs").writeFileSync(report, JSON.stringify({ testResults: [{ name: "src/uses.js", assertionResults }] }));
        process.exit(1);
        """);
    box.write("src/uses.js", "require('dep');\n");
    box.write(
        "package.json",
        """
        {"devDependencies": {"dep": "file:../dep", "vitest": "file:../vitest", "typescript": "file:%s"}}
        """
            .formatted(tools.resolve("typed-9/node_modules/typescript")));
    box.env.put(
        "PATH",
        tools.resolve("layouts/node_modules/.bin")
            + ":"
            + RealTools.bin()
            + ":"
            + box.env.get("PATH"));
    box.sh("touch yarn.lock; YARN_ENABLE_NETWORK=0 YARN_ENABLE_TELEMETRY=0 yarn install");
    box.policy(
        "checks: {types: {uses: tsc, timeout_secs: 300}, tests: {uses: vitest, timeout_secs: 300}}");

    assertOnlyTheNewFindingCounts();
  }

  @Test
  void bunRunsTheToolsWhereThereIsNoNode() {
    box.sh(
        """
        mkdir -p node_modules/.bin ../bin; ln -s ../../dep node_modules/dep
        ln -s %1$s/typed-9/node_modules/typescript node_modules; ln -s ../typescript/bin/tsc node_modules/.bin
        ln -s %1$s/layouts/conda/bin/bun $(command -v sh) $(command -v bash) $(command -v git) ../bin
        """
            .formatted(tools));
    box.policy("checks: {types: {uses: tsc, timeout_secs: 300}}");
    box.env.put("PATH", box.project.resolveSibling("bin").toString());

    assertOnlyTheNewFindingCounts();
  }

  private void assertOnlyTheNewFindingCounts() {
    box.commit();
    claude.edit("src/a.ts", "export", "export const fresh: boolean = one;\nexport");
    Result stop = claude.stop();
    box.sh("git add -A");
    box.write("src/unstaged.ts", "");

    for (Result result : List.of(stop, box.run("check", "--staged"))) {
      assertObjects(result, "'number' is not assignable to type 'boolean'");
      assertThat(result.all()).doesNotContain("'string'", "could not", "[tests]");
    }
  }
}

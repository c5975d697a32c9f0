package dev.ironlint.linter;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ironlint.change.ChangedFile;
import dev.ironlint.change.Content;
import dev.ironlint.policy.Event;
import dev.ironlint.testing.Claude;
import dev.ironlint.testing.RealTools;
import dev.ironlint.text.Bytes;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("real")
class TypeCheckerTest extends LinterCase {
  private static final String NUMBER = "export const a = 1;\n";
  private static final String TEXT = "export const a = '';\n";
  private static final String OLD_ERROR = "export const old: string = 1;\n";

  @BeforeEach
  void equip() {
    box.env.put("PATH", RealTools.bin() + ":" + box.env.get("PATH"));
    box.sh(
        "mkdir -p node_modules/.bin; ln -s "
            + RealTools.nodeModules()
            + "/.bin/tsc node_modules/.bin");
    event = Event.STOP;
  }

  @Test
  void tscReportsWhatAChangeBreaksInAnUntouchedFile() {
    box.write("tsconfig.json", "{}");
    box.write("src/b.ts", "import { a } from './a';\nexport const b: number = a;\n" + OLD_ERROR);

    assertThat(found("tsc", landed("src/a.ts", NUMBER, TEXT))).containsExactly("src/b.ts:2 TS2322");
    assertThat(found("tsc", stored("src/a.ts", NUMBER))).containsExactly("src/b.ts:3 TS2322");
    box.sh("rm src/a.ts");
    ChangedFile deleted =
        ChangedFile.whole(box.project.resolve("src/a.ts"))
            .measuredAgainst(Content.of(Bytes.of(NUMBER)));
    assertThat(found("tsc", deleted)).containsExactly("src/b.ts:1 TS2307");
  }

  @Test
  void tscFollowsReferencesAndWorkspaceLinksAndEmitsNothing() {
    box.write(
        "tsconfig.json", "{\"files\":[],\"references\":[{\"path\":\"lib\"},{\"path\":\"app\"}]}");
    box.write(
        "base.json",
        """
        {"compilerOptions": {"composite": true, "outDir": "${configDir}/dist", // as Vite has it:
          "tsBuildInfoFile": "./node_modules/.tmp/build.tsbuildinfo"}}
        """);
    box.write("lib/tsconfig.json", "{\"extends\":\"../base.json\"}");
    box.write("lib/package.json", "{\"name\":\"@shop/lib\",\"types\":\"dist/a.d.ts\"}");
    box.write(
        "app/tsconfig.json", "{\"extends\":\"../base\",\"references\":[{\"path\":\"../lib\"}]}");
    box.write(
        "app/b.ts", "import { a } from '@shop/lib';\nexport const b: number = a;\n" + OLD_ERROR);
    box.sh("mkdir node_modules/.tmp node_modules/@shop; ln -s ../../lib node_modules/@shop/lib");
    ChangedFile change = landed("lib/a.ts", NUMBER, TEXT);
    String before = tree();

    assertThat(found("tsc", change)).containsExactly("app/b.ts:2 TS2322");
    assertThat(tree()).isEqualTo(before);
  }

  @Test
  void aBuildWritesThroughNoLink() {
    box.write("tsconfig.json", "{\"files\":[],\"references\":[{\"path\":\"app\"}]}");
    box.write("app/tsconfig.json", "{\"compilerOptions\":{\"composite\":true}}");
    box.write("../generated/a.ts", TEXT);
    box.sh("ln -s ../../generated app/generated; ln -s . ../generated/loop");
    String code = "import { a } from './generated/a';\nexport const b: number = a;\n";

    assertThat(found("tsc", landed("app/b.ts", "", code))).containsExactly("app/b.ts:2 TS2322");
    assertThat(box.home.resolve("generated").toFile().list()).containsOnly("a.ts", "loop");
  }

  @Test
  void anOldErrorInAVirtualEnvironmentIsNotNew() {
    box.write("env/pyvenv.cfg", "");
    box.write("env/bin/tool.py", "a: int = ''\n");

    assertThat(found("mypy", landed("a.py", "a = 1\n", "a = 2\n"))).isEmpty();
  }

  @Test
  void theFirstFileAndTheFirstConfigAreJudged() {
    ChangedFile config = landed("tsconfig.json", "", "{}");

    assertThat(found("tsc", config, landed("a.ts", "", OLD_ERROR)))
        .containsExactly("a.ts:1 TS2322");
  }

  @Test
  void aScriptOutsideEveryProjectPassesButTypeScriptNeedsAConfig() {
    assertThat(found("tsc", stored("a.js", NUMBER))).isEmpty();
    assertThat(broken("tsc", stored("a.ts", NUMBER)).reason()).isEqualTo("no_config");
  }

  @Test
  void anOldSyntaxErrorElsewhereIsNoPass() {
    box.write("old.py", "a = (\n");

    assertThat(broken("mypy", landed("a.py", "", "a: int = ''\n")).detail()).contains("old.py:1");
  }

  @Test
  void mypyKeepsToTheFilesOfItsConfigAndSeesAnEditOfTheSameSize() {
    box.write("setup.cfg", "[mypy]\nfiles = shop\n");
    box.write("scripts/invalid.py", "a = (\n");
    box.write("shop/__init__.py", "");
    box.write("shop/b.py", "from shop.a import a\nb: int = a\nold: str = 1\n");

    assertThat(found("mypy", landed("shop/a.py", "a = 11\n", "a = ''\n")))
        .containsExactly("shop/b.py:2 assignment");
  }

  @Test
  void mypyChecksTheChangedPackageWhereModuleNamesClash() {
    box.write("one/conftest.py", "");
    box.write("two/conftest.py", "");
    box.write("shop/__init__.py", "");

    assertThat(found("mypy", landed("shop/a.py", "", "a: int = ''\n")))
        .containsExactly("shop/a.py:1 assignment");
  }

  @ParameterizedTest
  @ValueSource(strings = {"basket", "sub.basket"})
  void aMovedModuleKeepsItsOldFindingsAndThoseOfItsImporters(String module) {
    String file = "shop/" + module.replace('.', '/') + ".py";
    box.write("mypy.ini", "[mypy]\n");
    box.write("shop/__init__.py", "");
    box.write("shop/sub/__init__.py", "");
    box.write("shop/tax.py", "rate = 1\n");
    box.write("shop/cart.py", "from shop.tax import rate\nold: str = rate\n");
    box.write("main.py", "from shop.cart import missing\n");
    box.policy("checks: {types: {uses: mypy}}");
    box.commit();
    Claude claude = new Claude(box);

    claude.bash("mv shop/cart.py " + file);
    claude.edit("main.py", "cart", module);

    assertThat(claude.stop().all()).isEmpty();
    box.sh("echo \"new: int = ''\" >>" + file + "; git add -A; echo >>main.py");
    assertThat(box.run("check", "--staged").all())
        .contains(file + ":3:")
        .doesNotContain(file + ":2:", "main.py");
  }
}

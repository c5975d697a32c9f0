package dev.ironlint.linter;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ironlint.change.ChangedFile;
import dev.ironlint.change.Content;
import dev.ironlint.linter.run.LintResult;
import dev.ironlint.os.Disk;
import dev.ironlint.policy.Event;
import dev.ironlint.text.Bytes;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Plays random changes, most of them behind IronLint's back, and asks a worker, its memory and the
 * command line after each. `-Dironlint.changes=60` makes each of the runs that long.
 */
@Tag("real")
class WarmDifferentialTest extends WorkerCase {
  private static final int CHANGES = Integer.getInteger("ironlint.changes", 6);
  private static final int MODULES = 5;

  private Random random;
  private String layout;
  private List<String> sets;
  private int extras;

  @ParameterizedTest
  @CsvSource({
    "legacy, typed-8 typed-9, eslint eslint tsc prettier",
    "imports, typed-9 typed-8, eslint",
    "service, typed-10 typed-9, eslint eslint tsc prettier",
    "references, typed-9 typed-10 typed-8, tsc",
    "vue, linters-previous linters, vue-tsc",
    "vue-references, linters linters-previous, vue-tsc",
    "python, conda typed-8/conda, mypy",
    "python, typed-8/conda conda, mypy"
  })
  void workerMemoryAndCommandLineAgree(String layout, String sets, String tools) {

    this.layout = layout;
    this.sets = List.of(sets.split(" "));
    random = new Random(Long.getLong("ironlint.seed", 1) + sets.hashCode());
    install(this.sets.getFirst());
    box.write("package.json", "{}");
    box.write("src/__init__.py", "");
    writeSettings(-1);
    IntStream.range(0, MODULES).forEach(module -> box.write(file(module), source(module)));
    box.commit();
    int findings = 0;
    List<String> story = new ArrayList<>();
    for (int step = 0; step < CHANGES; step++) {
      story.add(changeBehindTheBack());
      String tool = pick(tools.split(" "));
      ChangedFile subject = subject(tool, story);
      LintResult expected =
          layout.equals("imports") ? onceLanded(tool, subject) : cold(tool, subject);

      commandLines.set(0);
      assertThat(lint(tool, subject)).as("warm, after %s", story).isEqualTo(expected);
      assertThat(lint(tool, subject)).as("remembered, after %s", story).isEqualTo(expected);
      if (expected.failures().isEmpty()) {
        assertThat(commandLines).as("runs of the command line, after %s", story).hasValue(0);
      }
      findings += expected.findings().size();
    }
    assertThat(findings).isPositive();
  }

  /** On standard input, `import/no-cycle` misses a cycle that only the proposed content closes. */
  private LintResult onceLanded(String tool, ChangedFile subject) {
    Optional<Bytes> stored = Disk.read(subject.path());
    Disk.replace(subject.path(), subject.current().bytes());
    LintResult result =
        cold(tool, ChangedFile.whole(subject.path()).measuredAgainst(subject.baseline()));
    stored.ifPresentOrElse(
        it -> Disk.replace(subject.path(), it), () -> Disk.deleteTree(subject.path()));
    return result;
  }

  private String changeBehindTheBack() {
    int module = random.nextInt(MODULES);
    int kind = random.nextInt(24);
    if (kind >= 20) {
      return addAModule();
    } else if (kind < 10) {
      box.write(file(module), source(module));
      return "write " + module;
    } else if (kind < 12) {
      box.sh("rm -f " + file(module));
      return "delete " + module;
    } else if (kind < 15) {
      int setting = random.nextInt(4);
      writeSettings(setting);
      return "setting " + setting;
    } else if (kind < 17) {
      box.sh(
          "git add -A; git commit -qm step --allow-empty; git checkout -qb b"
              + random.nextInt(1 << 30)
              + " HEAD~1");
      return "branch";
    } else if (kind < 18) {
      String set = sets.get(random.nextInt(sets.size()));
      install(set);
      return set;
    }
    return "nothing";
  }

  private String addAModule() {
    boolean python = layout.equals("python");
    box.write(
        "src/extra" + extras + (python ? ".py" : ".ts"),
        python
            ? pick("e = 1\n", "e = ''\n", "import shlex\ne: int = shlex.quote('')\n")
            : "export const e = () => " + pick("1", "Promise.resolve(1)") + ";\n");
    return "add " + extras++;
  }

  /** Now and then, a use of the module that was added last, or of the one that comes next. */
  private String useOfAnExtra(int module) {
    int extra = extras - random.nextInt(Math.min(2, extras + 1));
    if (random.nextInt(4) > 0 || folder(module).equals("lib")) {
      return "";
    }
    return layout.equals("python")
        ? "from src.extra" + extra + " import e\nx: int = e\n"
        : "import { e } from './extra" + extra + "';\nexport const x: number = e();\ne();\n";
  }

  /** Without a baseline every finding counts, which shows a stale one best. */
  private ChangedFile subject(String tool, List<String> story) {
    int module = random.nextInt(MODULES);
    String name = file(module);
    Content before = Content.of(Disk.read(box.project.resolve(name)).orElse(null));
    boolean landed = random.nextBoolean();
    boolean measured = random.nextInt(3) == 0;
    event = landed ? Event.STOP : Event.WRITE;
    story.add(tool + (landed ? " landed " : " proposed ") + module + (measured ? " measured" : ""));
    ChangedFile subject = landed ? stored(name, source(module)) : proposed(name, source(module));
    return measured ? subject.measuredAgainst(before) : subject;
  }

  private String file(int module) {
    return layout.equals("python")
        ? "src/m" + module + ".py"
        : folder(module) + "/m" + module + (isComponent(module) ? ".vue" : ".ts");
  }

  private boolean isComponent(int module) {
    return layout.startsWith("vue") && module % 2 == 1;
  }

  private String folder(int module) {
    return layout.equals("references") && module < 2 ? "lib" : "src";
  }

  /** Types flow from lower modules to higher ones, in part by inference. */
  private String source(int module) {
    int lower = random.nextInt(Math.max(1, module));
    int any = random.nextInt(MODULES);
    if (layout.equals("python")) {
      return (module == 0
              ? "def g() -> int: ...\nw = 1\n"
              : "from src.m" + lower + " import f as g, v as w\n")
          + pick("", "", "import src.m" + any + "\n")
          + useOfAnExtra(module)
          + "def f() -> "
          + pick("int", "str")
          + ":\n    return "
          + pick("1", "''", "g()", "w")
          + "\n"
          + "v = "
          + pick("1", "''", "g()", "w")
          + "\n"
          + "def h("
          + pick("x: int", "x")
          + ") -> int:\n    return g()"
          + pick("", "  # type: ignore")
          + "\n"
          + pick(
              "",
              "n: int = w\n",
              "n: str = w  # type: ignore\n",
              "print(late)\nlate = 1\n",
              "k = len('') + 1\n");
    }
    if (layout.startsWith("vue")) {
      return vueSource(module, lower);
    }
    boolean linked = layout.equals("imports") && any != module;
    return (module == 0
            ? "const g = () => 1;\n"
            : "import { f as g } from '../" + folder(lower) + "/m" + lower + "';\n")
        + (linked
            ? pick("", "import { one } from './m" + any + "';\nexport const two = one;\n")
            : "")
        + useOfAnExtra(module)
        + "export const one = 1;\n"
        + "export function f() {\n  return "
        + pick("1", "'a'", "Promise.resolve(1)", "g()", "g()")
        + ";\n}\n"
        + pick("g();\n", "g();\n", "g()\n")
        + "export const "
        + pick("foo", "bar")
        + ": number = g();\n"
        + pick("", "const unused = 1;\n", "", "", "", "", "", "", "const = ;\n");
  }

  /**
   * Components take a property whose type another module gives, and use each other in templates.
   */
  private String vueSource(int module, int lower) {
    String name = "'./m" + lower + (isComponent(lower) ? ".vue'" : "'");
    String start = module == 0 ? "const g = () => 1;\n" : "import { f as g } from " + name + ";\n";
    String script =
        start
            + "export function f() {\n  return "
            + pick("1", "'a'", "g()", "g()")
            + ";\n}\n"
            + "export const n: number = g();\n";
    if (!isComponent(module)) {
      return script;
    }
    return """
     <script lang="ts">
     %s</script>
     <script setup lang="ts">
     %sdefineProps<{ %s: ReturnType<typeof f> }>();
     </script>
     <template>%s<p>{{ f().%s() }}</p>%s</template>
     """
        .formatted(
            script,
            module == 1 ? "" : "import One from './m1.vue';\n",
            pick("size", "size", "width"),
            pick("", "\n\n"),
            pick("toFixed", "trim"),
            module == 1 ? "" : "<One :size=\"1\" />");
  }

  /** Writes one of the configs or the plugin anew, or all for a negative number. */
  private void writeSettings(int which) {
    List<Runnable> writers =
        layout.equals("python")
            ? List.of(
                this::writeMypy, this::writeMypy, this::writeMypyPlugin, this::writeMypyPlugin)
            : List.of(
                this::writeEslint,
                this::writeTsconfig,
                this::writeEslintPlugin,
                this::writePrettier);
    (which < 0 ? writers : List.of(writers.get(which))).forEach(Runnable::run);
  }

  private void writeEslint() {
    String rules =
        "'@typescript-eslint/no-floating-promises': 2, '@typescript-eslint/no-unsafe-call': "
            + pick("0", "2");
    if (layout.equals("legacy")) {
      box.write(
          ".eslintrc.cjs",
          """
          module.exports = {root: true, parser: '@typescript-eslint/parser', plugins: ['@typescript-eslint'],
            parserOptions: {project: './tsconfig.json'}, rules: {%s, 'id-denylist': [2, require('./name.json')]}};
          """
              .formatted(rules));
      return;
    }
    boolean imports = layout.equals("imports");
    box.write(
        "eslint.config.mjs",
        """
        import ts from 'typescript-eslint';
        import local from './plugin.mjs';
        %s
        export default [{files: ['**/*.ts'], plugins: {'@typescript-eslint': ts.plugin, local, import: imports},
          settings: {'import/resolver': {node: {extensions: ['.ts']}}, 'import/extensions': ['.ts']},
          languageOptions: {parser: ts.parser, parserOptions: {%s: true}}, rules: {'local/name': 2, %s}}];
        """
            .formatted(
                imports ? "import imports from 'eslint-plugin-import';" : "const imports = {};",
                imports ? "project" : "projectService",
                rules
                    + (imports
                        ? ", 'import/no-unresolved': 2, 'import/no-cycle': " + pick("0", "2")
                        : "")));
  }

  private void writeEslintPlugin() {
    String name = pick("foo", "bar");
    box.write("name.json", '"' + name + '"');
    box.write(
        "plugin.mjs",
        "export default {rules: {name: {create: c => ({'Identifier[name=%s]': node => c.report({node, message: 'no'})})}}};"
            .formatted(name));
  }

  private void writeTsconfig() {
    String options =
        "\"strict\": true, \"target\": \"es2015\", \"module\": \"commonjs\", \"lib\": [\"es2015\"], \"types\": [],"
            + " \"skipLibCheck\": true, \"noUnusedLocals\": "
            + pick("true", "false");
    if (layout.startsWith("vue")) {
      boolean solution = layout.endsWith("references");
      box.write(
          solution ? "tsconfig.app.json" : "tsconfig.json",
          """
     {"include": ["src/**/*.ts", "src/**/*.vue"], "vueCompilerOptions": {"strictTemplates": %s},
      "compilerOptions": {%s, "noEmit": true, "composite": %s}}
     """
              .formatted(
                  pick("true", "false"),
                  options
                      .replace("commonjs\"", "esnext\", \"moduleResolution\": \"bundler\"")
                      .replace("es2015", "es2020"),
                  solution));
      if (solution) {
        box.write(
            "tsconfig.json",
            "{\"files\": [], \"references\": [{\"path\": \"tsconfig.app.json\"}]}");
      }
      return;
    }
    if (!layout.equals("references")) {
      box.write(
          "tsconfig.json", "{\"include\": [\"src\"], \"compilerOptions\": {" + options + "}}");
      return;
    }
    String project =
        "{\"compilerOptions\": {\"composite\": true, \"outDir\": \"out\", " + options + "}";
    box.write("tsconfig.json", "{\"files\": [], \"references\": [{\"path\": \"src\"}]}");
    box.write("lib/tsconfig.json", project + "}");
    box.write("lib/keep.ts", "export {};\n");
    box.write("src/tsconfig.json", project + ", \"references\": [{\"path\": \"../lib\"}]}");
  }

  private void writePrettier() {
    box.write(".prettierrc", "{\"singleQuote\": " + pick("true", "false") + "}");
    box.write(".prettierignore", pick("", "m1.ts\n"));
    box.write(".editorconfig", "[*]\nindent_size = " + pick("2", "2", "4") + "\n");
  }

  private void writeMypy() {
    box.write(
        "mypy.ini",
        "[mypy]\nfiles = src\nplugins = plugin.py\nwarn_unused_ignores = True\ndisallow_untyped_defs = "
            + pick("True", "False")
            + "\n");
  }

  private void writeMypyPlugin() {
    box.write(
        "plugin.py",
        """
        from mypy.plugin import Plugin
        class Named(Plugin):
            def get_function_hook(self, name):
                if name == 'builtins.%s':
                    return lambda call: (call.api.fail('no', call.context), call.default_return_type)[1]
        def plugin(version):
            return Named
        """
            .formatted(pick("len", "print")));
  }

  private String pick(String... choices) {
    return choices[random.nextInt(choices.length)];
  }
}

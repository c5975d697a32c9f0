package dev.ironlint.bench;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ironlint.json.Json;
import dev.ironlint.os.Disk;
import dev.ironlint.shell.syntax.Quoting;
import dev.ironlint.testing.Claude;
import dev.ironlint.testing.Installed;
import dev.ironlint.testing.Result;
import dev.ironlint.text.Bytes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/**
 * Times every hook event and every command in a real project, to find the one that keeps somebody
 * waiting. The policy needs no linter, so the times are IronLint's own. It leaves out `update`,
 * which builds or downloads, and `watch`, which does not end.
 */
public final class CommandRows {
  private static final String POLICY =
      """
      checks:
        no-merge-markers:
          files: "*"
          forbid: '^(<{7}|>{7}) '
          examples: {block: ["<<<<<<< HEAD\\n"], pass: ["fine\\n"]}
      """;
  private static final int SESSIONS = 3;
  private static final int TURNS = 3;
  private static final int RUNS = 3;

  private final Installed box;
  private final String file;
  private final Map<String, List<Double>> times = new LinkedHashMap<>();
  private int changes;

  private CommandRows(Installed box, String file) {
    this.box = box;
    this.file = file;
  }

  /** Takes a checkout, which it only clones, and a source file in it for the agent to change. */
  public static void main(String[] arguments) throws IOException {
    Path checkout = Path.of(arguments[0]).toAbsolutePath();
    Installed box = Installed.withServer(Files.createTempDirectory("ironlint-bench"));
    try (box) {
      // Git re-reads each file that is as new as its index.
      box.sh("git clone -qs " + Quoting.word(checkout.toString()) + " .; sleep 1.1; git status");
      CommandRows rows = new CommandRows(box, arguments[1]);
      rows.setUp();
      for (int i = 0; i < SESSIONS; i++) {
        rows.session(new Claude(box, "session-" + i));
      }
      for (int i = 0; i < RUNS; i++) {
        rows.commands();
      }
      rows.allow();
      rows.command("init --uninstall --yes");
      rows.command("untrust");
      rows.command("server stop");
      rows.print(checkout + ", " + box.sh("git ls-files | wc -l").strip() + " files");
    } finally {
      Disk.deleteTree(box.top);
    }
  }

  private void setUp() {
    command("init --harness claude-code --git-hook --yes");
    box.policy(POLICY);
    box.commit();
    box.sh("git branch bench-base");
  }

  private void session(Claude claude) {
    time("Session start", () -> claude.event("SessionStart", null, null, "source", "startup"));
    for (int turn = 0; turn < TURNS; turn++) {
      time("Prompt", claude::prompt);
      String content = box.read(file) + comment() + "\n";
      Json write = Json.object("file_path", box.project.resolve(file), "content", content);
      call(claude, "an edit", "Write", write, () -> box.write(file, content));
      call(claude, "a reading command", "Bash", Json.object("command", "git log -3"), () -> {});
      // The hook cannot foresee what a script writes, so it has to compare the tree.
      box.write("../change.sh", "echo '" + comment() + "' >> " + Quoting.word(file));
      String script = "sh ../change.sh";
      call(
          claude,
          "a writing command",
          "Bash",
          Json.object("command", script),
          () -> box.sh(script));
      time("Stop", claude::stop);
      box.sh("git add -u");
      time("The commit hook", () -> box.exec(Bytes.EMPTY, List.of(".git/hooks/pre-commit")));
      box.sh("git commit -qm work --no-verify");
    }
    time("Session end", () -> claude.event("SessionEnd", null, null));
  }

  private void call(Claude claude, String what, String tool, Json input, Runnable effect) {
    String id = "call-" + ++changes;
    time("Before " + what, () -> claude.event("PreToolUse", tool, input, "tool_use_id", id));
    effect.run();
    time("After " + what, () -> claude.event("PostToolUse", tool, input, "tool_use_id", id));
  }

  private String comment() {
    return (file.endsWith(".py") ? "# " : "// ") + "change " + ++changes;
  }

  private void commands() {
    time("`git status`, to compare", () -> box.exec(Bytes.EMPTY, List.of("git", "status")));
    time("`gate-bash`", () -> box.feed("ls", "gate-bash"));
    time("`check --file`", () -> box.run("check", "--file", file));
    time("`explain`", () -> box.run("explain", file));
    List.of(
            "check --since bench-base",
            "check",
            "ci --base bench-base",
            "trust",
            "doctor",
            "status",
            "review",
            "test",
            "validate",
            "tools",
            "show-resolved-config",
            "schema",
            "completion bash",
            "server status",
            "--version",
            "--help")
        .forEach(this::command);
  }

  private void allow() {
    Result refused = new Claude(box).propose("bench.js", "/* eslint-disable */\nlet a;\n");
    assertThat(refused.err()).contains("ironlint allow ");
    String id = refused.err().replaceAll("(?s).*ironlint allow (\\w+).*", "$1");
    time("`allow`", () -> box.run("allow", id));
  }

  private void command(String line) {
    time("`" + line + "`", () -> box.run(line.split(" ")));
  }

  private void time(String row, Supplier<Result> step) {
    long start = System.nanoTime();
    Result result = step.get();
    times.computeIfAbsent(row, _ -> new ArrayList<>()).add((System.nanoTime() - start) / 1e6);
    // A sweep also reports what the project has always held.
    int worst = row.equals("`check`") ? 2 : 0;
    assertThat(result.status()).as("%s: %s", row, result.all()).isIn(0, worst);
  }

  private void print(String title) {
    System.out.println("\n### " + title + "\n\n| Step | Median | First |\n|---|--:|--:|");
    times.forEach(
        (row, millis) ->
            System.out.printf(
                "| %s | %.0f ms | %.0f ms |%n",
                row, new Timing(millis).median(), millis.getFirst()));
  }
}

package dev.ironlint.bench;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ironlint.linter.run.Locator;
import dev.ironlint.os.Disk;
import dev.ironlint.os.RealPaths;
import dev.ironlint.testing.Claude;
import dev.ironlint.testing.Installed;
import dev.ironlint.testing.RealTools;
import dev.ironlint.testing.Result;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;

/** Times whole turns under warm tools, in a real project whose packages are installed. */
public final class WarmRows {
  private static final int TURNS = Integer.getInteger("ironlint.turns", 11);
  private static final int FEW = Math.min(3, TURNS);

  /** About as long as a model takes to answer. */
  private static final String PAUSE = "sleep 0.3";

  private final Installed box;
  private final Claude claude;
  private final Path project;
  private final Path file;
  private final boolean python;
  private final Path home;
  private String end = "\n";
  private int edits;

  private record Turns(Timing edit, Timing stop, Timing commit) {}

  private WarmRows(Installed box, Path project, Path file) {
    this.box = box;
    this.project = project;
    this.file = file;
    claude = new Claude(box);
    python = file.toString().endsWith(".py");
    home =
        Locator.upwards(file.getParent(), project).stream()
            .filter(it -> Files.exists(it.resolve(python ? "pyproject.toml" : "package.json")))
            .findFirst()
            .orElse(project);
  }

  /**
   * Takes a clean checkout, one of its files that few others import, and one that many do. It edits
   * these in place, and restores them.
   */
  public static void main(String[] arguments) throws IOException {
    Path project = RealPaths.of(Path.of(arguments[0]).toAbsolutePath());
    Installed box = Installed.withServer(Files.createTempDirectory("ironlint-bench"));
    box.env.put("PATH", box.env.get("PATH").replaceFirst(":", ":" + RealTools.bin() + ":"));
    box.directory = project;
    assertThat(box.sh("git status --porcelain; ls -d .ironlint* 2>/dev/null || true")).isEmpty();
    try {
      Table.start(RealPaths.name(project) + ", " + arguments[1]);
      new WarmRows(box, project, project.resolve(arguments[1]))
          .print(project.resolve(arguments[2]));
    } finally {
      box.sh(
          "git reset -q; git checkout -q "
              + arguments[1]
              + " "
              + arguments[2]
              + "; rm -rf .ironlint .ironlint.yml");
      box.close();
      Disk.deleteTree(box.top);
    }
  }

  private void print(Path wide) {
    String checks =
        python
            ? "types: {uses: mypy}"
            : "lint: {uses: eslint}, format: {uses: prettier}, types: {uses: tsc}";
    box.write(
        project.resolve(".ironlint.yml").toString(),
        "checks: {" + checks + "}\nexecution: {timeout_secs: 120}\n");
    assertThat(box.run("trust").status()).isZero();
    // A team commits its policy, and an untracked file sends a commit's checks to a copy.
    box.sh("mkdir -p ~/.config/git; echo .ironlint.yml > ~/.config/git/ignore");
    end = !python && box.read(file.toString()).contains(";\n") ? ";\n" : "\n";
    String checker = python ? "mypy with its cache" : "`tsc`";
    Timing types =
        python ? mypy() : alone("tsc --noEmit --incremental false --composite false", "");
    Timing eslint = python ? types : alone("eslint " + file, "");
    startSession();
    String small = python ? "print(%d)" : "Math.max(%d, 1)";
    String exported = python ? "bench_%d = 1" : "export const bench%d = 1";
    Turns first = turns(file, small, 1);
    Turns later = turns(file, small, TURNS);
    if (!python) {
      Table.faster(
          "An edit, with typed ESLint and Prettier", later.edit(), "one ESLint run", eslint, 20);
      Table.faster("The same, refused", refusals(), "one ESLint run", eslint, 15);
      Table.faster("The first edit of a session", first.edit(), "one ESLint run", eslint, 0);
    }
    Table.faster("The stop after a small edit", later.stop(), checker, types, python ? 4 : 10);
    Table.faster("The commit after a passed stop", later.commit(), checker, types, python ? 0 : 50);
    Table.faster("The first stop of a session", first.stop(), checker, types, 0);
    Table.faster(
        "The stop after a new export", turns(file, exported, FEW).stop(), checker, types, 0);
    Turns widely = turns(wide, small, FEW);
    if (!python) {
      Table.faster("An edit of a widely imported file", widely.edit(), "one ESLint run", eslint, 0);
    }
    Table.faster("The stop after it, in a widely imported file", widely.stop(), checker, types, 0);
    Table.faster(
        "The same, after a new export", turns(wide, exported, 1).stop(), checker, types, 0);
    printNewFile(eslint, checker, types);
    printMemory();
    if (!python) {
      box.run("server", "stop");
      box.run("server", "start");
      Table.faster(
          "An edit that finds no tool started",
          Timing.of(() -> edit(file, small)),
          "one ESLint run",
          eslint,
          0);
    }
  }

  /** Waits until the workers have come to rest, as they do while a person writes a prompt. */
  private void startSession() {
    claude.event("SessionStart", null, null, "source", "startup");
    String workers =
        "$(ironlint server status | sed -n 's/.*pid \\([0-9]*\\).*/\\/proc\\/\\1\\/stat/p' | tail -n +2)";
    for (String last = "", now = "?";
        !now.equals(last);
        now = box.sh("sleep 2; cut -d' ' -f1,14 /dev/null " + workers)) {
      last = now;
    }
  }

  private Turns turns(Path edited, String line, int count) {
    Turns turns =
        new Turns(
            new Timing(new ArrayList<>()),
            new Timing(new ArrayList<>()),
            new Timing(new ArrayList<>()));
    for (int turn = 0; turn < count; turn++) {
      box.sh(PAUSE);
      turns.edit().millis().addAll(Timing.of(() -> edit(edited, line)).millis());
      box.sh(PAUSE);
      turns
          .stop()
          .millis()
          .addAll(Timing.of(() -> assertThat(claude.stop()).isEqualTo(Claude.SILENCE)).millis());
      box.sh("git add " + edited + "; " + PAUSE);
      turns
          .commit()
          .millis()
          .addAll(
              Timing.of(() -> assertThat(box.run("check", "--staged")).returns(0, Result::status))
                  .millis());
      box.sh("git checkout -q HEAD " + edited);
    }
    return turns;
  }

  private void edit(Path edited, String line) {
    String text = box.read(edited.toString()) + line.formatted(++edits) + end;
    assertThat(claude.write(edited.toString(), text)).matches(Claude.Call::silent);
  }

  /** The first file imports the new one, as in a feature. */
  private void printNewFile(Timing eslint, String checker, Timing types) {
    Path fresh = file.resolveSibling(python ? "fresh_bench.py" : "freshBench.ts");
    try {
      claude.stop();
      Timing creation =
          Timing.of(
              () ->
                  assertThat(
                          claude
                              .write(
                                  fresh.toString(),
                                  (python ? "fresh = 1" : "export const fresh = 1") + end)
                              .silent())
                      .isTrue());
      String use =
          python
              ? "from .fresh_bench import fresh\nprint(fresh)"
              : "import { fresh } from './freshBench'" + end + "Math.max(fresh, 1)";
      box.sh(PAUSE);
      claude.write(file.toString(), box.read(file.toString()) + use + end);
      box.sh(PAUSE);
      Timing stop = Timing.of(claude::stop);
      if (!python) {
        Table.faster("An edit that creates a file", creation, "one ESLint run", eslint, 0);
      }
      Table.faster("The stop after a new file and its import", stop, checker, types, 0);
    } finally {
      Disk.deleteTree(fresh);
      box.sh("git checkout -q HEAD " + file);
    }
  }

  private Timing refusals() {
    Timing timing = new Timing(new ArrayList<>());
    for (int turn = 0; turn < TURNS; turn++) {
      String text =
          box.read(file.toString()) + "debugger" + end + "Promise.resolve(" + ++edits + ")" + end;
      box.sh(PAUSE);
      timing
          .millis()
          .addAll(
              Timing.of(
                      () ->
                          assertThat(claude.propose(file.toString(), text))
                              .returns(2, Result::status))
                  .millis());
    }
    return timing;
  }

  /** After the same kind of edit. */
  private Timing mypy() {
    String command = "mypy --cache-dir=" + box.top.resolve("mypy");
    box.sh("cd " + home + "; .venv/bin/" + command + " || true");
    Timing timing = alone(command, "echo \"print($$)\" >> " + file);
    box.sh("git checkout -q " + file);
    return timing;
  }

  private Timing alone(String command, String before) {
    String path =
        "PATH=$PWD/.venv/bin:$PWD/node_modules/.bin:" + project + "/node_modules/.bin:$PATH";
    Timing timing = new Timing(new ArrayList<>());
    for (int run = 0; run < FEW; run++) {
      box.sh(before);
      timing
          .millis()
          .addAll(
              Timing.of(
                      () -> box.sh("cd " + home + "; " + path + " " + command + " || [ $? -lt 3 ]"))
                  .millis());
    }
    return timing;
  }

  private void printMemory() {
    box.sh("sleep 3");
    for (String line : box.run("server", "status").out().lines().toList()) {
      String pid = line.replaceAll(".*?pid (\\d+).*", "$1");
      long used =
          Long.parseLong(box.sh("awk '/^VmRSS/ {print $2}' /proc/" + pid + "/status").strip())
              * 1024
              / 1_000_000;
      if (line.startsWith("running")) {
        Table.megabytes("The idle server", used, 100);
      } else {
        System.out.println(
            "| The worker of "
                + line.strip().replaceAll(":.*", "")
                + " | | | | "
                + used
                + " MB | |");
      }
    }
  }
}

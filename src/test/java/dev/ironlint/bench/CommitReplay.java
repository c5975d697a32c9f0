package dev.ironlint.bench;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ironlint.git.Blobs;
import dev.ironlint.git.Git;
import dev.ironlint.git.Repository;
import dev.ironlint.guard.tests.read.TestLanguage;
import dev.ironlint.json.Json;
import dev.ironlint.os.Disk;
import dev.ironlint.os.Invocation;
import dev.ironlint.setup.starter.Stack;
import dev.ironlint.testing.Claude;
import dev.ironlint.testing.Result;
import dev.ironlint.testing.Sandbox;
import dev.ironlint.text.Bytes;
import dev.ironlint.text.Printable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Plays a project's commits as an agent's turns, through the hook, and prints what is refused. Each
 * commit of the first-parent line is a prompt, a tool call for each file, and a stop.
 *
 * <p>Arguments: the number of commits for each project, then the git directories. The property
 * `guards` gives the policy's guard levels, as in `-Dguards='{tests: allow}'`. Unless it names the
 * level of `suppressions`, that is the one that `init` writes before each commit. The property
 * `install` is a command that installs the project's packages. With it, the policy uses ESLint,
 * which is then asked where the text of its config cannot tell. The property `only` is a pattern
 * for the start of the commits' ids, and leaves out the others.
 */
public final class CommitReplay {
  /** A larger commit is a release or a generator's work, and no turn. */
  private static final int MOST_FILES = 40;

  private static final String INSTALL = System.getProperty("install", "");

  private static final Pattern ONLY = Pattern.compile(System.getProperty("only", ""));

  /** The check covers no file, since only the guards are measured. */
  private static final String CHECKS =
      INSTALL.isEmpty() ? "{}" : "{lint: {uses: eslint, files: none}}";

  private static final int SHOWN_LINES = 12;
  private static final Pattern GUARD = Pattern.compile("(?m)^\\[([\\w-]+)]");
  private static final Pattern TEST_CODE = Pattern.compile("#\\[(?:\\w+::)*test");

  /** A file of a commit. The blob is null if the commit deletes it. */
  private record Written(String path, String blob) {}

  private final Sandbox box;
  private final String name;
  private final Map<String, Integer> counts = new TreeMap<>();

  private CommitReplay(Sandbox box, String name) {
    this.box = box;
    this.name = name;
  }

  public static void main(String[] arguments) throws IOException {
    for (String project : List.of(arguments).subList(1, arguments.length)) {
      Path scratch = Files.createTempDirectory("ironlint-replay");
      try (var box = new Sandbox(scratch)) {
        new CommitReplay(box, Path.of(project).getFileName().toString())
            .play(project, Integer.parseInt(arguments[0]));
      } finally {
        Disk.deleteTree(scratch);
      }
    }
  }

  private void play(String project, int commits) {
    git("clone", "-q", "--shared", "--no-checkout", project, ".");
    box.write(".git/info/exclude", ".ironlint.yml\n");

    String log =
        git(
            "log",
            "--first-parent",
            "--min-parents=1",
            "-m",
            "--raw",
            "--no-abbrev",
            "--no-renames",
            "-z",
            "--reverse",
            "--format=%x01%H %s",
            "-" + commits);
    boolean atParent = false;
    String levels = "";
    for (String entry : log.substring(1).split("\1")) {
      String[] fields = entry.split("\0");
      String commit = fields[0].substring(0, 40);
      if (!ONLY.matcher(commit).lookingAt()) {
        atParent = false;
        continue;
      }
      var files = new ArrayList<Written>();
      boolean plain = true;
      for (int at = 1; at + 1 < fields.length; at += 2) {
        String[] raw = fields[at].strip().split(" ");
        plain &= raw[1].startsWith("100") || raw[4].equals("D");
        files.add(new Written(fields[at + 1], raw[4].equals("D") ? null : raw[3]));
      }
      Map<String, Bytes> blobs = files.size() > MOST_FILES || !plain ? null : blobs(files);
      if (blobs == null
          || files.stream().anyMatch(file -> file.blob() != null && !blobs.containsKey(file.blob()))
          || !goesBack(commit, atParent)) {
        count("left out");
        atParent = false;
        continue;
      }
      String wanted = guardLevels();
      if (!wanted.equals(levels)) {
        levels = wanted;
        System.out.println("-- " + name + " " + levels);
        box.policy("checks: " + CHECKS + "\nguards: " + levels);
      }
      turn(commit.substring(0, 8) + fields[0].substring(40), files, blobs);
      atParent = true;
    }
    System.out.println("== " + name + " " + counts);
  }

  /** The files are already the parent's, if the parent was played. A partial clone may fail. */
  private boolean goesBack(String commit, boolean atParent) {
    return box.exec(
                Bytes.EMPTY,
                List.of("git", "reset", "-q", atParent ? "--mixed" : "--hard", commit + "^"))
            .status()
        == 0;
  }

  private String guardLevels() {
    String given = System.getProperty("guards", "{}");
    return given.contains("suppressions")
            || !new Stack(box.project, box.invocation()).rarelyExplainsSuppressions()
        ? given
        : given.replace("{", "{suppressions: named, ");
  }

  private void turn(String title, List<Written> files, Map<String, Bytes> blobs) {
    var claude = new Claude(box, title.substring(0, 8));
    var refusals = new ArrayList<Result>();
    boolean touchesTests = false;
    boolean asksEslint = false;
    if (!INSTALL.isEmpty() && files.stream().anyMatch(file -> file.path().contains("eslint"))) {
      // The old config loads only with the packages of its own time.
      box.sh(INSTALL);
    }
    claude.event("UserPromptSubmit", null, null, "prompt", title);
    for (Written file : files) {
      Bytes content = file.blob() == null ? null : blobs.get(file.blob());
      Path path = box.project.resolve(file.path());
      touchesTests |=
          TestLanguage.isTestCode(file.path())
              || (content != null
                  && file.path().endsWith(".rs")
                  && TEST_CODE.matcher(content.text()).find());
      Runnable effect =
          content == null ? () -> Disk.deleteTree(path) : () -> box.write(file.path(), content);
      Claude.Call call =
          content == null
              ? claude.call("Bash", Json.object("command", "rm '" + file.path() + "'"), effect)
              : claude.call(
                  "Write", Json.object("file_path", path, "content", content.text()), effect);
      asksEslint |= call.before().all().contains("ESLint is asked");
      noteFault(title, call.before());
      if (call.refused()) {
        refusals.add(call.before());
        effect.run();
      } else if (call.reported()) {
        refusals.add(call.after());
      }
    }
    if (asksEslint) {
      count("put to ESLint");
      box.sh(INSTALL);
    }
    Result stop = claude.stop();
    noteFault(title, stop);
    if (stop.status() == 2 || stop.out().contains("\"block\"")) {
      refusals.add(stop);
    }
    claude.event("SessionEnd", null, null);
    report(title, touchesTests, refusals);
  }

  /** A guard that fails stops nothing, which must not count as a pass. */
  private void noteFault(String title, Result answer) {
    if (answer.all().contains("a fault in IronLint")) {
      count("faults");
      print(title, answer.all());
    }
  }

  private void report(String title, boolean touchesTests, List<Result> refusals) {
    count("commits");
    if (touchesTests) {
      count("touch tests");
    }
    var guards = new TreeSet<String>();
    var printed = new TreeSet<String>();
    for (Result refusal : refusals) {
      String text = refusal.status() == 2 ? refusal.err() : refusal.json().string("reason");
      List<MatchResult> heads = GUARD.matcher(text).results().toList();
      if (heads.isEmpty() && guards.add("other")) {
        print(title, text);
      }
      for (int i = 0; i < heads.size(); i++) {
        String section =
            text.substring(
                heads.get(i).start(),
                i + 1 < heads.size() ? heads.get(i + 1).start() : text.length());
        guards.add(heads.get(i).group(1));
        // The stop repeats what a call was refused for, under the same first line.
        if (printed.add(section.lines().findFirst().orElseThrow())) {
          print(title, section);
        }
      }
    }
    guards.forEach(guard -> count("stopped by " + guard));
  }

  private void print(String title, String refusal) {
    System.out.println("## " + name + " " + Printable.line(title));
    refusal
        .lines()
        .takeWhile(line -> !line.isEmpty())
        .limit(SHOWN_LINES)
        .forEach(line -> System.out.println("   " + Printable.shortened(line, 240)));
  }

  private Map<String, Bytes> blobs(List<Written> files) {
    Invocation invocation = box.invocation();
    try (var _ = invocation.processes()) {
      return Blobs.read(
          Git.in(Repository.at(box.project).orElseThrow(), invocation),
          files.stream().map(Written::blob).filter(Objects::nonNull).toList());
    }
  }

  private void count(String what) {
    counts.merge(what, 1, Integer::sum);
  }

  private String git(String... arguments) {
    Result result =
        box.exec(Bytes.EMPTY, Stream.concat(Stream.of("git"), Stream.of(arguments)).toList());
    assertThat(result.status()).as(result.all()).isZero();
    return result.out();
  }
}

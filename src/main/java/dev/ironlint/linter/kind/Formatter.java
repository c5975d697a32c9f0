package dev.ironlint.linter.kind;

import dev.ironlint.change.ChangedFile;
import dev.ironlint.linter.run.LintResult;
import dev.ironlint.linter.run.LinterRun;
import dev.ironlint.linter.run.Output;
import dev.ironlint.linter.spec.LinterSpec;
import dev.ironlint.os.Disk;
import dev.ironlint.os.Platform;
import dev.ironlint.text.Bytes;
import dev.ironlint.text.Problem;
import dev.ironlint.verdict.Finding;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A linter whose one rule is that a file equals its formatted form. */
public class Formatter extends FileLinter {
  static final String RULE = "format";
  private static final Pattern ERROR_LINE = Pattern.compile("(?im)^error");

  /** Each diff takes a run of its own. */
  private static final int MAX_DIFFS = 10;

  private final LinterSpec spec;

  public Formatter(LinterSpec spec) {
    this.spec = spec;
  }

  @Override
  public final LinterSpec tool() {
    return spec;
  }

  /** Up to this many files are formatted one by one, and not listed first. */
  protected int few(LinterRun run) {
    return 2;
  }

  /** Prints the formatted form of the content. */
  protected Output format(LinterRun run, Path file, Bytes content) {
    // Windows has no such file, and its programs read standard input when they are given none.
    List<String> options = new ArrayList<>(spec.commands().stdin());
    options.removeIf(it -> it.equals("/dev/stdin") && Platform.CURRENT == Platform.WINDOWS);
    return run.feed(options, file, content);
  }

  /** Prints the names of the files that are not formatted. */
  protected Output list(LinterRun run, List<Path> files) {
    return run.execute(spec.commands().args(), files, Bytes.EMPTY);
  }

  @Override
  protected final LintResult files(LinterRun run, List<Path> files) {
    if (files.size() <= few(run)) {
      Map<Path, Bytes> contents = new LinkedHashMap<>();
      files.forEach(file -> contents.put(file, Disk.read(run.shown(file)).orElse(Bytes.EMPTY)));
      return contents(run, contents);
    }
    Output output = list(run, files);
    Set<Path> listed = new HashSet<>();
    for (Matcher name =
            spec.commands()
                .listedFile()
                .matcher(
                    output.stdout()
                        + (output.stdout().isEmpty() && output.status() == 1
                            ? output.stderr()
                            : ""));
        name.find(); ) {
      listed.add(output.file(name.group("file")));
    }
    if ((output.status() == 0 || (output.status() == 1 && !listed.isEmpty()))
        && !ERROR_LINE.matcher(output.stderr()).find()
        && listed.stream().allMatch(file -> Files.exists(run.shown(file)))) {
      return LintResult.of(
          files.stream().filter(listed::contains).map(Formatter::withoutDiff).toList());
    }
    // Halving finds the file that does not parse, or shows that the trouble is the config's.
    int half = files.size() / 2;
    return LintResult.merged(
        List.of(files(run, files.subList(0, half)), files(run, files.subList(half, files.size()))));
  }

  @Override
  protected final LintResult contents(LinterRun run, Map<Path, Bytes> contents) {
    if (contents.size() > few(run)) {
      return super.contents(run, contents);
    }
    List<LintResult> parts = new ArrayList<>();
    contents.forEach((file, content) -> parts.add(examine(run, file, content)));
    return LintResult.merged(parts);
  }

  /** A file that was not formatted before may stay so, but it must not stop parsing. */
  @Override
  protected final List<Finding> added(
      Bytes before, List<Finding> old, Bytes after, List<Finding> now) {
    boolean parsed = old.stream().noneMatch(FileLinter::isSyntaxError);
    return now.stream().filter(it -> old.isEmpty() || (parsed && isSyntaxError(it))).toList();
  }

  @Override
  public LintResult lint(LinterRun run, List<ChangedFile> subjects) {
    LintResult result = super.lint(run, subjects);
    Map<Path, ChangedFile> byPath = new HashMap<>();
    subjects.forEach(subject -> byPath.put(subject.path(), subject));
    List<Finding> findings = new ArrayList<>(result.findings());
    for (int i = 0; i < Math.min(MAX_DIFFS, findings.size()); i++) {
      Path file = findings.get(i).file();
      if (findings.get(i).equals(withoutDiff(file))) {
        Bytes content = Objects.requireNonNull(byPath.get(file)).current().bytes();
        findings.set(
            i,
            examine(run, file, content).findings().stream().findFirst().orElse(withoutDiff(file)));
      }
    }
    return result.with(findings);
  }

  /** Repairs files without the fix command, where that would also rewrite others. */
  protected final void repairEach(LinterRun run, List<Path> files) {
    for (Path file : files) {
      for (Bytes content : Disk.read(file).filter(Bytes::isUtf8).stream().toList()) {
        Output output = format(run, file, content);
        if (output.status() == 0 && !output.stdout().isEmpty()) {
          try {
            Files.writeString(file, output.stdout());
          } catch (IOException e) {
            throw Problem.cannot("write", file, e);
          }
        }
      }
    }
  }

  protected LintResult examine(LinterRun run, Path file, Bytes content) {
    return compare(format(run, file, content), file, content);
  }

  /** What follows from the formatted form of a content. */
  protected final LintResult compare(Output output, Path file, Bytes content) {
    if (output.status() != 0) {
      Matcher error = spec.commands().syntaxError().matcher(output.stderr());
      if (error.find()) {
        int line = Output.number(error, "line");
        int column = Output.number(error, "column");
        return LintResult.of(
            List.of(new Finding(file, line, column, SYNTAX, error.group("message"), true)));
      }
      if (content.isUtf8()) {
        throw output.failure();
      }
      return LintResult.failed(List.of(file), output.failure());
    }
    String text = content.text();
    // A formatter prints nothing for a kind of file that it does not know.
    if (output.stdout().equals(text) || (output.stdout().isEmpty() && !text.isBlank())) {
      return LintResult.CLEAN;
    }
    return LintResult.of(List.of(unformatted(file, text, output.stdout())));
  }

  public static Finding unformatted(Path file, String text, String formatted) {
    ShortDiff diff = ShortDiff.between(text, formatted);
    return new Finding(file, diff.line(), 0, RULE, "not formatted:\n" + diff.text(), true);
  }

  private static Finding withoutDiff(Path file) {
    return new Finding(file, 0, 0, RULE, "not formatted", true);
  }
}

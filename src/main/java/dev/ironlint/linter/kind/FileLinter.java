package dev.ironlint.linter.kind;

import dev.ironlint.change.ChangedFile;
import dev.ironlint.linter.mirror.Mirror;
import dev.ironlint.linter.run.LintResult;
import dev.ironlint.linter.run.Linter;
import dev.ironlint.linter.run.LinterRun;
import dev.ironlint.os.Platform;
import dev.ironlint.text.Bytes;
import dev.ironlint.verdict.Finding;
import dev.ironlint.verdict.NewFindings;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** A linter that judges file by file. A subclass only has to run it on files that exist. */
public abstract class FileLinter implements Linter {
  /** Well within the system's limit, which the environment and the pointers share. */
  private static final int MAX_ARGUMENT_BYTES =
      switch (Platform.CURRENT) {
        case LINUX -> 1 << 20;
        case MACOS -> 200_000;
        case WINDOWS -> 7_000;
      };

  private static final int POINTER_AND_PREFIX_BYTES = 11;

  /** How many baselines are held in memory at once. */
  private static final int BASELINES_AT_ONCE = 1000;

  /** All findings of files that fit on one command line. */
  protected abstract LintResult files(LinterRun run, List<Path> files);

  /** All findings of content that the files do not hold. */
  protected LintResult contents(LinterRun run, Map<Path, Bytes> contents) {
    return Mirror.linked(run, contents, mirror -> onDisk(mirror, List.copyOf(contents.keySet())));
  }

  /** All findings of some baselines. */
  protected LintResult asBefore(LinterRun run, Map<Path, Bytes> baselines) {
    return contents(run, baselines);
  }

  /** Whether a file's findings depend on other files, whose baselines must be in place too. */
  protected boolean seesNeighbours() {
    return false;
  }

  /** All findings of the subjects as they are now. */
  protected LintResult current(LinterRun run, List<ChangedFile> subjects) {
    List<Path> stored = new ArrayList<>();
    Map<Path, Bytes> proposed = new LinkedHashMap<>();
    for (ChangedFile subject : subjects) {
      if (!subject.onDisk()) {
        proposed.put(subject.path(), subject.current().bytes());
      } else if (subject.path().toFile().isFile()) {
        stored.add(subject.path());
      }
    }
    return LintResult.merged(
        List.of(
            onDisk(run, stored), proposed.isEmpty() ? LintResult.CLEAN : contents(run, proposed)));
  }

  /** The findings of one file that its baseline did not have. */
  protected List<Finding> added(Bytes before, List<Finding> old, Bytes after, List<Finding> now) {
    // A file that was not formatted before may stay so, and likewise for other rules about a file.
    Set<String> lasting =
        old.stream()
            .map(Finding::rule)
            .filter(
                rule ->
                    rule.equals(Formatter.RULE)
                        || tool().commands().fileRules().matcher(rule).matches())
            .collect(Collectors.toSet());
    List<Finding> added =
        (tool().builtIn()
                ? NewFindings.between(before, old, after, now)
                : NewFindings.addedOrGrown(before, old, after, now))
            .stream().filter(it -> !lasting.contains(it.rule())).toList();
    return old.stream().anyMatch(FileLinter::isSyntaxError)
        ? Unlinted.surelyNew(before, after, added, FileLinter::isSyntaxError)
        : added;
  }

  @Override
  public LintResult lint(LinterRun run, List<ChangedFile> subjects) {
    LintResult now = current(run, subjects);
    Map<Path, List<Finding>> found = now.byFile();
    List<ChangedFile> compared =
        subjects.stream()
            .filter(it -> found.containsKey(it.path()) || (seesNeighbours() && !found.isEmpty()))
            .toList();
    List<Finding> added = new ArrayList<>();
    for (int from = 0; from < compared.size(); from += BASELINES_AT_ONCE) {
      int to = Math.min(compared.size(), from + BASELINES_AT_ONCE);
      added.addAll(againstBaselines(run, compared.subList(from, to), found));
    }
    return now.with(PastedCode.excuse(run, this, added));
  }

  protected static boolean isSyntaxError(Finding finding) {
    return finding.rule().equals(SYNTAX);
  }

  /** Gives the linter all the files at once, in as few runs as the argument limit allows. */
  protected final LintResult onDisk(LinterRun run, List<Path> files) {
    List<LintResult> parts = new ArrayList<>();
    int from = 0;
    int bytes = 0;
    for (int i = 0; i < files.size(); i++) {
      bytes += Bytes.of(run.argument(files.get(i))).size() + POINTER_AND_PREFIX_BYTES;
      if (bytes > MAX_ARGUMENT_BYTES || i == files.size() - 1) {
        parts.add(files(run, files.subList(from, i + 1)));
        from = i + 1;
        bytes = 0;
      }
    }
    return LintResult.merged(parts);
  }

  /** The found findings that the subjects' baselines did not have. */
  protected List<Finding> againstBaselines(
      LinterRun run, List<ChangedFile> subjects, Map<Path, List<Finding>> found) {
    Map<Path, Bytes> baselines = new LinkedHashMap<>();
    for (ChangedFile subject : subjects) {
      subject
          .baseline()
          .read()
          .filter(before -> !before.isEmpty())
          .ifPresent(before -> baselines.put(subject.path(), before));
    }
    LintResult earlier = baselines.isEmpty() ? LintResult.CLEAN : asBefore(run, baselines);
    Map<Path, List<Finding>> old = earlier.byFile();
    List<Finding> added = new ArrayList<>();
    for (ChangedFile subject : subjects) {
      Path path = subject.path();
      List<Finding> now = found.getOrDefault(path, List.of());
      Bytes before = baselines.get(path);
      if (before == null || now.isEmpty()) {
        added.addAll(now);
      } else if (earlier.failures().containsKey(path)) {
        added.addAll(
            Unlinted.surelyNew(before, subject.current().bytes(), now, FileLinter::isSyntaxError));
      } else {
        added.addAll(
            added(before, old.getOrDefault(path, List.of()), subject.current().bytes(), now));
      }
    }
    return added;
  }
}

package dev.ironlint.linter.kind;

import dev.ironlint.change.ChangedFile;
import dev.ironlint.change.Content;
import dev.ironlint.linter.run.LintResult;
import dev.ironlint.linter.run.LinterRun;
import dev.ironlint.linter.run.Locator;
import dev.ironlint.os.RealPaths;
import dev.ironlint.text.Bytes;
import dev.ironlint.verdict.Finding;
import dev.ironlint.verdict.NewFindings;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Code that was cut from one file and pasted into another takes its old findings along. A line
 * counts as pasted only if the changed files together hold it no more often than they did.
 */
public final class PastedCode {
  /** Each is compared with every finding. */
  private static final int MAX_SOURCES = 200;

  private final Map<Path, ChangedFile> changed = new LinkedHashMap<>();
  private final Map<Path, List<String>> lines = new HashMap<>();
  private final Function<Map<Path, Bytes>, List<Finding>> findingsIn;
  private final BiPredicate<Path, Path> judgedAlike;

  /**
   * @param files the changed ones; of two with one path, the later counts
   * @param judgedAlike whether findings in the first file can be compared with those in the second
   */
  public PastedCode(
      List<ChangedFile> files,
      Function<Map<Path, Bytes>, List<Finding>> findingsIn,
      BiPredicate<Path, Path> judgedAlike) {
    this.findingsIn = findingsIn;
    this.judgedAlike = judgedAlike;
    files.forEach(subject -> changed.put(subject.path(), subject));
    // A moved file has taken its baseline along.
    for (ChangedFile subject : List.copyOf(changed.values())) {
      ChangedFile left = changed.get(subject.movedFrom());
      if (left != null && left.movedFrom() == null) {
        changed.put(left.path(), left.measuredAgainst(Content.UNKNOWN));
      }
    }
  }

  static List<Finding> excuse(LinterRun run, FileLinter linter, List<Finding> added) {
    if (added.isEmpty()) {
      return added;
    }
    Locator locator = new Locator(run.job(), run.tool());
    return new PastedCode(
            Stream.concat(run.job().earlierChanges().get().stream(), run.job().subjects().stream())
                .toList(),
            contents -> linter.contents(run, contents).findings(),
            (source, file) ->
                locator
                    .place(RealPaths.parent(source))
                    .equals(locator.place(RealPaths.parent(file))))
        .excuse(added);
  }

  /** For a tool that has checked the whole project as it was. */
  static List<Finding> excuse(List<ChangedFile> files, List<Finding> old, List<Finding> added) {
    return added.isEmpty() ? added : new PastedCode(files, _ -> old, (_, _) -> true).excuse(added);
  }

  /** The added findings, less those that their lines already had in another file. */
  public List<Finding> excuse(List<Finding> added) {
    if (changed.size() < 2 || changed.values().stream().allMatch(it -> before(it).isEmpty())) {
      return added;
    }
    Set<String> wanted = added.stream().map(this::lineOf).collect(Collectors.toSet());
    Map<String, Integer> growth = new HashMap<>();
    Map<ChangedFile, Set<String>> sources = new LinkedHashMap<>();
    for (ChangedFile subject : changed.values()) {
      growth(subject, wanted)
          .forEach(
              (line, count) -> {
                growth.merge(line, count, Integer::sum);
                if (count < 0) {
                  sources.computeIfAbsent(subject, _ -> new HashSet<>()).add(line);
                }
              });
    }
    Map<ChangedFile, List<Finding>> claims = new LinkedHashMap<>();
    Map<Path, Bytes> originals = new HashMap<>();
    for (ChangedFile source : sources.keySet().stream().limit(MAX_SOURCES).toList()) {
      Set<String> cut = sources.getOrDefault(source, Set.of());
      List<Finding> pasted =
          added.stream()
              .filter(it -> cut.contains(lineOf(it)) && growth.getOrDefault(lineOf(it), 1) <= 0)
              .filter(it -> !FileLinter.isSyntaxError(it) && isPeer(source.path(), it.file()))
              .toList();
      if (!pasted.isEmpty()) {
        claims.put(source, pasted);
        originals.put(source.path(), before(source));
      }
    }
    if (claims.isEmpty()) {
      return added;
    }
    Map<Path, List<Finding>> old = LintResult.of(findingsIn.apply(originals)).byFile();
    Set<Finding> excused = new HashSet<>();
    claims.forEach(
        (source, pasted) ->
            excused.addAll(
                heldBefore(
                    before(source),
                    old.getOrDefault(source.path(), List.of()),
                    sources.getOrDefault(source, Set.of()),
                    pasted)));
    return added.stream().filter(finding -> !excused.contains(finding)).toList();
  }

  private Set<Finding> heldBefore(
      Bytes before, List<Finding> found, Set<String> cut, List<Finding> pasted) {
    List<String> oldLines = linesOf(before);
    List<Finding> old =
        found.stream().filter(finding -> cut.contains(lineAt(oldLines, finding))).toList();
    Set<Finding> held = new HashSet<>(pasted);
    LintResult.of(pasted)
        .byFile()
        .forEach(
            (file, now) ->
                NewFindings.between(before, old, content(file), now).forEach(held::remove));
    return held;
  }

  private boolean isPeer(Path source, Path file) {
    return !source.equals(file)
        && extension(source).equals(extension(file))
        && judgedAlike.test(source, file);
  }

  /** How many more of each wanted line a file holds than it did. */
  private static Map<String, Integer> growth(ChangedFile subject, Set<String> wanted) {
    Map<String, Integer> growth = new HashMap<>();
    BiConsumer<Bytes, Integer> count =
        (content, each) ->
            linesOf(content).stream()
                .filter(line -> !line.isEmpty() && wanted.contains(line))
                .forEach(line -> growth.merge(line, each, Integer::sum));
    count.accept(subject.current().bytes(), 1);
    count.accept(before(subject), -1);
    return growth;
  }

  private String lineOf(Finding finding) {
    return lineAt(lines.computeIfAbsent(finding.file(), file -> linesOf(content(file))), finding);
  }

  private Bytes content(Path file) {
    return changed.getOrDefault(file, ChangedFile.whole(file)).current().bytes();
  }

  private static Bytes before(ChangedFile subject) {
    return subject.baseline().bytes();
  }

  private static List<String> linesOf(Bytes content) {
    return content.textWithoutBom().lines().map(String::strip).toList();
  }

  private static String lineAt(List<String> lines, Finding finding) {
    return finding.line() < 1 || finding.line() > lines.size() ? "" : lines.get(finding.line() - 1);
  }

  private static String extension(Path file) {
    String name = RealPaths.name(file);
    return name.substring(name.lastIndexOf('.') + 1);
  }
}

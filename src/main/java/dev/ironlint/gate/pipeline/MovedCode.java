package dev.ironlint.gate.pipeline;

import dev.ironlint.change.ChangedFile;
import dev.ironlint.change.Content;
import dev.ironlint.git.ProjectFiles;
import dev.ironlint.os.Invocation;
import dev.ironlint.os.RealPaths;
import dev.ironlint.policy.Check;
import dev.ironlint.text.Bytes;
import dev.ironlint.verdict.Finding;
import dev.ironlint.verdict.Outcome;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Recognises code that is pasted before it is cut. One line is no evidence, since any `debugger;`
 * is like any other: a finding must come in a passage of three that another file has too.
 *
 * @param judge runs the check
 */
record MovedCode(
    Path root,
    Check check,
    Function<ChangedFile, Outcome> judge,
    EarlierWork work,
    Invocation invocation) {
  private static final int PASSAGE_LINES = 3;
  private static final int MAX_FINDINGS = 200;

  /** Each costs a run of the check. */
  private static final int MAX_SOURCES = 5;

  /** A finding's rule, its line, and the passages around that line, without blanks and indents. */
  private record Place(String rule, String line, List<List<String>> passages) {
    boolean isCopyOf(Place old) {
      return rule.equals(old.rule)
          && line.equals(old.line)
          && !Collections.disjoint(passages, old.passages);
    }
  }

  /** The files, by name, that had these findings before the agent came; empty unless all were. */
  Optional<List<String>> sources(ChangedFile proposed, List<Finding> findings) {
    if (findings.isEmpty() || findings.size() > MAX_FINDINGS) {
      return Optional.empty();
    }
    List<Place> open = places(proposed.current().bytes(), findings);
    Set<String> own = new HashSet<>(lines(proposed.baseline().bytes()));
    // This spares the search for the usual refusal, of one line written among old ones.
    open.forEach(
        place ->
            place
                .passages()
                .removeIf(
                    passage -> passage.stream().filter(Predicate.not(own::contains)).count() < 2));
    if (open.stream().anyMatch(place -> place.passages().isEmpty())) {
      return Optional.empty();
    }
    List<String> sources = new ArrayList<>();
    int tried = 0;
    for (String name : candidates(proposed.path(), open)) {
      Bytes original = original(root.resolve(name));
      List<String> code = lines(original).stream().filter(Predicate.not(String::isEmpty)).toList();
      boolean holdsOne =
          open.stream()
              .flatMap(place -> place.passages().stream())
              .anyMatch(passage -> Collections.indexOfSubList(code, passage) >= 0);
      if (holdsOne && tried++ < MAX_SOURCES && strikeOff(open, root.resolve(name), original)) {
        sources.add(name);
      }
      if (open.isEmpty()) {
        return Optional.of(sources);
      }
    }
    return Optional.empty();
  }

  /** Each of the source's findings accounts for one. Tells whether any did. */
  private boolean strikeOff(List<Place> open, Path source, Bytes original) {
    int before = open.size();
    if (judge.apply(ChangedFile.proposed(source, original)) instanceof Outcome.Blocked old) {
      for (Place place : places(original, old.findings())) {
        open.stream().filter(each -> each.isCopyOf(place)).findFirst().ifPresent(open::remove);
      }
    }
    return open.size() < before;
  }

  /** The check's other files of this type that hold one of the lines now. */
  private List<String> candidates(Path file, List<Place> places) {
    String name = RealPaths.name(file);
    String extension = name.substring(Math.max(0, name.lastIndexOf('.')));
    String wanted = places.stream().map(place -> place.line() + "\n").collect(Collectors.joining());
    return ProjectFiles.holding(Bytes.of(wanted), "*" + extension, root, invocation).stream()
        .filter(other -> other.endsWith(extension) && check.scope().covers(other))
        .filter(other -> !root.resolve(other).equals(file))
        .toList();
  }

  private Bytes original(Path file) {
    return work.files().stream()
        .filter(each -> each.path().equals(file))
        .findFirst()
        .map(ChangedFile::baseline)
        .orElse(Content.onDisk(file))
        .bytes();
  }

  private static List<Place> places(Bytes content, List<Finding> findings) {
    List<String> lines = lines(content);
    int[] filled = IntStream.range(0, lines.size()).filter(i -> !lines.get(i).isEmpty()).toArray();
    List<Place> places = new ArrayList<>();
    for (Finding finding : findings) {
      int at = Arrays.binarySearch(filled, finding.line() - 1);
      List<List<String>> passages = new ArrayList<>();
      for (int from = Math.max(0, at - PASSAGE_LINES + 1);
          from <= Math.min(at, filled.length - PASSAGE_LINES);
          from++) {
        passages.add(
            Arrays.stream(filled, from, from + PASSAGE_LINES).mapToObj(lines::get).toList());
      }
      places.add(new Place(finding.rule(), at < 0 ? "" : lines.get(filled[at]), passages));
    }
    return places;
  }

  private static List<String> lines(Bytes content) {
    return content.textWithoutBom().lines().map(String::strip).toList();
  }
}

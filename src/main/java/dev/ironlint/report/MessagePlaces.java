package dev.ironlint.report;

import dev.ironlint.os.Disk;
import dev.ironlint.text.Printable;
import dev.ironlint.text.Problem;
import dev.ironlint.verdict.Finding;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds the places that a shell check's output names at the start of its lines. */
final class MessagePlaces {
  private static final String NUMBER = "([1-9]\\d{0,8})";

  /** `a.ts:3: text`, `a.ts:3:1: text` and TypeScript's `a.ts(3,1): text`. */
  private static final List<Pattern> WITH_PATH =
      List.of(
          Pattern.compile("((?:[A-Z]:)?[^:]{1,1024}):" + NUMBER + "(?::" + NUMBER + ")?[: ]"),
          Pattern.compile("((?:[A-Z]:)?[^:]{1,1024})\\(" + NUMBER + "," + NUMBER + "\\):"));

  /** `3:text`, as `grep -n` prints it, but not the clock's `12:30`. */
  private static final Pattern BARE =
      Pattern.compile("(?!\\d\\d?:\\d\\d(?::\\d|\\s))()" + NUMBER + "(?::" + NUMBER + ")?:");

  private static final Set<String> STDIN =
      Set.of("", "-", "stdin", "<stdin>", "(standard input)", "/dev/stdin");
  private static final int MAX_ADVICE = 500;

  private final Path root;
  private final @Nullable Path checked;

  /** The checked file is null for a run on a set. */
  MessagePlaces(Path root, @Nullable Path checked) {
    this.root = root;
    this.checked = checked;
  }

  /**
   * One finding for each line that names a place, or none. The other lines are not lost: a few go
   * with every finding, as they are usually advice; of many, each goes with the place before it.
   */
  List<Finding> in(String message) {
    List<String> lines = Printable.block(message).lines().toList();
    SortedMap<Integer, Finding> places = new TreeMap<>();
    StringBuilder others = new StringBuilder();
    for (int i = 0; i < lines.size(); i++) {
      Finding place = place(lines.get(i));
      if (place != null) {
        places.put(i, place);
      } else {
        others.append('\n').append(lines.get(i));
      }
    }
    if (places.isEmpty() || !fitTheCheckedFile(places.values())) {
      return List.of();
    }
    if (others.length() <= MAX_ADVICE) {
      return places.values().stream().map(place -> with(place, others.toString())).toList();
    }
    List<Finding> findings = new ArrayList<>();
    int from = 0;
    for (var place : places.entrySet()) {
      SortedMap<Integer, Finding> later = places.tailMap(place.getKey() + 1);
      int to = later.isEmpty() ? lines.size() : later.firstKey();
      List<String> around = new ArrayList<>(lines.subList(from, to));
      around.remove(place.getKey() - from);
      findings.add(with(place.getValue(), "\n" + String.join("\n", around)));
      from = to;
    }
    return findings;
  }

  private @Nullable Finding place(String line) {
    Finding bare = place(BARE.matcher(line), line);
    if (bare != null) {
      return bare;
    }
    return WITH_PATH.stream()
        .map(form -> place(form.matcher(line), line))
        .filter(Objects::nonNull)
        .findFirst()
        .orElse(null);
  }

  private @Nullable Finding place(Matcher prefix, String line) {
    Path file = prefix.lookingAt() ? file(prefix.group(1)) : null;
    if (file == null) {
      return null;
    }
    int column = prefix.group(3) == null ? 0 : Integer.parseInt(prefix.group(3));
    String text = line.substring(prefix.end()).strip();
    return new Finding(file, Integer.parseInt(prefix.group(2)), column, "", text, true);
  }

  private @Nullable Path file(String name) {
    if (STDIN.contains(name)) {
      return checked;
    }
    try {
      Path file = root.resolve(name).normalize();
      boolean known = file.equals(checked) || (file.startsWith(root) && Files.isRegularFile(file));
      return known ? file : null;
    } catch (InvalidPathException notAPath) {
      return null;
    }
  }

  /** A number past the file's end, as in `404: not found`, is no line of it. */
  private boolean fitTheCheckedFile(Collection<Finding> places) {
    long lines = checkedFileLines();
    return places.stream().noneMatch(place -> place.file().equals(checked) && place.line() > lines);
  }

  /** Without bound if it is unknown: the content may have come from stdin. */
  private long checkedFileLines() {
    try {
      return Optional.ofNullable(checked)
          .flatMap(Disk::read)
          .map(content -> content.latin1().lines().count() + 1)
          .orElse(Long.MAX_VALUE);
    } catch (Problem unreadable) {
      return Long.MAX_VALUE;
    }
  }

  private static Finding with(Finding place, String more) {
    return place.withMessage((place.message() + more).strip());
  }
}

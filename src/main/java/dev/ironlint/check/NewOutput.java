package dev.ironlint.check;

import dev.ironlint.change.ChangedFile;
import dev.ironlint.os.RealPaths;
import dev.ironlint.text.Bytes;
import dev.ironlint.text.Printable;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Compares what a failing command prints on two versions of its input, knowing no format. */
final class NewOutput {
  /** Places in a file, as tools print them. Other numbers may be the very thing that is wrong. */
  private static final Pattern POSITION =
      Pattern.compile(
          "^\\s*\\d+(:\\d+)?(?=[:\\s-])|(?<=\\S):\\d+(?:[:-]\\d+)*+|[(\\[]\\d+[,:] ?\\d+[)\\]]"
              + "|(?i:\\b(?:line|lines|ln|col|column|row)\"?:? ?\\d+)|^@@.*@@");

  /** Times, addresses, the ids of threads and the numbers of tests and of temporary directories. */
  private static final Pattern VARYING =
      Pattern.compile(
          "\\(?\\b\\d++(?:\\.\\d++)? ?(?:[mµnu]?s|seconds)\\b\\)?|(?<=duration_ms):? [\\d.]+"
              + "|(?<= at )0x\\p{XDigit}+|(?<=' )\\(\\d+\\)(?= panicked)|(?<=^not ok )\\d+"
              + "|(?<=pytest-)\\d+|\\d{4}-\\d\\d-\\d\\d[T ][\\d:.+Z-]+|([=_])\\1{2,}");

  private static final Pattern COUNT =
      Pattern.compile(
          "(?<![\\w.])(\\d{1,9}) ((?:previous )?\\p{L}+)\\b|^(?:[#ℹ] fail )?(\\d{1,9})$");
  private static final Pattern COUNTS_FAULTS =
      Pattern.compile("(?i)error|warning|problem|issu|finding|violation|match|fail|offen|occurr");

  /** Source lines that a tool quotes around a finding change with any edit nearby. */
  private static final Pattern CODE_FRAME =
      Pattern.compile("[\\s>]*+\\d*+\\s*+[|│].*|\\s*+\\d++ [-+~](?: .*)?|[\\s^~`╭╰─·:.-]*+");

  /** What test runners and build tools say of tests that pass, and of their own progress. */
  private static final Pattern PROGRESS =
      Pattern.compile(
          "(?:ok\\s|[✔✓√▶] |PASS\\b|--- (?:PASS|SKIP)|=== (?:RUN|PAUSE|CONT)|# Subtest|\\?\\s++\\S++\\s++\\[no test"
              + "|test result: ok|running \\d++ test|collected \\d++ item|warning: build failed, waiting"
              + "|make(?:\\[\\d++])?: (?:Entering|Leaving|Nothing to be done)).*"
              + "|test .* \\.\\.\\. (?:ok|ignored.*)|.* (?:PASSED|SKIPPED) .*%]|\\S*+ ?[.FEsxX]* *+\\[ *+\\d++%]"
              + "|1\\.\\.\\d++|[#ℹ] (?:tests|suites|pass|skipped|todo) \\d++|type: '(?:test|suite)'|duration_ms: .*");

  /** The callers in a stack trace differ with the order in which tests run. */
  private static final Pattern STACK_FRAME =
      Pattern.compile("\\s++(?:at .*[\\d)](?: \\{)?|.*\\bnode:.*)");

  /** Cargo's status lines, which it aligns to the right. */
  private static final Pattern CARGO_STATUS =
      Pattern.compile(
          " {2,}(?:Compiling|Checking|Blocking|Finished|Running|Doc-tests|Download(?:ing|ed)|Updating|Locking|Fresh) .*");

  /** Pytest's heading of one failure, or of a part of its report. */
  private static final Pattern HEADING = Pattern.compile("(_{3,}|={3,}) .*");

  private static final Pattern CONTINUES = Pattern.compile("(?:help|note|Caused by):.*");
  private static final Pattern STARTS_WITH_PLACE = Pattern.compile("\\s*+\\d++:\\d++\\s.*");
  private static final Pattern SET_UP =
      Pattern.compile(
          "(?i)config|usage:|(?:unknown|unrecognized|invalid|unexpected) (?:option|flag|argument|command)");
  private static final Pattern FAILED_TEST = Pattern.compile("\\bFAIL|not ok|✖|\\d+ fail");
  private static final Pattern FILE_NAME = Pattern.compile("[\\w./@-]++");
  private static final Pattern QUOTED_NAME =
      Pattern.compile("(?<=[`'\"])[\\p{L}_$][\\p{L}\\p{N}_$]*+(?=[`'\"])");

  private final List<String> lines;

  private NewOutput(String output) {
    lines = Printable.block(output).lines().toList();
  }

  /**
   * The whole messages that are new, or all of the output if that cannot be told; empty if none is.
   */
  static Optional<String> between(
      String before, String after, List<ChangedFile> changes, Path root) {
    NewOutput old = new NewOutput(withNewNames(before, changes, root));
    NewOutput now = new NewOutput(after);
    List<Integer> telling = now.telling();
    if (telling.isEmpty()) {
      return Optional.of(after);
    }
    List<String> oldLines = old.telling().stream().map(old::text).toList();
    Map<String, Integer> unmatched = new HashMap<>();
    oldLines.forEach(line -> unmatched.merge(essence(line), 1, Integer::sum));
    // Of two lines with one essence, the one that stands exactly as it did is the old one.
    Set<String> verbatim = new HashSet<>(oldLines);
    List<Integer> added = new ArrayList<>(telling);
    added.removeIf(at -> verbatim.contains(now.text(at)) && take(unmatched, essence(now.text(at))));
    added.removeIf(at -> take(unmatched, essence(now.text(at))));
    if (!added.isEmpty()) {
      Renames renames = new Renames(changes);
      added.removeIf(
          at -> renames.undo(now.text(at)).anyMatch(line -> take(unmatched, essence(line))));
    }
    if (!added.isEmpty()) {
      return Optional.of(now.messagesAround(added));
    }
    return faults(telling.stream().map(now::text).toList()) > faults(oldLines)
        ? Optional.of(after)
        : Optional.empty();
  }

  /**
   * Whether a failure is a verdict at all. A tool that cannot read its config also says the same
   * before and after a change. Most tools keep status 1 for findings.
   *
   * @param isChecked whether a word is the name of a file that the check covers
   */
  static boolean isAboutContent(
      String output, int status, Bytes content, Predicate<String> isChecked) {
    List<String> lines =
        output
            .lines()
            .map(String::strip)
            .filter(line -> !line.isEmpty() && !line.startsWith("make"))
            .toList();
    boolean setUp = SET_UP.matcher(output).find();
    String text = content.text();
    return (!setUp
            && (status == 1 || lines.stream().anyMatch(line -> POSITION.matcher(line).find())))
        || FAILED_TEST.matcher(output).find()
        || lines.stream()
            .anyMatch(
                line ->
                    STARTS_WITH_PLACE.matcher(line).matches()
                        || text.contains(line.replaceFirst("^\\d+:(?=.)", "")))
        || lines.stream()
            .filter(line -> !SET_UP.matcher(line).find() || POSITION.matcher(line).find())
            .flatMap(line -> FILE_NAME.matcher(line).results())
            .map(MatchResult::group)
            .filter(
                name ->
                    !setUp
                        || !name.matches(".*(config.*|rc|\\.(toml|ya?ml|json|ini|cfg|conf|xml))"))
            .anyMatch(isChecked);
  }

  /** The names that a change has replaced, each on a line that otherwise stayed as it was. */
  private static final class Renames {
    private static final Pattern WORD = Pattern.compile("[\\p{L}_$][\\p{L}\\p{N}_$]*+");

    private final Map<String, Set<String>> oldNames = new HashMap<>();
    private final Map<String, List<String>> sources = new HashMap<>();

    Renames(List<ChangedFile> changes) {
      for (ChangedFile change : changes) {
        String before = change.baseline().bytes().text();
        Set<String> known =
            WORD.matcher(before).results().map(MatchResult::group).collect(Collectors.toSet());
        Map<String, List<String>> byShape =
            before
                .lines()
                .map(String::strip)
                .distinct()
                .collect(Collectors.groupingBy(Renames::shape));
        change
            .current()
            .bytes()
            .text()
            .lines()
            .map(String::strip)
            .forEach(line -> learn(line, byShape.getOrDefault(shape(line), List.of()), known));
      }
    }

    private void learn(String line, List<String> candidates, Set<String> known) {
      List<String> words = words(line);
      List<String> fresh = words.stream().filter(word -> !known.contains(word)).distinct().toList();
      if (fresh.size() != 1 || words.size() < 2) {
        return;
      }
      for (String candidate : candidates) {
        String old = words(candidate).get(words.indexOf(fresh.getFirst()));
        if (line.replace(fresh.getFirst(), old).equals(candidate)) {
          oldNames.computeIfAbsent(fresh.getFirst(), _ -> new HashSet<>()).add(old);
          sources.computeIfAbsent(fresh.getFirst(), _ -> new ArrayList<>()).add(line);
        }
      }
    }

    /**
     * A message as it may have read before. A bare quote of the source, such as a key, is no
     * message.
     */
    Stream<String> undo(String message) {
      return QUOTED_NAME
          .matcher(message)
          .results()
          .map(MatchResult::group)
          .filter(
              name ->
                  oldNames.containsKey(name)
                      && words(message).size() > 3
                      && sources.getOrDefault(name, List.of()).stream()
                          .noneMatch(message::contains))
          .flatMap(
              name ->
                  oldNames.getOrDefault(name, Set.of()).stream()
                      .map(
                          old ->
                              QUOTED_NAME
                                  .matcher(message)
                                  .replaceAll(
                                      match ->
                                          Matcher.quoteReplacement(
                                              match.group().equals(name) ? old : match.group()))));
    }

    private static String shape(String line) {
      return WORD.matcher(line).replaceAll("w");
    }

    private static List<String> words(String line) {
      return WORD.matcher(line).results().map(MatchResult::group).toList();
    }
  }

  private static String withNewNames(String output, List<ChangedFile> changes, Path root) {
    String renamed = output;
    for (ChangedFile change : changes) {
      if (change.movedFrom() != null) {
        renamed =
            renamed.replaceAll(
                "(?<![\\w-])"
                    + Pattern.quote(RealPaths.relative(root, change.movedFrom()))
                    + "(?!\\w)",
                Matcher.quoteReplacement(RealPaths.relative(root, change.path())));
      }
    }
    return renamed;
  }

  private static boolean take(Map<String, Integer> counts, String key) {
    return counts.getOrDefault(key, 0) > 0 && counts.merge(key, -1, Integer::sum) >= 0;
  }

  /** The indexes of the lines that may tell of a finding. */
  private List<Integer> telling() {
    List<Integer> all =
        IntStream.range(0, lines.size()).filter(at -> !lines.get(at).isBlank()).boxed().toList();
    List<Integer> telling = all.stream().filter(at -> !isNoise(lines.get(at))).toList();
    return telling.isEmpty() ? all : telling;
  }

  private static boolean isNoise(String line) {
    return CODE_FRAME.matcher(line).matches()
        || PROGRESS.matcher(line.strip()).matches()
        || STACK_FRAME.matcher(line).matches()
        || CARGO_STATUS.matcher(line).matches();
  }

  /** Rust's and Ruff's messages give their place on the next line. */
  private String text(int at) {
    boolean placed = at + 1 < lines.size() && lines.get(at + 1).stripLeading().startsWith("--> ");
    return placed ? lines.get(at) + lines.get(at + 1) : lines.get(at);
  }

  private static String essence(String line) {
    String steady = VARYING.matcher(line.strip()).replaceAll("");
    String uncounted = COUNT.matcher(steady).replaceAll("#").replaceAll("#(?:[,;] #)+", "#");
    return POSITION.matcher(uncounted).replaceAll("").replaceAll("\\s+", " ").strip();
  }

  /** A tool that only counts its findings shows a new one by a higher count. */
  private static long faults(List<String> lines) {
    long sum = 0;
    for (String line : lines) {
      for (Matcher count = COUNT.matcher(line.strip()); count.find(); ) {
        if (count.group(3) != null || COUNTS_FAULTS.matcher(count.group(2)).find()) {
          sum += Long.parseLong(Objects.requireNonNullElse(count.group(3), count.group(1)));
        }
      }
    }
    return sum;
  }

  /**
   * Each line with the rest of its message. An indented line that starts with a place is a message
   * of its own, under a file's name.
   */
  private String messagesAround(List<Integer> added) {
    int[] starts = new int[lines.size()];
    boolean underHeading = false;
    for (int at = 0; at < lines.size(); at++) {
      String line = lines.get(at);
      boolean heading = HEADING.matcher(line).matches();
      underHeading = heading ? line.startsWith("_") : underHeading;
      boolean continues =
          underHeading
              || line.isBlank()
              || Character.isWhitespace(line.charAt(0))
              || CODE_FRAME.matcher(line).matches()
              || CONTINUES.matcher(line).matches();
      starts[at] = at > 0 && continues && !heading ? starts[at - 1] : at;
    }
    BitSet whole = new BitSet();
    BitSet shown = new BitSet();
    for (int at : added) {
      whole.set(
          starts[at], whole.get(starts[at]) || !STARTS_WITH_PLACE.matcher(lines.get(at)).matches());
      shown.set(starts[at]);
      shown.set(at);
    }
    return IntStream.range(0, lines.size())
        .filter(at -> shown.get(at) || whole.get(starts[at]))
        .mapToObj(lines::get)
        .collect(Collectors.joining("\n"))
        .stripTrailing();
  }
}

package dev.ironlint.verdict;

import dev.ironlint.text.Bytes;
import dev.ironlint.text.Once;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Tells the findings that a change adds from those that were there before. Each old finding excuses
 * one new finding with its rule and message: on the same line, else on the same statement wherever
 * it went, else on a similar statement in its place, where a name in the message may have changed
 * with the code.
 */
public final class NewFindings {
  /** Numbers that tell a place or a measure: "from line 3", "a.ts:3:1", "too long (91 > 88)". */
  private static final Pattern PLACE_OR_MEASURE =
      Pattern.compile("(?i)(?<=\\b(?:lines?|column|col|row|of) |[:(])\\d+\\b|\\d+(?=\\))");

  /** A finding about the whole file, such as its length, is reported on any line. */
  private static final Pattern ABOUT_THE_FILE = Pattern.compile("(?i)(this )?file (has|is) ");

  /** How far from the last pair a similar statement is sought, which keeps the work linear. */
  private static final int REACH = 32;

  /** A message that sets a measure against a limit. Its first number is the measure. */
  private static final Pattern OVER_A_LIMIT =
      Pattern.compile(
          "(?i)\\bmax(imum)?\\b|\\btoo (many|long|complex|deep|large)|\\bexceed|\\bcomplexity\\b|\\d > \\d");

  private static final Pattern NUMBER =
      Pattern.compile("(?<![\\w'`\"]|\\d,)\\d{1,9}(?:,\\d{3}){0,2}\\b");
  private static final Pattern WORD = Pattern.compile("[\\p{L}_$][\\p{L}\\p{N}_$]*");
  private static final Pattern IMPORT = Pattern.compile("\\s*(import|from|use)\\b");

  private record Key(String kind, Object place) {}

  private final Lines before;
  private final Lines after;
  private final Alignment alignment;
  private final List<FindingSite> unpairedOld;
  private final List<FindingSite> unpairedNew;

  /** The old finding that excuses each new one. */
  private final Map<FindingSite, FindingSite> partners = new LinkedHashMap<>();

  private NewFindings(
      Bytes oldContent, List<Finding> oldFindings, Bytes newContent, List<Finding> newFindings) {
    before = new Lines(oldContent);
    after = new Lines(newContent);
    alignment = new Alignment(before, after);
    unpairedOld = sites(oldFindings, before);
    unpairedNew = sites(newFindings, after);
    pair(FindingSite::kind, FindingSite::index, site -> alignment.origin(site.index()), null);
    pair(FindingSite::kind, FindingSite::statement, FindingSite::statement, null);
    pairInPlace(FindingSite::kind, FindingSite::resembles);
    pair(FindingSite::kind, NewFindings::wholeFile, NewFindings::wholeFile, null);
    Supplier<Set<String>> oldWords = Once.of(() -> new HashSet<>(words(oldContent.text())));
    pairInPlace(site -> site.finding().rule(), (old, now) -> isRenamed(old, now, oldWords));
  }

  /** The findings of one file's new content that its old content did not have, in line order. */
  public static List<Finding> between(
      Bytes oldContent, List<Finding> oldFindings, Bytes newContent, List<Finding> newFindings) {
    return oldFindings.isEmpty() || newFindings.isEmpty()
        ? newFindings
        : new NewFindings(oldContent, oldFindings, newContent, newFindings).added();
  }

  /** As {@link #between}, and then the old findings whose measure grew by more than a tenth. */
  public static List<Finding> addedOrGrown(
      Bytes oldContent, List<Finding> oldFindings, Bytes newContent, List<Finding> newFindings) {
    if (oldFindings.isEmpty() || newFindings.isEmpty()) {
      return newFindings;
    }
    NewFindings pairing = new NewFindings(oldContent, oldFindings, newContent, newFindings);
    List<Finding> all = new ArrayList<>(pairing.added());
    pairing.partners.forEach(
        (site, old) -> {
          Finding now = site.finding();
          long was = measure(old.finding());
          if (was > 0 && measure(now) * 10 > was * 11) {
            all.add(
                new Finding(
                    now.file(),
                    now.line(),
                    now.column(),
                    now.rule(),
                    now.message() + " (It was " + was + ".)",
                    false,
                    true));
          }
        });
    return all;
  }

  /**
   * As {@link #between}, for the matches of a pattern, each with its text as the rule. A match that
   * was edited where it stands is old, unless it is mostly other text, as another key would be.
   */
  public static List<Finding> betweenMatches(
      Bytes oldContent, List<Finding> oldMatches, Bytes newContent, List<Finding> newMatches) {
    if (oldMatches.isEmpty() || newMatches.isEmpty()) {
      return newMatches;
    }
    NewFindings pairing = new NewFindings(oldContent, oldMatches, newContent, newMatches);
    BiPredicate<FindingSite, FindingSite> edited =
        (old, now) -> FindingSite.isMostlySame(old.finding().rule(), now.finding().rule());
    pairing.pair(
        _ -> "", FindingSite::index, site -> pairing.alignment.origin(site.index()), edited);
    pairing.pairInPlace(_ -> "", edited);
    return pairing.added();
  }

  /** The findings on lines that the old content lacks: for old content that cannot be linted. */
  public static List<Finding> onChangedLines(
      Bytes oldContent, Bytes newContent, List<Finding> findings) {
    Lines after = new Lines(newContent);
    Alignment alignment = new Alignment(new Lines(oldContent), after);
    return findings.stream()
        .filter(finding -> alignment.origin(after.indexOf(finding.line())) == Alignment.NONE)
        .toList();
  }

  private List<Finding> added() {
    return unpairedNew.stream().map(FindingSite::finding).toList();
  }

  private static List<FindingSite> sites(List<Finding> findings, Lines lines) {
    return findings.stream()
        .sorted(Comparator.comparingInt(Finding::line).thenComparingInt(Finding::column))
        .map(finding -> new FindingSite(finding, kind(finding), lines))
        .collect(Collectors.toCollection(ArrayList::new));
  }

  private static Object wholeFile(FindingSite site) {
    return ABOUT_THE_FILE.matcher(site.finding().message()).lookingAt() ? "file" : site;
  }

  private static String kind(Finding finding) {
    String message = finding.message();
    String unmeasured =
        OVER_A_LIMIT.matcher(message).find() ? NUMBER.matcher(message).replaceAll("#") : message;
    return finding.rule() + "\n" + PLACE_OR_MEASURE.matcher(unmeasured).replaceAll("#");
  }

  /** Zero if the message has none. */
  private static long measure(Finding finding) {
    Matcher number = NUMBER.matcher(finding.message());
    return OVER_A_LIMIT.matcher(finding.message()).find() && number.find()
        ? Long.parseLong(number.group().replace(",", ""))
        : 0;
  }

  /**
   * Whether two messages differ only in a name that their line has changed to a fresh one. To
   * import another name is no renaming.
   */
  private boolean isRenamed(FindingSite old, FindingSite now, Supplier<Set<String>> oldWords) {
    List<String> was = words(old.kind());
    List<String> is = words(now.kind());
    if (old.finding().message().isEmpty() || was.size() != is.size()) {
      return false;
    }
    int at = Arrays.mismatch(was.toArray(), is.toArray());
    String oldLine = before.text(old.finding().line());
    return at >= 0
        && WORD.matcher(now.kind())
            .replaceAll(
                word ->
                    Matcher.quoteReplacement(
                        word.group().equals(is.get(at)) ? was.get(at) : word.group()))
            .equals(old.kind())
        && !IMPORT.matcher(oldLine).lookingAt()
        && words(oldLine).contains(was.get(at))
        && words(after.text(now.finding().line())).contains(is.get(at))
        && old.resembles(now)
        && !oldWords.get().contains(is.get(at));
  }

  private static List<String> words(String text) {
    return WORD.matcher(text).results().map(MatchResult::group).toList();
  }

  /** Pairs findings in changed lines that have the same unchanged line above them, or below. */
  private void pairInPlace(
      Function<FindingSite, String> kind, BiPredicate<FindingSite, FindingSite> oldAndNew) {
    for (Alignment.Side side : Alignment.Side.values()) {
      pair(
          kind,
          site -> alignment.oldNeighbour(site.index(), side),
          site -> alignment.newNeighbour(site.index(), side),
          oldAndNew);
    }
  }

  /** Pairs findings of one kind and place, which must also meet the condition if there is one. */
  private void pair(
      Function<FindingSite, String> kind,
      Function<FindingSite, Object> oldPlace,
      Function<FindingSite, Object> newPlace,
      @Nullable BiPredicate<FindingSite, FindingSite> oldAndNew) {
    if (unpairedOld.isEmpty() || unpairedNew.isEmpty()) {
      return;
    }
    Map<Key, List<FindingSite>> candidates = group(unpairedNew, kind, newPlace);
    group(unpairedOld, kind, oldPlace)
        .forEach(
            (key, olds) -> pairWithin(olds, candidates.getOrDefault(key, List.of()), oldAndNew));
    unpairedOld.removeAll(new HashSet<>(partners.values()));
    unpairedNew.removeIf(partners::containsKey);
  }

  private static Map<Key, List<FindingSite>> group(
      List<FindingSite> sites,
      Function<FindingSite, String> kind,
      Function<FindingSite, Object> place) {
    return sites.stream()
        .collect(
            Collectors.groupingBy(
                site -> new Key(kind.apply(site), place.apply(site)),
                LinkedHashMap::new,
                Collectors.toList()));
  }

  /** Each of the smaller side takes the most alike of the other, so the odd one out is left. */
  private void pairWithin(
      List<FindingSite> olds,
      List<FindingSite> news,
      @Nullable BiPredicate<FindingSite, FindingSite> oldAndNew) {
    if (oldAndNew == null && olds.size() == news.size()) {
      IntStream.range(0, olds.size())
          .forEach(index -> partners.put(news.get(index), olds.get(index)));
      return;
    }
    boolean fewerOld = olds.size() <= news.size();
    List<FindingSite> more = fewerOld ? news : olds;
    TreeSet<Integer> free =
        IntStream.range(0, more.size()).boxed().collect(Collectors.toCollection(TreeSet::new));
    int last = 0;
    for (FindingSite site : fewerOld ? olds : news) {
      Optional<Integer> best =
          Stream.concat(
                  free.tailSet(last, true).stream().limit(REACH),
                  free.headSet(last, false).reversed().stream().limit(REACH / 4))
              .filter(
                  index ->
                      oldAndNew == null
                          || (fewerOld
                              ? oldAndNew.test(site, more.get(index))
                              : oldAndNew.test(more.get(index), site)))
              .map(index -> Map.entry(index, site.likeness(more.get(index))))
              .max(Map.Entry.comparingByValue())
              .map(Map.Entry::getKey);
      if (best.isPresent()) {
        last = best.get();
        free.remove(last);
        partners.put(fewerOld ? more.get(last) : site, fewerOld ? site : more.get(last));
      }
    }
  }
}

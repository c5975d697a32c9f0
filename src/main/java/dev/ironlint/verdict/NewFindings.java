package dev.ironlint.verdict;

import dev.ironlint.text.Bytes;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Tells the findings that a change adds from those that were there before. Each old finding excuses
 * one new finding with its rule and message: on the same line, else on the same statement wherever
 * it went, else on a similar statement in its place.
 */
public final class NewFindings {
  /** Numbers that tell a place or a measure: "from line 3", "a.ts:3:1", "too long (91 > 88)". */
  private static final Pattern PLACE_OR_MEASURE =
      Pattern.compile("(?i)(?<=\\b(?:lines?|column|col|row|of) |[:(])\\d+\\b|\\d+(?=\\))");

  /** A finding about the whole file, such as its length, is reported on any line. */
  private static final Pattern ABOUT_THE_FILE = Pattern.compile("(?i)(this )?file (has|is) ");

  /** How far from the last pair a similar statement is sought, which keeps the work linear. */
  private static final int REACH = 32;

  private record Key(String kind, Object place) {}

  private final List<FindingSite> unpairedOld;
  private final List<FindingSite> unpairedNew;

  private NewFindings(List<FindingSite> unpairedOld, List<FindingSite> unpairedNew) {
    this.unpairedOld = unpairedOld;
    this.unpairedNew = unpairedNew;
  }

  /** The findings of one file's new content that its old content did not have, in line order. */
  public static List<Finding> between(
      Bytes oldContent, List<Finding> oldFindings, Bytes newContent, List<Finding> newFindings) {
    if (oldFindings.isEmpty() || newFindings.isEmpty()) {
      return newFindings;
    }
    Lines before = new Lines(oldContent);
    Lines after = new Lines(newContent);
    Alignment alignment = new Alignment(before, after);
    NewFindings pairing = new NewFindings(sites(oldFindings, before), sites(newFindings, after));
    pairing.pair(FindingSite::index, site -> alignment.origin(site.index()), false);
    pairing.pair(FindingSite::statement, FindingSite::statement, false);
    for (Alignment.Side side : Alignment.Side.values()) {
      pairing.pair(
          site -> alignment.oldNeighbour(site.index(), side),
          site -> alignment.newNeighbour(site.index(), side),
          true);
    }
    pairing.pair(NewFindings::wholeFile, NewFindings::wholeFile, false);
    return pairing.unpairedNew.stream().map(FindingSite::finding).toList();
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
    return finding.rule() + "\n" + PLACE_OR_MEASURE.matcher(finding.message()).replaceAll("#");
  }

  private void pair(
      Function<FindingSite, Object> oldPlace,
      Function<FindingSite, Object> newPlace,
      boolean mustResemble) {
    Map<Key, List<FindingSite>> candidates = group(unpairedNew, newPlace);
    Set<FindingSite> paired = new HashSet<>();
    group(unpairedOld, oldPlace)
        .forEach(
            (key, olds) ->
                pairWithin(olds, candidates.getOrDefault(key, List.of()), mustResemble, paired));
    unpairedOld.removeIf(paired::contains);
    unpairedNew.removeIf(paired::contains);
  }

  private static Map<Key, List<FindingSite>> group(
      List<FindingSite> sites, Function<FindingSite, Object> place) {
    return sites.stream()
        .collect(Collectors.groupingBy(site -> new Key(site.kind(), place.apply(site))));
  }

  /** Each of the smaller side takes the most alike of the other, so the odd one out is left. */
  private static void pairWithin(
      List<FindingSite> olds,
      List<FindingSite> news,
      boolean mustResemble,
      Set<FindingSite> paired) {
    if (!mustResemble && olds.size() == news.size()) {
      paired.addAll(olds);
      paired.addAll(news);
      return;
    }
    List<FindingSite> fewer = olds.size() <= news.size() ? olds : news;
    List<FindingSite> more = olds.size() <= news.size() ? news : olds;
    TreeSet<Integer> free =
        IntStream.range(0, more.size()).boxed().collect(Collectors.toCollection(TreeSet::new));
    int last = 0;
    for (FindingSite site : fewer) {
      Optional<Integer> best =
          Stream.concat(
                  free.tailSet(last, true).stream().limit(REACH),
                  free.headSet(last, false).reversed().stream().limit(REACH / 4))
              .filter(index -> !mustResemble || site.resembles(more.get(index)))
              .map(index -> Map.entry(index, site.likeness(more.get(index))))
              .max(Map.Entry.comparingByValue())
              .map(Map.Entry::getKey);
      if (best.isPresent()) {
        last = best.get();
        free.remove(last);
        paired.add(site);
        paired.add(more.get(last));
      }
    }
  }
}

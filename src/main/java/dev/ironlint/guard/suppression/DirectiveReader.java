package dev.ironlint.guard.suppression;

import dev.ironlint.guard.suppression.Directive.Effect;
import dev.ironlint.guard.suppression.Suppression.Explained;
import dev.ironlint.guard.suppression.Suppression.Reach;
import dev.ironlint.text.Bytes;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Works out which comments of a file are directives, what they cover and whether they say why. */
final class DirectiveReader {
  private record Hit(Directive directive, MatchResult match, List<String> rules) {}

  /** Shebangs, attributes, documentation and settings explain no directive next to them. */
  private static final List<String> NO_REASONS =
      List.of("#!", "#[", "///", "//!", "/**", "# shellcheck");

  private static final Pattern HEADER =
      Pattern.compile("Copyright|SPDX-|Licen[sc]ed? |@generated|coding[:=]");

  private static final int MOST_STACKED = 3;

  private final Path file;
  private final Language language;
  private final List<Directive> ofSpecs;
  private final CommentedText source;
  private final List<Suppression> suppressions = new ArrayList<>();
  private final List<Suppression> optIns = new ArrayList<>();
  private final Ranges ranges = new Ranges(suppressions);

  DirectiveReader(Path file, Language language, List<Directive> ofSpecs, CommentedText source) {
    this.ofSpecs = ofSpecs;
    this.file = file;
    this.language = language;
    this.source = source;
  }

  Inventory read() {
    for (int index = 0; index < source.comments.size(); index++) {
      List<Hit> hits = hits(index);
      if (!hits.isEmpty()) {
        Explained withoutSlot = explainedWithoutSlot(index, hits);
        for (Hit hit : hits) {
          take(
              index,
              hit,
              hasGroup(hit.match(), "reason") ? explainedInSlot(index, hit) : withoutSlot);
        }
      }
    }
    return new Inventory(suppressions, optIns);
  }

  private List<Hit> hits(int index) {
    String text = source.comments.get(index).text();
    var known = new ArrayList<>(ofSpecs);
    if (language.family.mayHoldDirective(Bytes.of(text))) {
      known.addAll(Directives.of(language.family));
    }
    var hits = new ArrayList<Hit>();
    for (Directive directive : known) {
      Matcher match = directive.pattern().matcher(text);
      while (match.find()) {
        String written = hasGroup(match, "rules") ? match.group("rules") : null;
        List<String> rules = directive.reader().read(written == null ? "" : written);
        var hit = new Hit(directive, match.toMatchResult(), rules);
        if (!rules.isEmpty() && isHonoured(index, hit)) {
          hits.add(hit);
        }
      }
    }
    return hits;
  }

  private static boolean hasGroup(MatchResult match, String name) {
    return match.namedGroups().containsKey(name);
  }

  private boolean isHonoured(int index, Hit hit) {
    Comment comment = source.comments.get(index);
    Directive directive = hit.directive();
    if (language == Language.PYTHON) {
      return isHonouredInPython(comment, source.startsLine(index), hit);
    }
    if (comment.inStyles()) {
      return directive.tool() != SuppressedTool.TYPESCRIPT
          && directive.reader() != RuleList.GLOBALS
          && directive.reader() != RuleList.EXPORTS;
    }
    return switch (directive.effect()) {
      case HEADER, OPTS_IN -> comment.leading();
      default -> true;
    };
  }

  /** A line of prose, as in "# Never add # noqa here", has no code to exempt. */
  private static boolean isHonouredInPython(Comment comment, boolean ownLine, Hit hit) {
    return switch (hit.directive().effect()) {
      case PLACE ->
          !ownLine
              || !hit.rules().contains(Rules.ALL)
              || hit.match().end() == comment.text().length();
      case PLACE_OR_HEADER -> !ownLine || hit.match().start() == 0;
      case FILE -> ownLine || hit.directive().tool() == SuppressedTool.ISORT;
      default -> ownLine;
    };
  }

  private void take(int index, Hit hit, Explained explained) {
    Effect effect = hit.directive().effect();
    int line = source.line(index);
    var found =
        new Suppression(
            file,
            line,
            line,
            source.shown(index),
            hit.directive().tool(),
            hit.rules(),
            effect == Effect.ITEM && Rules.areForTheCrate(hit.rules())
                ? Reach.PLACE
                : reach(index, effect),
            explained,
            explained == Explained.NEARBY && !isExplainedAfter(index) ? reasonAbove(index) : "",
            source.surroundings(index));
    switch (effect) {
      case OPENS_RANGE -> ranges.open(found, source.comments.get(index).leading());
      case CLOSES_RANGE -> ranges.close(found, source.followsAllCode(index));
      case OPTS_IN -> optIns.add(found);
      default -> suppressions.add(found);
    }
  }

  private Reach reach(int index, Effect effect) {
    Comment comment = source.comments.get(index);
    if (effect == Effect.ITEM && !comment.text().startsWith("#!")) {
      return source.reachOfNextItem(index);
    }
    return switch (effect) {
      case PLACE -> Reach.PLACE;
      case PLACE_OR_HEADER, ITEM -> comment.leading() ? Reach.FILE : Reach.PLACE;
      default -> Reach.FILE;
    };
  }

  private Explained explainedInSlot(int index, Hit hit) {
    return Reason.isGiven(hit.match().group("reason"), hit.rules())
        ? Explained.WITHIN
        : explainedBeside(index);
  }

  /** By what is left of the comment without its directives, or by a comment next to it. */
  private Explained explainedWithoutSlot(int index, List<Hit> hits) {
    char[] rest = source.comments.get(index).text().toCharArray();
    var rules = new ArrayList<String>();
    for (Hit hit : hits) {
      Arrays.fill(rest, hit.match().start(), hit.match().end(), ' ');
      rules.addAll(hit.rules());
    }
    if (language != Language.RUST
        && !source.comments.get(index).text().startsWith("@Suppress")
        && Reason.isGiven(new String(rest), rules)) {
      return Explained.WITHIN;
    }
    return explainedBeside(index);
  }

  private Explained explainedBeside(int index) {
    return isExplainedAfter(index) || !reasonAbove(index).isEmpty()
        ? Explained.NEARBY
        : Explained.NO;
  }

  private boolean isExplainedAfter(int index) {
    return source.adjoinsNext(index, 0) && isReason(index + 1);
  }

  /**
   * The last line of the comment that stands alone above a directive, or above the few that are
   * stacked on one line of code. It is "" if that gives no reason.
   */
  private String reasonAbove(int index) {
    for (int at = index;
        at > index - MOST_STACKED && source.isBelowComment(at) && source.startsLine(at - 1);
        at--) {
      if (isReason(at - 1)) {
        return source.lastLine(at - 1);
      }
      if (hits(at - 1).isEmpty() || !source.startsLine(at)) {
        break;
      }
    }
    return "";
  }

  private boolean isReason(int index) {
    String text = source.comments.get(index).text();
    return NO_REASONS.stream().noneMatch(text::startsWith)
        && !HEADER.matcher(text).find()
        && hits(index).isEmpty()
        && Reason.isGiven(text, List.of());
  }
}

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
import java.util.stream.Stream;

/** The directives in one version of one file. */
record Inventory(List<Suppression> suppressions, List<Suppression> optIns) {
  static final Inventory EMPTY = new Inventory(List.of(), List.of());

  /** Reads the content in the language of {@code named}, and reports it as {@code file}. */
  static Inventory of(Path file, Path named, Bytes content) {
    Language language = Language.of(named, content);
    if (language == null || !language.family.mayHoldDirective(content)) {
      return EMPTY;
    }
    return new Reader(file, language, new Source(language, content)).read();
  }

  private record Hit(Directive directive, MatchResult match, List<String> rules) {}

  private static final class Reader {
    private final Path file;
    private final Language language;
    private final Source source;
    private final List<Suppression> suppressions = new ArrayList<>();
    private final List<Suppression> optIns = new ArrayList<>();
    private final Ranges ranges = new Ranges(suppressions);

    Reader(Path file, Language language, Source source) {
      this.file = file;
      this.language = language;
      this.source = source;
    }

    Inventory read() {
      for (int index = 0; index < source.comments.size(); index++) {
        List<Hit> hits = hits(index);
        if (!hits.isEmpty()) {
          Explained byRest = explainedByRest(index, hits);
          for (Hit hit : hits) {
            take(index, hit, explained(index, hit, byRest));
          }
        }
      }
      return new Inventory(suppressions, optIns);
    }

    private List<Hit> hits(int index) {
      String text = source.comments.get(index).text();
      if (!language.family.mayHoldDirective(Bytes.of(text))) {
        return List.of();
      }
      var hits = new ArrayList<Hit>();
      for (Directive directive : Directives.of(language.family)) {
        Matcher match = directive.pattern().matcher(text);
        while (match.find()) {
          String written = match.namedGroups().containsKey("rules") ? match.group("rules") : null;
          List<String> rules = directive.reader().read(written == null ? "" : written);
          var hit = new Hit(directive, match.toMatchResult(), rules);
          if (!rules.isEmpty() && isHonoured(index, hit)) {
            hits.add(hit);
          }
        }
      }
      return hits;
    }

    private boolean isHonoured(int index, Hit hit) {
      Comment comment = source.comments.get(index);
      Directive directive = hit.directive();
      if (language == Language.CSS) {
        return directive.tool() != Tool.TYPESCRIPT && directive.reader() != RuleList.GLOBALS;
      }
      if (language == Language.PYTHON && source.startsLine(index) && isMention(comment, hit)) {
        return false;
      }
      return switch (directive.effect()) {
        case HEADER -> comment.leading();
        case OPTS_IN -> comment.leading() || language == Language.PYTHON;
        case CLOSES_RANGE -> language != Language.PYTHON || source.startsLine(index);
        default -> true;
      };
    }

    /** A line of prose, as in "# Never add # noqa here", has no code to exempt. */
    private static boolean isMention(Comment comment, Hit hit) {
      return switch (hit.directive().effect()) {
        case PLACE ->
            hit.rules().contains(Rules.ALL) && hit.match().end() < comment.text().length();
        case PLACE_OR_HEADER -> hit.match().start() > 0;
        default -> false;
      };
    }

    private void take(int index, Hit hit, Explained explained) {
      Effect effect = hit.directive().effect();
      Tool tool = hit.directive().tool();
      int line = source.line(index);
      if (effect == Effect.CLOSES_RANGE) {
        ranges.close(tool, hit.rules(), line, source.followsAllCode(index));
        return;
      }
      (effect == Effect.OPTS_IN ? optIns : suppressions)
          .add(
              new Suppression(
                  file,
                  line,
                  source.shown(index),
                  tool,
                  hit.rules(),
                  reach(index, effect),
                  explained,
                  source.surroundings(index)));
      if (effect == Effect.OPENS_RANGE) {
        ranges.open(source.comments.get(index).leading());
      }
    }

    private Reach reach(int index, Effect effect) {
      Comment comment = source.comments.get(index);
      boolean wholeFile =
          switch (effect) {
            case PLACE -> false;
            case PLACE_OR_HEADER -> comment.leading();
            case ITEM ->
                comment.text().startsWith("#!")
                    ? comment.leading()
                    : source.precedesModuleFile(index);
            default -> true;
          };
      return wholeFile ? Reach.FILE : Reach.PLACE;
    }

    private Explained explained(int index, Hit hit, Explained byRest) {
      if (hit.match().namedGroups().containsKey("reason")) {
        return Reason.isGiven(hit.match().group("reason"), hit.rules())
            ? Explained.WITHIN
            : Explained.NO;
      }
      boolean above =
          byRest == Explained.NO
              && hit.directive().tool().takesReasonAbove()
              && source.adjoinsNext(index - 1, 1)
              && source.startsLine(index - 1)
              && isReason(index - 1);
      return above ? Explained.NEARBY : byRest;
    }

    /** By what is left of the comment without its directives, or by one that trails it. */
    private Explained explainedByRest(int index, List<Hit> hits) {
      char[] rest = source.comments.get(index).text().toCharArray();
      var rules = new ArrayList<String>();
      for (Hit hit : hits) {
        Arrays.fill(rest, hit.match().start(), hit.match().end(), ' ');
        rules.addAll(hit.rules());
      }
      if (language != Language.RUST && Reason.isGiven(new String(rest), rules)) {
        return Explained.WITHIN;
      }
      return source.adjoinsNext(index, 0) && isReason(index + 1) ? Explained.NEARBY : Explained.NO;
    }

    /** Shebangs, attributes, documentation and other directives explain nothing. */
    private boolean isReason(int index) {
      String text = source.comments.get(index).text();
      return Stream.of("#!", "#[", "///", "//!", "/**", "# shellcheck").noneMatch(text::startsWith)
          && hits(index).isEmpty()
          && Reason.isGiven(text, List.of());
    }
  }
}

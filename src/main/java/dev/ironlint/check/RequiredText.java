package dev.ironlint.check;

import dev.ironlint.text.Bytes;
import dev.ironlint.text.Once;
import dev.ironlint.text.Words;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.IntUnaryOperator;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * What every match of a pattern must hold. Looking for that is some hundred times quicker than
 * running the pattern, and rules most files out.
 */
final class RequiredText {
  private static final Pattern CASE_FLAG = Pattern.compile("\\(\\?[a-zA-Z]*i");

  /** Whatever might match a line end, or tell the text's ends from a line's. */
  private static final Pattern MAY_SPAN_LINES =
      Pattern.compile("\\\\[^bBdwS\\p{Punct} ]|\\[\\^|\\[:|\\(\\?i?[msU-]|\\p{Cntrl}");

  /** A text this long is rare enough by itself. */
  private static final int LONG_TEXT = 8;

  private final boolean ignoresCase;
  private final boolean withinLines;
  private final List<String> choices;
  private final Words search;

  /** Worked out only for content that holds one of the texts. */
  private final Supplier<Optional<RequiredShape>> rarerShape;

  /** Takes a pattern that RE2 has accepted. */
  RequiredText(String pattern) {
    ignoresCase = CASE_FLAG.matcher(pattern).find();
    withinLines = !MAY_SPAN_LINES.matcher(pattern).find();
    choices =
        PatternRuns.of(pattern, atom -> literal(atom).length()).stream()
            .map(run -> run.stream().map(this::literal).collect(Collectors.joining()))
            .toList();
    search = new Words(choices, ignoresCase);
    int shortest = choices.stream().mapToInt(String::length).min().orElse(0);
    rarerShape =
        Once.of(
            () ->
                shortest >= LONG_TEXT
                    ? Optional.empty()
                    : Optional.of(new RequiredShape(pattern, ignoresCase))
                        .filter(shape -> shape.isRarerThan(shortest)));
  }

  /** ASCII texts, of which every match holds one. Empty if there are none. */
  List<String> choices() {
    return choices;
  }

  /** False if the pattern, which {@code matches} stands for, is surely not in the content. */
  boolean mayBeIn(Bytes content, Predicate<String> matches) {
    if (!choices.isEmpty() && !search.occurIn(content)) {
      return false;
    }
    Optional<RequiredShape> shape = rarerShape.get();
    if (shape.isPresent()) {
      return mayBeAt(from -> shape.get().find(content, from), content.array(), matches);
    }
    return choices.isEmpty()
        || mayBeAt(from -> search.find(content, from), content.array(), matches);
  }

  /** Tries the pattern on each line that has a suspect place. */
  private boolean mayBeAt(IntUnaryOperator nextPlace, byte[] bytes, Predicate<String> matches) {
    for (int at = nextPlace.applyAsInt(0); at >= 0; at = nextPlace.applyAsInt(at + 1)) {
      if (!withinLines) {
        return true;
      }
      int start = at;
      while (start > 0 && bytes[start - 1] != '\n') {
        start--;
      }
      while (at < bytes.length && bytes[at] != '\n') {
        at++;
      }
      int end = at < bytes.length && at > start && bytes[at - 1] == '\r' ? at - 1 : at;
      Bytes line = Bytes.wrap(Arrays.copyOfRange(bytes, start, end));
      if (matches.test(start == 0 ? line.textWithoutBom() : line.text())) {
        return true;
      }
    }
    return false;
  }

  private String literal(String atom) {
    char c = atom.charAt(atom.length() - 1);
    boolean plain =
        atom.length() == 1
            ? ".^$".indexOf(c) < 0
            : atom.length() == 2 && atom.charAt(0) == '\\' && !Character.isLetterOrDigit(c);
    // The Kelvin sign and the long s fold to k and s.
    if (!plain || c < ' ' || c > '~' || (ignoresCase && "kKsS".indexOf(c) >= 0)) {
      return "";
    }
    return String.valueOf(ignoresCase ? Character.toLowerCase(c) : c);
  }
}

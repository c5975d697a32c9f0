package dev.ironlint.edit;

import dev.ironlint.change.Edit;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * The plain cases of pi's edit. The extension asks pi itself for the result, so these serve only
 * where that fails. A shell command of the same message may yet make a misfit fit, so nothing is
 * rejected.
 */
public final class PiEdits {
  private PiEdits() {}

  /** Every replacement is looked for in the original. */
  public static Edit replace(Path file, List<Replacement> replacements) {
    return new FileEdit(
        file,
        before -> {
          String original = before == null ? "" : before.text();
          String text = withLf(original);
          boolean crlf = !text.equals(original);
          if (crlf && !Texts.withCrlf(text).equals(original)) {
            throw NoResult.unknown("the file has more than one kind of line end");
          }
          String edited = replace(text, replacements);
          return Utf8.encode(crlf ? Texts.withCrlf(edited) : edited);
        });
  }

  private static String replace(String text, List<Replacement> replacements) throws NoResult {
    Effort effort = new Effort();
    SortedMap<Integer, Replacement> byPlace = new TreeMap<>();
    for (Replacement asked : replacements) {
      effort.spend(text.length() / 8);
      String old = withLf(asked.oldText());
      int[] places = old.isEmpty() ? new int[0] : Search.occurrences(text, old, 0, 2);
      if (places.length != 1 || byPlace.put(places[0], asked) != null) {
        throw NoResult.unknown("the text to replace is not in the file exactly once");
      }
    }
    StringBuilder result = new StringBuilder();
    int kept = 0;
    for (Map.Entry<Integer, Replacement> placed : byPlace.entrySet()) {
      if (placed.getKey() < kept) {
        throw NoResult.unknown("two of the replacements overlap");
      }
      result.append(text, kept, placed.getKey()).append(withLf(placed.getValue().newText()));
      kept = placed.getKey() + withLf(placed.getValue().oldText()).length();
    }
    return result.append(text, kept, text.length()).toString();
  }

  private static String withLf(String text) {
    return Texts.withLf(text).replace('\r', '\n');
  }
}

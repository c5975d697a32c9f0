package dev.ironlint.edit;

import dev.ironlint.change.Edit;
import dev.ironlint.json.Json;
import dev.ironlint.json.JsonReader;
import dev.ironlint.json.JsonSyntaxException;
import dev.ironlint.json.JsonWriter;
import dev.ironlint.text.Bytes;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Claude Code's NotebookEdit, which prints the whole notebook again as JavaScript would.
 *
 * @param mode replace, insert or delete; empty means replace
 * @param cell an id or {@code cell-N}; empty inserts at the top
 * @param type code or markdown; empty keeps the cell's type
 */
public record NotebookEdit(String mode, String cell, String type, String source) {
  /** Stands in for the random id of a new cell. */
  private static final String NEW_ID = "00000000";

  private static final Pattern ARRAY_INDEX = Pattern.compile("0|[1-9]\\d{0,8}");

  public Edit of(Path file) {
    return new FileEdit(file, this::rewrite);
  }

  private Bytes rewrite(@Nullable Bytes before) throws NoResult {
    if (before == null) {
      throw NoResult.unknown("the notebook does not exist");
    }
    Json notebook;
    try {
      notebook = JsonReader.parse(before);
    } catch (JsonSyntaxException e) {
      throw NoResult.unknown("the notebook is not valid JSON");
    }
    List<Json> cells = new ArrayList<>(notebook.get("cells").items());
    switch (mode) {
      case "delete" -> cells.remove(indexIn(cells));
      case "insert" -> cells.add(cell.isEmpty() ? 0 : indexIn(cells) + 1, inserted(notebook));
      case "replace", "" -> cells.set(indexIn(cells), replaced(cells.get(indexIn(cells))));
      default -> throw NoResult.unknown("the notebook's edit mode is not a known one");
    }
    Map<String, Json> members = new LinkedHashMap<>(notebook.members());
    members.put("cells", new Json.Arr(cells));
    String old = before.text();
    String text =
        (Utf8.hasBom(before) ? Utf8.BOM : "")
            + JsonWriter.indented(asInJavaScript(new Json.Obj(members)), " ")
            + (old.endsWith("\n") ? "\n" : "");
    return Utf8.encode(Texts.isMostlyCrlf(old) ? Texts.withCrlf(text) : text);
  }

  private int indexIn(List<Json> cells) throws NoResult {
    for (int i = 0; i < cells.size(); i++) {
      if (!cell.isEmpty() && cells.get(i).string("id").equals(cell)) {
        return i;
      }
    }
    if (cell.matches("cell-\\d{1,9}") && Integer.parseInt(cell.substring(5)) < cells.size()) {
      return Integer.parseInt(cell.substring(5));
    }
    throw NoResult.unknown("the notebook has no such cell");
  }

  private Json inserted(Json notebook) {
    long major = notebook.get("nbformat").whole(0);
    boolean hasIds = major > 4 || (major == 4 && notebook.get("nbformat_minor").whole(0) >= 5);
    return replaced(
        Json.object(
            "cell_type", "code", "id", hasIds ? NEW_ID : null, "source", "", "metadata", Map.of()));
  }

  private Json replaced(Json old) {
    Map<String, Json> members = new LinkedHashMap<>(old.members());
    members.put("source", new Json.Str(source));
    if (!type.isEmpty()) {
      members.put("cell_type", new Json.Str(type));
    }
    if ((type.isEmpty() ? old.string("cell_type") : type).equals("code")) {
      members.put("execution_count", new Json.Null());
      members.put("outputs", new Json.Arr(List.of()));
    } else if (old.string("cell_type").equals("code")) {
      members.remove("execution_count");
      members.remove("outputs");
    }
    return new Json.Obj(members);
  }

  /** JavaScript respells numbers, and puts the members with whole-number names first. */
  private static Json asInJavaScript(Json value) {
    return switch (value) {
      case Json.Num(String spelling) -> number(Double.parseDouble(spelling));
      case Json.Arr(List<Json> items) ->
          new Json.Arr(items.stream().map(NotebookEdit::asInJavaScript).toList());
      case Json.Obj(Map<String, Json> members) -> {
        Map<String, Json> ordered = new LinkedHashMap<>();
        members.keySet().stream()
            .sorted(Comparator.comparingInt(NotebookEdit::rank))
            .forEachOrdered(name -> ordered.put(name, asInJavaScript(value.get(name))));
        yield new Json.Obj(ordered);
      }
      default -> value;
    };
  }

  private static int rank(String name) {
    return ARRAY_INDEX.matcher(name).matches() ? Integer.parseInt(name) : Integer.MAX_VALUE;
  }

  private static Json number(double value) {
    if (Double.isInfinite(value)) {
      return new Json.Null();
    }
    BigDecimal shortest = BigDecimal.valueOf(value).stripTrailingZeros();
    boolean plain = Math.abs(value) >= 1e-6 && Math.abs(value) < 1e21;
    return new Json.Num(plain ? shortest.toPlainString() : shortest.toString().replace('E', 'e'));
  }
}

package dev.ironlint.json;

import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import tools.jackson.core.io.JsonStringEncoder;

/** Prints JSON in the layouts of JavaScript's {@code JSON.stringify}, with no final newline. */
public final class JsonWriter {
  private final StringBuilder out = new StringBuilder();
  private final String indent;

  private JsonWriter(String indent) {
    this.indent = indent;
  }

  public static String compact(Json value) {
    return indented(value, "");
  }

  public static String pretty(Json value) {
    return indented(value, "  ");
  }

  public static String indented(Json value, String indent) {
    JsonWriter writer = new JsonWriter(indent);
    writer.write(value, 0);
    return writer.out.toString();
  }

  private void write(Json value, int depth) {
    switch (value) {
      case Json.Obj(Map<String, Json> members) ->
          nest(
              '{',
              members.entrySet(),
              '}',
              depth,
              member -> {
                quote(member.getKey());
                out.append(indent.isEmpty() ? ":" : ": ");
                write(member.getValue(), depth + 1);
              });
      case Json.Arr(List<Json> items) -> nest('[', items, ']', depth, v -> write(v, depth + 1));
      case Json.Str(String text) -> quote(text);
      case Json.Num(String spelling) -> out.append(spelling);
      case Json.Bool(boolean bool) -> out.append(bool);
      case Json.Null() -> out.append("null");
    }
  }

  private <T> void nest(char open, Collection<T> parts, char close, int depth, Consumer<T> each) {
    out.append(open);
    String separator = "";
    for (T part : parts) {
      out.append(separator);
      breakLine(depth + 1);
      each.accept(part);
      separator = ",";
    }
    if (!parts.isEmpty()) {
      breakLine(depth);
    }
    out.append(close);
  }

  private void breakLine(int depth) {
    if (!indent.isEmpty()) {
      out.append('\n').repeat(indent, depth);
    }
  }

  private void quote(String text) {
    out.append('"');
    JsonStringEncoder.getInstance().quoteAsString(text, out);
    out.append('"');
  }
}

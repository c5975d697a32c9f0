package dev.ironlint.setup.settings;

import dev.ironlint.json.Json;
import dev.ironlint.json.JsonReader;
import dev.ironlint.json.JsonSyntaxException;
import dev.ironlint.json.JsonWriter;
import dev.ironlint.text.Bytes;
import dev.ironlint.text.Problem;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;

/**
 * A JSON file that is edited by splices, so that every other byte stays as its owner saved it. A
 * path is a list of member names and item indexes.
 */
public final class JsonText {
  static final String BYTE_ORDER_MARK = "\u00ef\u00bb\u00bf";

  /** One character for each byte. */
  private final String text;

  private final Json value;
  private final JsonSpan top;

  private JsonText(Bytes content) throws JsonSyntaxException {
    value = JsonReader.parseWithComments(content);
    text = content.latin1();
    top = JsonSpan.of(text);
  }

  /** Reads a settings file's content. A blank one counts as an empty object. */
  public static JsonText of(Path file, Bytes content) {
    if (content.latin1().indexOf(0) >= 0) {
      throw new Problem(file + " is not UTF-8. Save it as UTF-8 and try again.");
    }
    try {
      return new JsonText(content.textWithoutBom().isBlank() ? Bytes.of("{}\n") : content);
    } catch (JsonSyntaxException e) {
      throw new Problem(file + " is not JSON (" + e.getMessage() + "). Mend it and try again.", e);
    }
  }

  public Bytes bytes() {
    return Bytes.ofLatin1(text);
  }

  /** The value at a path, or JSON null if a member on the way is missing. */
  public Json at(Object... path) {
    Json found = value;
    for (Object key : path) {
      found = key instanceof Integer index ? found.items().get(index) : found.get(key.toString());
    }
    return found;
  }

  /** Whether the object or array at a path holds nothing at all, not even a comment. */
  public boolean isBare(Object... path) {
    JsonSpan container = span(path);
    return text.substring(container.open() + 1, container.end() - 1).isBlank();
  }

  /** Whether a comment stands before or after the document's value. */
  public boolean hasOuterComment() {
    return (text.substring(0, top.start()) + text.substring(top.end())).contains("/");
  }

  /** Adds a last member to the object at a path or, with the name "", a last item to an array. */
  public JsonText append(String name, Json added, Object... path) {
    JsonSpan container = span(path);
    int close = container.end() - 1;
    int at = spaceBefore(close);
    List<JsonSpan> siblings = container.children();
    boolean spread = hasBreak(container.open(), close) || (siblings.isEmpty() && isSpread());
    String outer = indentAt(container.start());
    String indent =
        !siblings.isEmpty() && hasBreak(container.open(), siblings.getFirst().start())
            ? indentAt(siblings.getLast().start())
            : outer + step();
    String label = name.isEmpty() ? "" : "\"" + name + (spread ? "\": " : "\":");
    String entry =
        spread ? newline() + indent + label + spread(added, indent) : label + compact(added);
    if (siblings.isEmpty()) {
      return splice(at, at, entry + (spread && !hasBreak(at, close) ? newline() + outer : ""));
    }
    JsonSpan last = siblings.getLast();
    return last.comma() >= 0
        ? splice(at, at, entry + ",")
        : splice(last.end(), at, "," + text.substring(last.end(), at) + entry);
  }

  public JsonText replace(Json replacement, Object... path) {
    JsonSpan old = span(path);
    String indent = indentAt(old.start());
    return splice(
        old.open(), old.end(), isSpread() ? spread(replacement, indent) : compact(replacement));
  }

  /** Takes out a member or an item with its comma: the reverse of {@link #append}. */
  public JsonText remove(Object... path) {
    JsonSpan old = span(path);
    JsonSpan container = span(Arrays.copyOf(path, path.length - 1));
    List<JsonSpan> siblings = container.children();
    int index = siblings.indexOf(old);
    int gap = index == 0 ? container.open() : siblings.get(index - 1).end();
    StringBuilder edited = new StringBuilder(text);
    if (old.comma() >= 0) {
      edited.deleteCharAt(old.comma());
    }
    // The line break before it may be what ends a comment.
    int from = spaceBefore(old.start());
    boolean endsLine = edited.charAt(old.end()) == '\r' || edited.charAt(old.end()) == '\n';
    boolean afterComment =
        text.lastIndexOf("//", from) >= Math.max(gap, text.lastIndexOf('\n', from - 1));
    edited.delete(afterComment && !endsLine ? old.start() : from, old.end());
    if (old.comma() < 0 && index > 0) {
      edited.deleteCharAt(siblings.get(index - 1).comma());
    }
    return reread(edited.toString());
  }

  private JsonSpan span(Object... path) {
    JsonSpan found = top;
    for (Object key : path) {
      found = found.child(key);
    }
    return found;
  }

  private JsonText splice(int from, int to, String inserted) {
    return reread(text.substring(0, from) + inserted + text.substring(to));
  }

  private static JsonText reread(String edited) {
    try {
      return new JsonText(Bytes.ofLatin1(edited));
    } catch (JsonSyntaxException e) {
      throw new IllegalStateException("an edit would have broken the file", e);
    }
  }

  private String spread(Json json, String indent) {
    return Bytes.of(JsonWriter.indented(json, step())).latin1().replace("\n", newline() + indent);
  }

  private static String compact(Json json) {
    return Bytes.of(JsonWriter.compact(json)).latin1();
  }

  private boolean isSpread() {
    return top.children().isEmpty() || hasBreak(top.open(), top.end());
  }

  private String newline() {
    return text.contains("\r\n") ? "\r\n" : "\n";
  }

  /** One level of the file's own indentation. */
  private String step() {
    String first = top.children().isEmpty() ? "" : indentAt(top.children().getFirst().start());
    return first.isEmpty() ? "  " : first;
  }

  private String indentAt(int position) {
    int start = text.lastIndexOf('\n', position) + 1;
    int end = start;
    while (text.charAt(end) == ' ' || text.charAt(end) == '\t') {
      end++;
    }
    return text.substring(start, end);
  }

  private int spaceBefore(int position) {
    int at = position;
    while (text.charAt(at - 1) <= ' ') {
      at--;
    }
    return at;
  }

  private boolean hasBreak(int from, int to) {
    return text.indexOf('\n', from, to) >= 0;
  }
}

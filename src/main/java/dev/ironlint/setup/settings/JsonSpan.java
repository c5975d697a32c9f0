package dev.ironlint.setup.settings;

import java.util.ArrayList;
import java.util.List;

/**
 * Where one JSON value lies in a text.
 *
 * @param name its member name as spelled between the quotes, or "" for an item or the document
 * @param start where the name starts, or else the value
 * @param open where the value starts
 * @param end just past the value
 * @param comma where the comma after it is, or -1
 */
record JsonSpan(String name, int start, int open, int end, int comma, List<JsonSpan> children) {
  /** Maps a text that is known to be JSON, with or without comments and trailing commas. */
  static JsonSpan of(String text) {
    int start = skip(text, text.startsWith(JsonText.BYTE_ORDER_MARK) ? 3 : 0);
    return value(text, "", start, start);
  }

  /** The child for a name or an index; of two with one name, the later, as parsers have it. */
  JsonSpan child(Object key) {
    return key instanceof Integer index
        ? children.get(index)
        : children.reversed().stream().filter(c -> c.name.equals(key)).findFirst().orElseThrow();
  }

  private static JsonSpan value(String text, String name, int start, int open) {
    char first = text.charAt(open);
    List<JsonSpan> children = new ArrayList<>();
    int end = open;
    if (first == '{' || first == '[') {
      end = skip(text, open + 1);
      while (text.charAt(end) != '}' && text.charAt(end) != ']') {
        JsonSpan child = first == '{' ? member(text, end) : value(text, "", end, end);
        children.add(child);
        end = skip(text, Math.max(child.end, child.comma + 1));
      }
      end++;
    } else if (first == '"') {
      end = pastString(text, open);
    } else {
      while (end < text.length() && ",]}/ \t\r\n".indexOf(text.charAt(end)) < 0) {
        end++;
      }
    }
    int next = skip(text, end);
    return new JsonSpan(name, start, open, end, text.startsWith(",", next) ? next : -1, children);
  }

  private static JsonSpan member(String text, int start) {
    int pastName = pastString(text, start);
    int open = skip(text, skip(text, pastName) + 1);
    return value(text, text.substring(start + 1, pastName - 1), start, open);
  }

  private static int pastString(String text, int quote) {
    int at = quote + 1;
    while (text.charAt(at) != '"') {
      at += text.charAt(at) == '\\' ? 2 : 1;
    }
    return at + 1;
  }

  /** Passes over white space and comments. */
  private static int skip(String text, int from) {
    int at = from;
    while (at < text.length()) {
      if (text.startsWith("/*", at)) {
        at = text.indexOf("*/", at + 2) + 2;
      } else if (text.startsWith("//", at)) {
        while (at < text.length() && text.charAt(at) != '\n' && text.charAt(at) != '\r') {
          at++;
        }
      } else if (text.charAt(at) <= ' ') {
        at++;
      } else {
        break;
      }
    }
    return at;
  }
}

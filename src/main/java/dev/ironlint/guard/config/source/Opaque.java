package dev.ironlint.guard.config.source;

import dev.ironlint.json.Json;
import dev.ironlint.json.JsonWriter;
import dev.ironlint.text.Bytes;

/**
 * Values that only running a config would reveal. Each is a term that spells out all it depends on,
 * so two with equal terms are equal. It travels as a marked string, which lets one reader serve a
 * JSON config and a module; spread into an object, it is a member under a marked key.
 */
public final class Opaque {
  private static final String MARK = "\0";
  private static final int MAX_TERM = 300;

  private Opaque() {}

  public static Json of(String term) {
    return new Json.Str(MARK + shortened(term));
  }

  public static boolean is(Json value) {
    return value instanceof Json.Str(String text) && isKey(text);
  }

  public static boolean isKey(String key) {
    return key.startsWith(MARK);
  }

  public static String key(Json opaque) {
    return MARK + term(opaque);
  }

  /** The term of an opaque value, or the JSON of any other. */
  public static String term(Json value) {
    return value instanceof Json.Str(String text) && isKey(text)
        ? text.substring(MARK.length())
        : JsonWriter.compact(value).replace("\\u0000", "");
  }

  /** Terms nest, and would double at every level if the long ones were not digested. */
  private static String shortened(String term) {
    return term.length() <= MAX_TERM
        ? term
        : term.substring(0, 40) + "…#" + Bytes.of(term).sha256().substring(0, 32);
  }
}

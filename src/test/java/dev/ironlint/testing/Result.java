package dev.ironlint.testing;

import dev.ironlint.json.Json;
import dev.ironlint.json.JsonReader;
import dev.ironlint.json.JsonSyntaxException;
import dev.ironlint.text.Bytes;

/** All that a caller sees of one run. */
public record Result(int status, String out, String err) {
  public String all() {
    return out + err;
  }

  public Json json() {
    try {
      return JsonReader.parse(Bytes.of(out));
    } catch (JsonSyntaxException e) {
      throw new AssertionError("stdout is not one JSON value: " + this, e);
    }
  }
}

package dev.ironlint.policy;

import dev.ironlint.json.Json;
import dev.ironlint.json.JsonWriter;
import dev.ironlint.text.Resources;
import java.util.Set;
import java.util.TreeSet;

/** The JSON Schema of a policy file, for editors. */
public final class PolicySchema {
  private PolicySchema() {}

  public static String text(Set<String> linters) {
    return Resources.read("dev/ironlint/policy/schema.json")
        .replace("\"LINTERS\"", JsonWriter.compact(Json.of(new TreeSet<>(linters))));
  }
}

package dev.ironlint.guard.config.source;

import dev.ironlint.json.Json;
import dev.ironlint.json.JsonReader;
import dev.ironlint.json.JsonSyntaxException;
import dev.ironlint.json.TomlAndYaml;
import dev.ironlint.text.Bytes;

/** Parses config files. What does not parse is a {@link BrokenConfig}. */
public final class Formats {
  private interface Parser {
    Json parse() throws JsonSyntaxException;
  }

  private Formats() {}

  /** Comments and trailing commas are allowed. */
  public static Json json(Bytes content) {
    return parsed(() -> JsonReader.parseWithComments(content));
  }

  public static Json jsonObject(Bytes content) {
    Json value = json(content);
    if (!(value instanceof Json.Obj)) {
      throw new BrokenConfig("it must hold one object");
    }
    return value;
  }

  /** For a linter that takes neither comments nor trailing commas. */
  public static void requirePlainJson(Bytes content) {
    parsed(() -> JsonReader.parse(Bytes.of(content.textWithoutBom())));
  }

  public static Json toml(Bytes content) {
    return parsed(() -> TomlAndYaml.toml(content.textWithoutBom()));
  }

  public static Json yaml(Bytes content) {
    return parsed(() -> TomlAndYaml.yaml(content.textWithoutBom()));
  }

  private static Json parsed(Parser parser) {
    try {
      return parser.parse();
    } catch (JsonSyntaxException e) {
      throw new BrokenConfig(String.valueOf(e.getMessage()));
    }
  }
}

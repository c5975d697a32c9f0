package dev.ironlint.guard.config.source;

import dev.ironlint.json.Json;
import dev.ironlint.json.JsonReader;
import dev.ironlint.json.JsonSyntaxException;
import dev.ironlint.json.TomlAndYaml;
import dev.ironlint.json.XmlElement;
import dev.ironlint.text.Bytes;
import java.util.regex.Pattern;

/** Parses config files. What does not parse is a {@link BrokenConfig}. */
public final class Formats {
  private static final Pattern OTHER_SPACE = Pattern.compile("[\\p{Zs}\\u200B\\uFEFF&&[^ ]]");

  private interface Parser {
    Json parse() throws JsonSyntaxException;
  }

  private Formats() {}

  /** JavaScript and Python take a no-break space, and its like, for a space. */
  public static String withPlainSpaces(Bytes content) {
    return OTHER_SPACE.matcher(content.textWithoutBom()).replaceAll(" ");
  }

  /** Comments, trailing commas and every kind of space are allowed, as TypeScript allows them. */
  public static Json json(Bytes content) {
    try {
      return parsed(() -> JsonReader.parseWithComments(content));
    } catch (BrokenConfig broken) {
      return parsed(() -> JsonReader.parseWithComments(Bytes.of(withPlainSpaces(content))));
    }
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
    parsed(() -> JsonReader.parse(Bytes.of(withPlainSpaces(content))));
  }

  public static Json toml(Bytes content) {
    return parsed(() -> TomlAndYaml.toml(content.textWithoutBom()));
  }

  public static Json yaml(Bytes content) {
    return parsed(() -> TomlAndYaml.yaml(content.textWithoutBom()));
  }

  public static XmlElement xml(Bytes content) {
    try {
      return XmlElement.parse(content.textWithoutBom());
    } catch (JsonSyntaxException e) {
      throw new BrokenConfig(String.valueOf(e.getMessage()));
    }
  }

  private static Json parsed(Parser parser) {
    try {
      return parser.parse();
    } catch (JsonSyntaxException e) {
      throw new BrokenConfig(String.valueOf(e.getMessage()));
    }
  }
}

package dev.ironlint.policy;

import dev.ironlint.text.Bytes;
import dev.ironlint.text.Problem;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** What a policy file says, apart from its comments, layout, quoting, anchors and order of keys. */
public final class Meaning {
  private Meaning() {}

  /**
   * A hash on which two valid policy files agree only if they load alike.
   *
   * @throws Problem if the content is not YAML
   */
  public static String of(Path file, Bytes content) {
    StringBuilder text = new StringBuilder();
    write(YamlTree.parse(file, content), text);
    return Bytes.of(text.toString()).sha256();
  }

  /** Whether an edit leaves a policy file's meaning alone, and so needs no approval. */
  public static boolean isKept(Path file, Bytes before, Bytes after) {
    try {
      return of(file, before).equals(of(file, after));
    } catch (Problem notYaml) {
      return false;
    }
  }

  private static void write(YamlNode node, StringBuilder text) {
    switch (node) {
      // Quotes round a flag or a number make a policy invalid, so only null depends on them.
      case YamlNode.Scalar scalar when scalar.isNull() -> text.append('~');
      case YamlNode.Scalar scalar -> write(scalar.text(), text);
      case YamlNode.Sequence(_, List<YamlNode> items) -> {
        // Where a key takes one value or a list, a list of one word says the same.
        boolean single =
            items.size() == 1
                && items.getFirst() instanceof YamlNode.Scalar only
                && !only.text().matches("(?i)true|false");
        text.append(single ? "" : "[");
        items.forEach(item -> write(item, text));
        text.append(single ? "" : "]");
      }
      case YamlNode.Mapping(_, Map<String, Field> fields) -> {
        text.append('{');
        new TreeMap<>(fields)
            .forEach(
                (key, field) -> {
                  write(key, text);
                  write(field.value(), text);
                });
        text.append('}');
      }
    }
  }

  private static void write(String word, StringBuilder text) {
    text.append(word.length()).append(':').append(word);
  }
}

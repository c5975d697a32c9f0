package dev.ironlint.linter.warm;

import dev.ironlint.json.Json;
import dev.ironlint.text.Bytes;
import java.nio.file.Path;
import java.util.List;

/** What a worker is asked: a type checker's arguments, or one file and its content. */
public record Question(List<String> arguments, String file, Bytes content) {
  public static Question aboutProject(List<String> arguments) {
    return new Question(arguments, "", Bytes.EMPTY);
  }

  public static Question about(Path file, Bytes content) {
    return new Question(List.of(), file.toString(), content);
  }

  String key() {
    return String.join("\0", arguments) + "\0" + file + "\0" + content.sha256();
  }

  Json toJson() {
    return Json.object("arguments", arguments, "file", file, "text", content.text());
  }
}

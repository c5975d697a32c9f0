package dev.ironlint.linter.output;

import dev.ironlint.json.Json;
import dev.ironlint.json.JsonReader;
import dev.ironlint.json.JsonSyntaxException;
import dev.ironlint.json.XmlElement;
import dev.ironlint.text.Bytes;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the documents in a program's output, among whatever else it printed. */
final class Embedded {
  private Embedded() {}

  /** Each JSON document that starts a line, and ends on it or with an unindented bracket. */
  static List<Json> json(String text) {
    List<Json> documents = new ArrayList<>();
    List<String> lines = text.lines().map(String::stripTrailing).toList();
    int open = -1;
    for (int i = 0; i < lines.size(); i++) {
      String line = lines.get(i);
      if (line.startsWith("{") || line.startsWith("[")) {
        Optional<Json> whole = parse(line);
        whole.ifPresent(documents::add);
        if (whole.isEmpty() && "{[,".indexOf(line.charAt(line.length() - 1)) >= 0) {
          open = i;
        }
      } else if (open >= 0 && (line.startsWith("}") || line.startsWith("]"))) {
        if (!line.endsWith(",") && !line.endsWith("{")) {
          parse(String.join("\n", lines.subList(open, i + 1))).ifPresent(documents::add);
          open = -1;
        }
      }
    }
    return documents.isEmpty() ? parse(text).stream().toList() : documents;
  }

  /** Each XML element of these names that is not within another. Empty if one does not parse. */
  static Optional<List<XmlElement>> xml(String text, String names) {
    List<XmlElement> documents = new ArrayList<>();
    Matcher start = Pattern.compile("<(" + names + ")[\\s>/]").matcher(text);
    for (int from = 0; start.find(from); ) {
      String closing = "</" + start.group(1) + ">";
      int end = text.indexOf(closing, start.start());
      int nested = text.indexOf("<" + start.group(1) + " ", start.end());
      boolean alone = end >= 0 && (nested < 0 || nested > end);
      from = end < 0 ? start.end() : end + closing.length();
      try {
        documents.add(
            XmlElement.parse(text.substring(start.start(), alone ? from : text.length())));
      } catch (JsonSyntaxException cutOff) {
        return Optional.empty();
      }
    }
    return documents.isEmpty() ? Optional.empty() : Optional.of(documents);
  }

  private static Optional<Json> parse(String document) {
    try {
      return Optional.of(JsonReader.parse(Bytes.of(document)))
          .filter(json -> json instanceof Json.Obj || json instanceof Json.Arr);
    } catch (JsonSyntaxException otherText) {
      return Optional.empty();
    }
  }
}

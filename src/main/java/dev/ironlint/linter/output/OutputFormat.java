package dev.ironlint.linter.output;

import dev.ironlint.json.Json;
import dev.ironlint.verdict.Finding;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;

/** A way in which programs print findings. */
public sealed interface OutputFormat
    permits RegexOutput, GithubOutput, JsonOutput, SarifOutput, CheckstyleOutput, JunitOutput {

  /**
   * The findings in what a program printed, which may hold other text too.
   *
   * @param files gives the file of a name as it was printed, or of "" if a finding names none
   * @return empty if the format is a document, and the text holds none
   */
  Optional<List<Finding>> read(String text, Function<String, Path> files);

  /** Whether each finding is a failing test, whose name is the rule and alone identifies it. */
  default boolean namesTests() {
    return false;
  }

  static OutputFormat named(String name) {
    return switch (name) {
      case "lines" -> RegexOutput.lines();
      case "sarif" -> new SarifOutput();
      case "checkstyle" -> new CheckstyleOutput();
      case "junit" -> new JunitOutput();
      case "github" -> new GithubOutput();
      default -> throw new IllegalArgumentException("not an output format: " + name);
    };
  }

  /** Each match is a finding, with the groups file, line, column, rule, message and severity. */
  static OutputFormat regex(Pattern pattern) {
    return new RegexOutput(pattern);
  }

  /** From the `output` of a tool's spec. */
  static OutputFormat of(Json output) {
    if (output.has("regex")) {
      return regex(Pattern.compile(output.string("regex"), Pattern.MULTILINE));
    }
    return output.has("json") ? new JsonOutput(output) : named(output.text().orElse("lines"));
  }
}

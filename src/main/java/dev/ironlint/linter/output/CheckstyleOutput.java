package dev.ironlint.linter.output;

import dev.ironlint.json.XmlElement;
import dev.ironlint.verdict.Finding;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;

/** Checkstyle's XML, which many other linters write too. */
record CheckstyleOutput() implements OutputFormat {
  /** Checkstyle names a rule by its class, and its manual by the class's name less "Check". */
  private static final Pattern CLASS_NAME = Pattern.compile("com\\.puppycrawl\\..*\\.(\\w+)Check");

  @Override
  public Optional<List<Finding>> read(String text, Function<String, Path> files) {
    return Embedded.xml(text, "checkstyle")
        .map(
            reports ->
                reports.stream()
                    .flatMap(report -> report.at("file"))
                    .flatMap(file -> file.at("error").map(it -> printed(file, it).finding(files)))
                    .toList());
  }

  private static PrintedFinding printed(XmlElement file, XmlElement error) {
    return new PrintedFinding(
        file.attribute("name"),
        error.attribute("line"),
        error.attribute("column"),
        CLASS_NAME.matcher(error.attribute("source")).replaceFirst("$1"),
        error.attribute("message"),
        error.attribute("severity"));
  }
}

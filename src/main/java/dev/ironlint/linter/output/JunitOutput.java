package dev.ironlint.linter.output;

import dev.ironlint.json.XmlElement;
import dev.ironlint.verdict.Finding;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** JUnit's XML. Each test that fails or has an error is a finding, whose rule is its name. */
record JunitOutput() implements OutputFormat {
  private static final int MAX_MESSAGE_LINES = 20;

  @Override
  public Optional<List<Finding>> read(String text, Function<String, Path> files) {
    return Embedded.xml(text, "testsuites|testsuite")
        .map(
            reports ->
                reports.stream()
                    .flatMap(report -> failures(report, "", ""))
                    .map(failure -> failure.finding(files))
                    .distinct()
                    .toList());
  }

  @Override
  public boolean namesTests() {
    return true;
  }

  private static Stream<PrintedFinding> failures(XmlElement element, String suite, String file) {
    String ownFile = element.attributes().getOrDefault("file", file);
    if (!element.name().equals("testcase")) {
      String name = element.name().equals("testsuite") ? element.attribute("name") : "";
      return element.children().stream().flatMap(child -> failures(child, name, ownFile));
    }
    // Node's runner gives every test the class "test", and names its suite only around it.
    String owner = element.attribute("classname");
    String group = owner.isEmpty() || owner.equals("test") ? suite : owner;
    String name = (group.isEmpty() ? "" : group + " > ") + element.attribute("name");
    return Stream.concat(element.at("failure"), element.at("error"))
        .limit(1)
        .map(failure -> new PrintedFinding(ownFile, "", "", name, message(failure), ""));
  }

  private static String message(XmlElement failure) {
    String summary = failure.attribute("message").strip();
    String whole =
        failure.text().contains(summary) ? failure.text() : summary + "\n" + failure.text();
    return whole.lines().limit(MAX_MESSAGE_LINES).collect(Collectors.joining("\n"));
  }
}

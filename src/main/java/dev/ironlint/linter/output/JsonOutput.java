package dev.ironlint.linter.output;

import dev.ironlint.json.Json;
import dev.ironlint.verdict.Finding;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Findings in JSON, or in a series of JSON documents.
 *
 * @param layout `json` is the path to the findings, through lists too, with `*` for every member.
 *     `file`, `line`, `column`, `rule`, `message` and `severity` are each a path, or a text with
 *     {paths} in it, from a finding or else from what encloses it. `where` maps paths to the
 *     patterns that they must match, and `from_zero` says how lines are counted.
 */
record JsonOutput(Json layout) implements OutputFormat {
  private static final Pattern SLOT = Pattern.compile("\\{([^}]++)}");

  @Override
  public Optional<List<Finding>> read(String text, Function<String, Path> files) {
    List<Json> documents = Embedded.json(text);
    int offset = layout.get("from_zero").isTrue() ? 1 : 0;
    List<Finding> findings =
        documents.stream()
            .flatMap(document -> reach(document, steps(layout.string("json")), List.of()))
            .filter(this::isWanted)
            .map(
                scopes ->
                    new PrintedFinding(
                            part("file", scopes),
                            part("line", scopes),
                            part("column", scopes),
                            part("rule", scopes),
                            part("message", scopes),
                            part("severity", scopes))
                        .finding(files, offset))
            .toList();
    return documents.isEmpty() ? Optional.empty() : Optional.of(findings);
  }

  /** Each object that the steps lead to, followed by those that enclose it. */
  private static Stream<List<Json>> reach(Json value, List<String> steps, List<Json> enclosing) {
    if (!(value instanceof Json.Obj)) {
      return value.items().stream().flatMap(item -> reach(item, steps, enclosing));
    }
    List<Json> scopes = Stream.concat(Stream.of(value), enclosing.stream()).toList();
    if (steps.isEmpty()) {
      return Stream.of(scopes);
    }
    Stream<Json> next =
        steps.getFirst().equals("*")
            ? value.members().values().stream()
            : Stream.of(value.get(steps.getFirst()));
    return next.flatMap(member -> reach(member, steps.subList(1, steps.size()), scopes));
  }

  private boolean isWanted(List<Json> scopes) {
    return layout.get("where").members().entrySet().stream()
        .allMatch(it -> lookUp(it.getKey(), scopes).matches(scalar(it.getValue())));
  }

  private String part(String name, List<Json> scopes) {
    String template = layout.string(name);
    return template.contains("{")
        ? SLOT.matcher(template)
            .replaceAll(slot -> Matcher.quoteReplacement(lookUp(slot.group(1), scopes)))
        : lookUp(template, scopes);
  }

  private static String lookUp(String path, List<Json> scopes) {
    for (Json scope : scopes) {
      Json value = scope;
      for (String step : steps(path)) {
        value = (value.items().isEmpty() ? value : value.items().getFirst()).get(step);
      }
      if (!scalar(value).isEmpty()) {
        return scalar(value);
      }
    }
    return "";
  }

  private static String scalar(Json value) {
    return switch (value) {
      case Json.Str(String text) -> text;
      case Json.Num(String spelling) -> spelling;
      case Json.Bool(boolean bool) -> String.valueOf(bool);
      case Json.Arr(List<Json> items) when !items.isEmpty() -> scalar(items.getFirst());
      default -> "";
    };
  }

  private static List<String> steps(String path) {
    return path.isEmpty() ? List.of() : List.of(path.split("\\."));
  }
}

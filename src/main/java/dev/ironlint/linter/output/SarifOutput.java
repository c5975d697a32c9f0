package dev.ironlint.linter.output;

import dev.ironlint.json.Json;
import dev.ironlint.verdict.Finding;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** SARIF 2.1. A result that is suppressed, or whose kind says that it passed, is no finding. */
record SarifOutput() implements OutputFormat {
  @Override
  public Optional<List<Finding>> read(String text, Function<String, Path> files) {
    List<Json> logs = Embedded.json(text).stream().filter(log -> log.has("runs")).toList();
    List<Finding> findings =
        logs.stream()
            .flatMap(log -> log.get("runs").items().stream())
            .flatMap(
                run ->
                    run.get("results").items().stream()
                        .filter(result -> result.get("suppressions").items().isEmpty())
                        .filter(result -> result.get("kind").text().orElse("fail").equals("fail"))
                        .map(result -> printed(run, result).finding(files)))
            .toList();
    return logs.isEmpty() ? Optional.empty() : Optional.of(findings);
  }

  private static PrintedFinding printed(Json run, Json result) {
    Json place =
        result.get("locations").items().stream().findFirst().orElse(result).get("physicalLocation");
    Json artifact = place.get("artifactLocation");
    String base =
        decoded(run.get("originalUriBaseIds").get(artifact.string("uriBaseId")).string("uri"));
    String name = decoded(artifact.string("uri"));
    return new PrintedFinding(
        name.startsWith("/") ? name : base + name,
        String.valueOf(place.get("region").get("startLine").whole(0)),
        String.valueOf(place.get("region").get("startColumn").whole(0)),
        result.get("ruleId").text().orElse(result.get("rule").string("id")),
        result.get("message").string("text"),
        result.string("level"));
  }

  /** Some programs write a plain path where a URI belongs. */
  private static String decoded(String uri) {
    try {
      URI parsed = new URI(uri);
      return parsed.getPath() == null || parsed.getFragment() != null || parsed.getQuery() != null
          ? uri
          : parsed.getPath();
    } catch (URISyntaxException plainPath) {
      return uri.replaceFirst("^file:(//)?", "");
    }
  }
}

package dev.ironlint.linter.spec;

import dev.ironlint.json.Json;
import java.util.List;
import java.util.stream.Stream;

/** The other files that a tsconfig names, for both the compiler's runner and the config guard. */
public final class TsconfigLinks {
  public static final String USUAL_NAME = "tsconfig.json";

  private TsconfigLinks() {}

  /** The configs of the referenced projects, relative to this one's directory. */
  public static Stream<String> references(Json config) {
    return config.get("references").items().stream()
        .map(reference -> reference.string("path"))
        .map(
            path ->
                path.endsWith(".json") ? path : (path.isEmpty() ? "." : path) + "/" + USUAL_NAME);
  }

  /** What `extends` names, in the order in which the compiler applies it. */
  public static List<String> bases(Json config) {
    Json value = config.get("extends");
    return Stream.concat(Stream.of(value), value.items().stream())
        .flatMap(it -> it.text().stream())
        .toList();
  }

  /** Whether a base is a path, and not a package's name. */
  public static boolean isPath(String base) {
    return base.startsWith("./") || base.startsWith("../") || base.startsWith("/");
  }

  /** The files that the compiler tries for a base at some place, in order. */
  public static Stream<String> candidates(String place) {
    return Stream.of(
        place, place + ".json", place.isEmpty() ? USUAL_NAME : place + "/" + USUAL_NAME);
  }
}

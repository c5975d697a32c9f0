package dev.ironlint.linter.spec;

import dev.ironlint.json.Json;
import dev.ironlint.json.JsonReader;
import dev.ironlint.json.JsonSyntaxException;
import dev.ironlint.json.JsonWriter;
import dev.ironlint.json.TomlAndYaml;
import dev.ironlint.text.Bytes;
import dev.ironlint.text.Resources;
import java.io.IOException;
import java.net.JarURLConnection;
import java.net.URISyntaxException;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * The few facts of every spec that an ordinary edit needs, so that a hook parses only the specs
 * that it uses. Packaging stores them in the jar. Without that file they come from the specs.
 */
public final class SpecIndex {
  private static final String DIRECTORY = "dev/ironlint/tools/";
  private static final String STORED = "dev/ironlint/tools.json";
  private static final String EXTENSION = ".yml";

  private SpecIndex() {}

  /** Writes the index below the given directory, under the path that it has in the jar. */
  public static void main(String[] arguments) throws IOException {
    Path file = Path.of(arguments[0], STORED);
    Files.createDirectories(file.getParent());
    Files.writeString(file, JsonWriter.compact(build()));
  }

  static Json load() {
    return SpecIndex.class.getResource("/" + STORED) == null
        ? build()
        : JsonReader.settingsOrEmpty(Optional.of(Bytes.of(Resources.read(STORED))));
  }

  /** A spec's file holds two documents: the spec, and then its examples. */
  public static Json document(String name, int number) {
    return yaml(DIRECTORY + name + EXTENSION, number);
  }

  static Json yaml(String resource, int number) {
    try {
      String[] documents = Resources.read(resource).split("(?m)^---\\R");
      return number < documents.length ? TomlAndYaml.yaml(documents[number]) : new Json.Null();
    } catch (JsonSyntaxException e) {
      throw new IllegalStateException(resource + ": " + e.getMessage(), e);
    }
  }

  private static Json build() {
    Map<String, Json> entries = new TreeMap<>();
    for (String file : fileNames()) {
      String name = file.substring(0, file.length() - EXTENSION.length());
      Json spec = document(name, 0);
      entries.put(
          name,
          Json.object(
              "built_in", spec.get("built_in").isTrue(),
              "config_reader", spec.get("config_reader").isTrue(),
              "script", spec.has("script"),
              "configs", new SpecFields(spec).each("configs", entry -> ConfigName.of(entry).name()),
              "markers", new SpecFields(spec.get("suppressions")).words("markers")));
    }
    return new Json.Obj(entries);
  }

  private static List<String> fileNames() {
    URL directory = Objects.requireNonNull(SpecIndex.class.getResource("/" + DIRECTORY));
    try {
      Stream<String> names =
          directory.openConnection() instanceof JarURLConnection jar
              ? jar.getJarFile().stream()
                  .map(entry -> entry.getName())
                  .filter(name -> name.startsWith(DIRECTORY))
                  .map(name -> name.substring(DIRECTORY.length()))
              : Stream.of(Objects.requireNonNull(Path.of(directory.toURI()).toFile().list()));
      return names.filter(name -> name.endsWith(EXTENSION)).toList();
    } catch (IOException | URISyntaxException e) {
      throw new IllegalStateException("cannot list " + directory, e);
    }
  }
}

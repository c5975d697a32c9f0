package dev.ironlint.setup.commit;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.ironlint.guard.self.switches.Documents;
import dev.ironlint.json.Json;
import dev.ironlint.json.JsonSyntaxException;
import dev.ironlint.os.Disk;
import dev.ironlint.os.Invocation;
import dev.ironlint.os.RealPaths;
import dev.ironlint.setup.Installable;
import dev.ironlint.setup.Work;
import dev.ironlint.setup.settings.MarkedLines;
import dev.ironlint.setup.settings.Unshared;
import dev.ironlint.text.Bytes;
import dev.ironlint.text.Problem;
import java.io.ByteArrayInputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.snakeyaml.engine.v2.api.Load;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;

/**
 * IronLint's command in lefthook's personal config, which lefthook merges into the team's.
 *
 * @param shared whether it goes into the team's config instead
 */
record LefthookConfig(Path top, boolean shared, Invocation invocation) implements Installable {
  private static final List<String> PREFIXES = List.of("lefthook", ".lefthook", ".config/lefthook");
  private static final List<String> FORMATS = List.of(".yml", ".yaml", ".json", ".jsonc", ".toml");
  private static final Pattern CALLS_US =
      Pattern.compile("(?m)^(?![ \t]*//)[^#\n]*\\bironlint check --staged[\"', \t}\\]]*$");

  boolean isUsed() {
    return existing("").or(() -> existing("-local")).isPresent();
  }

  /** The config that has the command. One that the person added counts too, in either config. */
  Optional<Path> wiredIn() {
    return configs().reversed().stream()
        .filter(file -> CALLS_US.matcher(MarkedLines.read(file)).find())
        .findFirst();
  }

  /** Why lefthook would run the command at no commit. */
  Optional<String> whySkipped() {
    List<Json> documents = new ArrayList<>();
    for (Path file : configs()) {
      try {
        documents.add(Documents.byExtension(file, Disk.read(file).orElse(Bytes.EMPTY)));
      } catch (JsonSyntaxException e) {
        return Optional.of(file + " does not parse (" + e.getMessage() + ")");
      }
    }
    return new LefthookJobs(documents).runIronLint()
        ? Optional.empty()
        : Optional.of(
            "it is not under `pre-commit`, or `skip`, `only` or `exclude_tags` turns it off");
  }

  private List<Path> configs() {
    return Stream.of(existing(""), existing("-local")).flatMap(Optional::stream).toList();
  }

  @Override
  public Path file() {
    String suffix = shared ? "" : "-local";
    return existing(suffix).orElse(top.resolve("lefthook" + suffix + ".yml"));
  }

  @Override
  public Work install() {
    Path file = file();
    String text = MarkedLines.read(file);
    if (shared ? CALLS_US.matcher(text).find() : wiredIn().isPresent()) {
      return Work.PRESENT;
    }
    String joined =
        LefthookEntry.addTo(text, (shared ? GitHook.STAND_IN + "; " : "") + GitHook.COMMAND);
    if (!RealPaths.name(file).matches(".*\\.ya?ml") || !isYaml(joined)) {
      throw new Problem(
          "cannot add to "
              + file
              + ", as it is not valid YAML in block style, with LF or CRLF line ends."
              + " Give its pre-commit hook the command: ironlint check --staged");
    }
    return Work.writing(
        false,
        () -> {
          MarkedLines.write(file, joined);
          if (!shared) {
            Unshared.hide(file, invocation);
          }
        });
  }

  @Override
  public Work uninstall() {
    Path file = file();
    String text = MarkedLines.read(file);
    if (!MarkedLines.areIn(text)) {
      return Work.ABSENT;
    }
    String rest = LefthookEntry.removeFrom(text);
    return Work.removing(
        () -> {
          if (rest.isEmpty()) {
            Disk.deleteTree(file);
          } else {
            MarkedLines.write(file, rest);
          }
          Unshared.reveal(file, invocation);
        });
  }

  /** A layout that the splice does not know ends in a duplicate key, which does not load. */
  private static boolean isYaml(String text) {
    try {
      var bytes = new ByteArrayInputStream(text.getBytes(ISO_8859_1));
      return new Load(LoadSettings.builder().build()).loadFromInputStream(bytes) instanceof Map;
    } catch (YamlEngineException e) {
      return false;
    }
  }

  private Optional<Path> existing(String suffix) {
    return FORMATS.stream()
        .flatMap(format -> PREFIXES.stream().map(name -> top.resolve(name + suffix + format)))
        .filter(Files::exists)
        .findFirst();
  }
}

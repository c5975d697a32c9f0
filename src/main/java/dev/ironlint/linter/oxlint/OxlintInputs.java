package dev.ironlint.linter.oxlint;

import dev.ironlint.git.FileWalk;
import dev.ironlint.json.Json;
import dev.ironlint.linter.run.Jsonc;
import dev.ironlint.linter.run.LinterRun;
import dev.ironlint.linter.spec.OxlintLinks;
import dev.ironlint.os.Disk;
import dev.ironlint.os.RealPaths;
import dev.ironlint.text.Bytes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The files that decide what oxlint does under one config, as they were when it was first used.
 * Content is compared, since a time stamp misses an edit within the same clock tick.
 */
final class OxlintInputs {
  static final String SUPPRESSIONS = "oxlint-suppressions.json";
  static final String IGNORE_FILE = ".eslintignore";

  private static final Pattern NAME = Pattern.compile("[@\\w./][^\"'`*:?<>|\\\\\\p{Cntrl}]*");
  private static final Pattern STRING = Pattern.compile("[\"'`](" + NAME + ")(?=[\"'`])");
  private static final Pattern MODULE = Pattern.compile("(?s).*\\.[cm]?[jt]s");
  private static final Pattern CYCLE_RULES = Pattern.compile("no-cycle|restriction");
  private static final Pattern IMPORT_PLUGIN = Pattern.compile("[\"'`]import(-x)?[\"'`]");
  private static final int MAX_FILES = 300;

  private final Map<Path, Optional<Bytes>> contents = new LinkedHashMap<>();
  private final Path binary;
  private final String binaryStamp;
  private boolean mentionsCycles;
  private boolean mentionsImports;
  private boolean mentionsPlugins;

  OxlintInputs(LinterRun run) {
    binary = run.binary();
    binaryStamp = stamp(binary);
    run.config().ifPresent(config -> follow(config, run));
    Oxlint.DISCOVERED.forEach(config -> remember(run.directory().resolve(config.name())));
    Stream.of(SUPPRESSIONS, IGNORE_FILE, ".gitignore")
        .map(run.directory()::resolve)
        .forEach(this::remember);
    remember(RealPaths.parent(binary).resolveSibling("oxlint").resolve("package.json"));
  }

  /** False for a config that loads too many files to compare them at each call. */
  boolean areAllKnown() {
    return contents.size() < MAX_FILES;
  }

  boolean areUnchanged() {
    return areAllKnown()
        && binaryStamp.equals(stamp(binary))
        && contents.entrySet().stream().allMatch(it -> read(it.getKey()).equals(it.getValue()));
  }

  /** Whether a rule may be on that follows imports back to the file. */
  boolean followsImports() {
    return mentionsCycles && mentionsImports;
  }

  /** Whether findings depend on nothing but these inputs and a file's own name and content. */
  boolean judgesFilesAlone() {
    return !mentionsImports && !mentionsPlugins;
  }

  private void follow(Path file, LinterRun run) {
    if (contents.containsKey(file) || !areAllKnown()) {
      return;
    }
    String text = remember(file).orElse(Bytes.EMPTY).text();
    mentionsCycles |= CYCLE_RULES.matcher(text).find();
    mentionsImports |= IMPORT_PLUGIN.matcher(text).find();
    mentionsPlugins |= text.contains("jsPlugins");
    // Any relative path in a module may be loaded, but JSON has just two keys for that.
    boolean module = MODULE.matcher(file.toString()).matches();
    for (String name : module ? stringsIn(text) : loadedBy(Jsonc.read(file))) {
      if (!module || name.startsWith(".") || name.endsWith(".json")) {
        Stream.of("", ".js", "/index.js")
            .map(ending -> file.resolveSibling(name + ending).normalize())
            .filter(named -> named.toFile().isFile())
            .forEach(named -> follow(named, run));
      }
      if (!name.startsWith(".") && !name.startsWith("/")) {
        followPackage(name, run);
      }
    }
  }

  private static List<String> stringsIn(String module) {
    return STRING.matcher(module).results().map(string -> string.group(1)).toList();
  }

  private static List<String> loadedBy(Json config) {
    return Stream.concat(
            OxlintLinks.bases(config).stream().flatMap(base -> base.text().stream()),
            OxlintLinks.plugins(config).stream())
        .filter(name -> NAME.matcher(name).matches())
        .toList();
  }

  /** An installed package changes with its manifest, but one of the workspace with any file. */
  private void followPackage(String specifier, LinterRun run) {
    int end = specifier.indexOf('/', specifier.startsWith("@") ? specifier.indexOf('/') + 1 : 0);
    String name = end < 0 ? specifier : specifier.substring(0, end);
    for (Path directory : run.upwards()) {
      Path installed = directory.resolve("node_modules").resolve(name);
      Path manifest = installed.resolve("package.json");
      if (manifest.toFile().isFile() && !contents.containsKey(manifest)) {
        remember(manifest);
        Path real = RealPaths.of(installed);
        if (!real.toString().contains("node_modules")) {
          FileWalk.withAttributes(real).keySet().stream()
              .filter(source -> MODULE.matcher(source).matches() || source.contains(".json"))
              .forEach(source -> follow(real.resolve(source), run));
        }
      }
    }
  }

  private Optional<Bytes> remember(Path file) {
    return contents.computeIfAbsent(file, OxlintInputs::read);
  }

  private static Optional<Bytes> read(Path file) {
    return file.toFile().exists() ? Disk.read(file) : Optional.empty();
  }

  private static String stamp(Path file) {
    try {
      BasicFileAttributes attributes = Files.readAttributes(file, BasicFileAttributes.class);
      return attributes.fileKey() + " " + attributes.size() + " " + attributes.lastModifiedTime();
    } catch (IOException gone) {
      return "";
    }
  }
}

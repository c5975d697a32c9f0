package dev.ironlint.linter;

import dev.ironlint.git.FileWalk;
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
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The files that decide what oxlint does under one config, as they were when it was first used.
 * Content is compared, since a time stamp misses an edit within the same clock tick.
 */
final class OxlintInputs {
  static final String SUPPRESSIONS = "oxlint-suppressions.json";
  static final String IGNORE_FILE = ".eslintignore";

  private static final Pattern STRING = Pattern.compile("[\"'`]([@\\w.][^\"'`*\\s:]*)(?=[\"'`])");
  private static final Pattern LOADABLE = Pattern.compile(".*\\.([cm]?[jt]s|jsonc?)");
  private static final Pattern CYCLE_RULES = Pattern.compile("no-cycle|restriction");
  private static final int MAX_FILES = 300;

  private final Map<Path, Optional<Bytes>> contents = new LinkedHashMap<>();
  private final Path binary;
  private final String binaryStamp;
  private boolean mentionsCycles;
  private boolean mentionsImports;

  OxlintInputs(Run run) {
    binary = run.binary();
    binaryStamp = stamp(binary);
    run.config().ifPresent(config -> follow(config, run));
    Oxlint.DISCOVERED.forEach(config -> remember(run.directory().resolve(config.name())));
    Stream.of(SUPPRESSIONS, IGNORE_FILE, ".gitignore")
        .map(run.directory()::resolve)
        .forEach(this::remember);
    remember(RealPaths.parent(binary).resolveSibling("oxlint").resolve("package.json"));
  }

  boolean areUnchanged() {
    return contents.size() < MAX_FILES
        && binaryStamp.equals(stamp(binary))
        && contents.entrySet().stream().allMatch(it -> read(it.getKey()).equals(it.getValue()));
  }

  /** Whether a rule may be on that follows imports back to the file. */
  boolean followsImports() {
    return mentionsCycles && mentionsImports;
  }

  /** Any string in a config may name a file that it extends, imports or loads as a plugin. */
  private void follow(Path file, Run run) {
    if (contents.containsKey(file) || contents.size() >= MAX_FILES) {
      return;
    }
    String text = remember(file).orElse(Bytes.EMPTY).text();
    mentionsCycles |= CYCLE_RULES.matcher(text).find();
    for (Matcher string = STRING.matcher(text); string.find(); ) {
      String name = string.group(1);
      mentionsImports |= name.equals("import");
      for (String ending : List.of("", ".js", "/index.js")) {
        Path named = file.resolveSibling(name + ending).normalize();
        if (LOADABLE.matcher(name + ending).matches() && named.toFile().isFile()) {
          follow(named, run);
        }
      }
      if (!name.startsWith(".")) {
        followPackage(name, run);
      }
    }
  }

  /** An installed package changes with its manifest, but one of the workspace with any file. */
  private void followPackage(String specifier, Run run) {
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
              .filter(LOADABLE.asMatchPredicate())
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

package dev.ironlint.setup.starter;

import dev.ironlint.git.ProjectFiles;
import dev.ironlint.linter.ToolsInUse;
import dev.ironlint.os.Disk;
import dev.ironlint.os.Invocation;
import dev.ironlint.text.Printable;
import java.io.File;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** A build may refuse any file that lacks the project's licence header, as Apache RAT does. */
final class LicenceHeader {
  private static final Pattern LICENCE = Pattern.compile("(?i)licen[cs]e|copyright");
  private static final int MAX_FILES = 50;
  private static final int MAX_FILE_BYTES = 1 << 20;

  private LicenceHeader() {}

  /** The commonest one, as comment lines, if most of the project's YAML files open with one. */
  static Optional<String> of(Path root, Invocation invocation) {
    List<String> comments =
        ProjectFiles.tracked(root, invocation).stream()
            .filter(name -> name.endsWith(".yml") || name.endsWith(".yaml"))
            .filter(ToolsInUse::isOwnCode)
            .limit(MAX_FILES)
            .map(name -> root.resolve(name).toFile())
            .filter(file -> file.canRead() && file.length() <= MAX_FILE_BYTES)
            .map(File::toPath)
            .flatMap(file -> Disk.read(file).stream())
            .map(content -> firstComment(content.textWithoutBom()))
            .toList();
    List<String> headers = comments.stream().filter(LICENCE.asPredicate()).toList();
    return 2 * headers.size() > comments.size()
        ? headers.stream().max(Comparator.comparingInt(it -> Collections.frequency(headers, it)))
        : Optional.empty();
  }

  /** YAML knows further line breaks, after which a comment's rest would be policy. */
  private static String firstComment(String yaml) {
    return yaml.lines()
        .dropWhile(line -> line.isBlank() || line.equals("---"))
        .takeWhile(line -> line.startsWith("#"))
        .map(line -> Printable.block(line) + "\n")
        .collect(Collectors.joining());
  }
}

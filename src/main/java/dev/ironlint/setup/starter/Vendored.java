package dev.ironlint.setup.starter;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A directory that a package manager fills with other people's code, which must stay as it is. */
record Vendored(String glob, List<String> files) {
  /** The marks that Go and Cargo leave. The name of a directory alone proves nothing. */
  private static final List<Pattern> MARKS =
      List.of(
          Pattern.compile("((?:[\\w./-]+/)?vendor/)modules\\.txt"),
          Pattern.compile("([\\w./-]+/)[^/]+/\\.cargo-checksum\\.json"));

  static List<Vendored> among(List<String> files) {
    return files.stream()
        .flatMap(file -> MARKS.stream().map(mark -> mark.matcher(file)))
        .filter(Matcher::matches)
        .map(mark -> mark.group(1))
        .distinct()
        .map(
            directory ->
                new Vendored(
                    directory + "**",
                    files.stream().filter(file -> file.startsWith(directory)).toList()))
        .toList();
  }
}

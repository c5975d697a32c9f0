package dev.ironlint.guard.config;

import static dev.ironlint.guard.config.model.PathPattern.EXAMPLE;

import dev.ironlint.guard.config.source.ProjectPaths;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Makes up paths, so that settings for files that do not exist yet are compared too. */
final class Probes {
  private static final int MAX_COMBINATIONS = 2000;

  private Probes() {}

  /**
   * Paths in a config's directory and under its patterns. Each directory that a pattern names is
   * combined with each kind of file that one names, since two sections may only meet there.
   */
  static Set<String> of(String directory, Set<String> samples, List<String> extensions) {
    Set<String> probes = new LinkedHashSet<>();
    Set<String> directories = new LinkedHashSet<>(List.of(directory));
    Set<String> names = new LinkedHashSet<>(List.of(EXAMPLE + "." + extensions.getFirst()));
    probes.add(ProjectPaths.join(directory, EXAMPLE + "." + extensions.getFirst()));
    for (String sample : samples) {
      String extension = ProjectPaths.extension(sample);
      boolean typed = extensions.contains(extension);
      String probe =
          typed
              ? sample
              : extension.equals(EXAMPLE)
                  ? sample.substring(0, sample.length() - EXAMPLE.length()) + extensions.getFirst()
                  : sample + "." + extensions.getFirst();
      if (ProjectPaths.isBelow(probe, directory) && (typed || sample.endsWith(EXAMPLE))) {
        probes.add(probe);
        directories.add(ProjectPaths.directory(probe));
        if (ProjectPaths.last(probe).contains(EXAMPLE)) {
          names.add(ProjectPaths.last(probe));
        }
      }
    }
    directories.stream()
        .flatMap(one -> names.stream().map(name -> ProjectPaths.join(one, name)))
        .limit(MAX_COMBINATIONS)
        .forEach(probes::add);
    return probes;
  }
}

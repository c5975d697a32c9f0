package dev.ironlint.linter.kind;

import dev.ironlint.change.ChangedFile;
import dev.ironlint.os.RealPaths;
import dev.ironlint.text.Bytes;
import dev.ironlint.verdict.Finding;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The files that a change moved, and what that does to the wording of findings. */
final class RenamedPaths {
  private final Map<Path, Path> origins = new HashMap<>();

  /** The part of a path that changed, as messages spell it, and what it became. */
  private final Map<String, String> names = new HashMap<>();

  RenamedPaths(List<ChangedFile> subjects) {
    for (ChangedFile subject : subjects) {
      Path origin = subject.movedFrom();
      if (origin != null) {
        origins.put(subject.path(), origin);
        noteNames(segments(origin), segments(subject.path()));
      }
    }
  }

  /** The baselines under the names that their files had then. An empty one stands for no file. */
  Map<Path, Bytes> undone(Map<Path, Bytes> baselines) {
    Map<Path, Bytes> then = new HashMap<>(baselines);
    origins.keySet().forEach(file -> then.put(file, Bytes.EMPTY));
    origins.forEach((file, origin) -> then.put(origin, baselines.getOrDefault(file, Bytes.EMPTY)));
    return then;
  }

  /** Where a file was before the change. */
  Path origin(Path file) {
    return origins.getOrDefault(file, file);
  }

  /** Old findings as they read now, if their messages name a module that has moved. */
  List<Finding> reworded(List<Finding> old, List<Finding> now) {
    Set<String> current = now.stream().map(Finding::message).collect(Collectors.toSet());
    return old.stream()
        .map(it -> current.contains(it.message()) ? it : reworded(it, current))
        .toList();
  }

  /** A test's old name as it reads now, if it starts with or holds that of a moved file. */
  String reworded(String old, Set<String> current) {
    return Stream.concat(
            Stream.of(old),
            names.entrySet().stream()
                .map(
                    name ->
                        (name.getKey().charAt(0) + old)
                            .replace(name.getKey(), name.getValue())
                            .substring(1)))
        .filter(current::contains)
        .findFirst()
        .orElse(old);
  }

  private Finding reworded(Finding old, Set<String> current) {
    return names.entrySet().stream()
        .map(name -> old.message().replace(name.getKey(), name.getValue()))
        .filter(current::contains)
        .findFirst()
        .map(text -> old.withMessage(text).failing())
        .orElse(old);
  }

  private void noteNames(List<String> from, List<String> to) {
    while (from.size() > 1 && to.size() > 1 && from.getFirst().equals(to.getFirst())) {
      from.removeFirst();
      to.removeFirst();
    }
    while (from.size() > 1 && to.size() > 1 && from.getLast().equals(to.getLast())) {
      from.removeLast();
      to.removeLast();
    }
    for (String separator : List.of(".", "/")) {
      names.put(separator + String.join(separator, from), separator + String.join(separator, to));
    }
    names.put('"' + String.join(".", from), '"' + String.join(".", to));
  }

  private static List<String> segments(Path file) {
    List<String> segments = new ArrayList<>();
    RealPaths.parent(file).forEach(name -> segments.add(name.toString()));
    segments.add(RealPaths.name(file).replaceFirst("\\.[^.]*$", ""));
    return segments;
  }
}

package dev.ironlint.linter.warm;

import dev.ironlint.json.Json;
import dev.ironlint.os.RealPaths;
import dev.ironlint.text.Bytes;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/** How the project that a tool is to see differs from the disk. */
public record Overlays(Map<Path, Bytes> contents, Set<Path> absent) {
  public static final Overlays NONE = new Overlays(Map.of(), Set.of());

  public static Overlays of(Map<Path, Bytes> contents) {
    return new Overlays(contents, Set.of());
  }

  public boolean isEmpty() {
    return contents.isEmpty() && absent.isEmpty();
  }

  /** The names that these add to each directory, with the directories that they need. */
  Map<Path, Set<String>> additions() {
    Map<Path, Set<String>> names = new HashMap<>();
    for (Path file : contents.keySet()) {
      for (Path path = file; path.getParent() != null; path = RealPaths.parent(path)) {
        names
            .computeIfAbsent(RealPaths.parent(path), _ -> new HashSet<>())
            .add(RealPaths.name(path));
      }
    }
    return names;
  }

  Json toJson() {
    Map<Path, Json> texts = new HashMap<>();
    contents.forEach((file, content) -> texts.put(file, Json.of(content.text())));
    absent.forEach(file -> texts.put(file, new Json.Null()));
    return Json.of(texts);
  }
}

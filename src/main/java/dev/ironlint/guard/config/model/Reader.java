package dev.ironlint.guard.config.model;

import dev.ironlint.guard.config.source.ConfigFiles;
import dev.ironlint.text.Bytes;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Knows where one linter keeps its config, and what that means. */
public interface Reader {
  String linter();

  /** A file is governed by the nearest of these above it; within a directory, by the first. */
  List<String> configNames();

  /** The types of file that the linter checks. The first stands for files that do not exist yet. */
  List<String> extensions();

  /** Empty if the file is shared and has no part for this linter. */
  Optional<Config> read(ConfigFiles files, String path);

  /** Other files that the linter finds by name. */
  default List<String> companionNames() {
    return List.of();
  }

  /** Whether a file of this name is also compared with itself, whichever files it governs. */
  default boolean standsAlone(String name) {
    return false;
  }

  /** Whether a config can take settings from a file of any name. */
  default boolean inherits() {
    return true;
  }

  /** Whether a config's filters also hide directories that have a config of their own. */
  default boolean hidesNestedProjects() {
    return false;
  }

  /** Whether deleting the config is a loss. A formatter then only changes its style. */
  default boolean needsConfig() {
    return true;
  }

  /** What a first config is compared with; by default it passes. */
  default Optional<Settings> unconfigured() {
    return Optional.empty();
  }

  /**
   * All of a named file that matters to the linter, so that an edit of the rest is let be at once.
   * It equals {@link Values#NONE} if nothing does.
   */
  default Object part(String name, Bytes content) {
    return content;
  }

  /** False if another reader of the same linter says all there is to say about these configs. */
  default boolean isNeededFor(Set<String> configs) {
    return true;
  }

  default boolean owns(String name) {
    return isConfig(name) || companionNames().contains(name);
  }

  default boolean isConfig(String name) {
    return configNames().contains(name) || standsAlone(name);
  }
}

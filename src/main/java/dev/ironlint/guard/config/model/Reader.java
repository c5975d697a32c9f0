package dev.ironlint.guard.config.model;

import dev.ironlint.guard.config.source.ConfigFiles;
import dev.ironlint.guard.config.source.Values;
import dev.ironlint.text.Bytes;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Knows where one linter keeps its config, and what that means. */
public abstract class Reader {
  public enum Trait {
    /** A config can take settings from a file of any name. */
    INHERITS,
    /** A config's filters also hide directories that have a config of their own. */
    HIDES_NESTED_PROJECTS,
    /** Deleting the config is no loss: a formatter then only changes its style. */
    CONFIG_IS_OPTIONAL
  }

  private final String linter;
  private final List<String> configNames;
  private final List<String> extensions;
  private final List<String> companionNames;
  private final Set<Trait> traits;

  protected Reader(
      String linter,
      List<String> configNames,
      List<String> extensions,
      List<String> companionNames,
      Trait... traits) {
    this.linter = linter;
    this.configNames = configNames;
    this.extensions = extensions;
    this.companionNames = companionNames;
    this.traits = Set.of(traits);
  }

  protected static List<String> words(String spaced) {
    return List.of(spaced.split(" ", -1));
  }

  /** Empty if the file is shared and has no part for this linter, or the linter passes it over. */
  public abstract Optional<Config> read(ConfigFiles files, String path);

  /** Whether a file of this name is also compared with itself, whichever files it governs. */
  public boolean standsAlone(String name) {
    return false;
  }

  /** What a first config is compared with; by default it passes. */
  public Optional<Settings> unconfigured() {
    return Optional.empty();
  }

  /** What the linter enforces once its config is gone. If empty, it then checks nothing. */
  public Optional<Settings> defaults() {
    return Optional.empty();
  }

  /**
   * All of a named file that matters to the linter, so that an edit of the rest is let be at once.
   * It equals {@link Values#NONE} if nothing does.
   */
  public Object part(String name, Bytes content) {
    return content;
  }

  /** False if another reader of the same linter says all there is to say about these configs. */
  public boolean isNeededFor(Set<String> configs) {
    return true;
  }

  public final String linter() {
    return linter;
  }

  /** A file is governed by the nearest of these above it; within a directory, by the first. */
  public final List<String> configNames() {
    return configNames;
  }

  /** The types of file that the linter checks. The first stands for files that do not exist yet. */
  public final List<String> extensions() {
    return extensions;
  }

  /** Other files that the linter finds by name. */
  public final List<String> companionNames() {
    return companionNames;
  }

  public final boolean has(Trait trait) {
    return traits.contains(trait);
  }

  public final boolean owns(String name) {
    return isConfig(name) || companionNames.contains(name);
  }

  public final boolean isConfig(String name) {
    return configNames.contains(name) || standsAlone(name);
  }
}

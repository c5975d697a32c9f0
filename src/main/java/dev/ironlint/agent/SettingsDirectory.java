package dev.ironlint.agent;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * An agent's directory in a project or in the home, and the files in it that bear on hooks.
 *
 * @param name relative to the project or the home
 * @param hookFile the file that `init` writes, relative to this directory
 * @param sharedHookFile the hook file that a team commits
 * @param files the hook file among them. Where two disagree on a setting, the earlier wins.
 */
public record SettingsDirectory(
    String name, String hookFile, String sharedHookFile, List<Entry> files) {
  /** What a file holds. */
  public enum Role {
    /** Hooks, switches, or both. */
    SETTINGS,
    /** The same in TOML, with the person's approvals. */
    TOML_SETTINGS,
    /** A directory in which each JSON file may list hooks. */
    HOOKS_DIRECTORY,
    /** Patterns that choose the extensions to load. */
    EXTENSION_LIST,
    /** IronLint's own plugin. */
    PLUGIN,
    PLUGIN_LIST,
    TRUSTED_FOLDERS
  }

  /** A file, by its path relative to the directory. */
  public record Entry(String name, Role role) {}

  /** A directory whose hook file has the role given. */
  static SettingsDirectory of(String name, String hookFile, Role role) {
    return new SettingsDirectory(name, hookFile, hookFile, List.of(new Entry(hookFile, role)));
  }

  SettingsDirectory with(Role role, String... names) {
    List<Entry> all = new ArrayList<>(files);
    for (String file : names) {
      all.add(new Entry(file, role));
    }
    return new SettingsDirectory(name, hookFile, sharedHookFile, List.copyOf(all));
  }

  SettingsDirectory sharing(String file) {
    return new SettingsDirectory(name, hookFile, file, files);
  }

  public Path in(Path projectOrHome) {
    return projectOrHome.resolve(name);
  }

  /** The files of one role, given where the directory lies. */
  public List<Path> filesIn(Path directory, Role role) {
    return files.stream()
        .filter(file -> file.role == role)
        .map(file -> directory.resolve(file.name))
        .toList();
  }
}

package dev.ironlint.guard.verdicts.runners;

import dev.ironlint.guard.config.source.ProjectPaths;
import dev.ironlint.shell.syntax.Quoting;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * What one file tells one runner.
 *
 * @param variant whether it stands beside the config that the runner finds by itself
 */
public record RunnerConfig(
    Runner runner, String path, boolean variant, List<RunnerSetting> settings) {
  /** Empty if the file has no part for the runner. */
  static Optional<RunnerConfig> of(
      Runner runner, Runner.Home home, String path, List<ConfigLeaf> leaves) {
    List<ConfigLeaf> own =
        leaves.stream().filter(leaf -> leaf.key().startsWith(home.prefix())).toList();
    List<RunnerSetting> settings = new ArrayList<>();
    List<String> arguments = new ArrayList<>();
    boolean plainText = !ProjectPaths.extension(path).matches("[cm]?[jt]s|jsonc?|ya?ml|py");
    for (ConfigLeaf leaf : own) {
      String key = leaf.key().substring(home.prefix().length());
      Runner.Spelling spelling = runner.spelling(key).orElse(null);
      if (key.equals(ConfigLeaf.SUITE)) {
        settings.add(
            new RunnerSetting(
                key, key, SettingEffect.OTHER, PathSyntax.GLOB, "", true, leaf.suite()));
      } else if (spelling != null && spelling.effect() == SettingEffect.ARGUMENTS) {
        arguments.add(leaf.value());
      } else if (spelling != null) {
        values(leaf, spelling.effect(), plainText)
            .forEach(value -> settings.add(spelling.with(key, value, leaf.known(), leaf.suite())));
      }
    }
    // In a list of arguments, an item that is no flag is one word whatever it holds.
    String line =
        arguments.size() == 1
            ? arguments.getFirst()
            : String.join(
                " ",
                arguments.stream()
                    .map(
                        one ->
                            one.startsWith("-") && !one.matches("-[^ ]*=.*")
                                ? one
                                : Quoting.word(one))
                    .toList());
    settings.addAll(RunnerCall.parse(runner, "", RunnerCall.split(line)).settings());
    return own.isEmpty() && !home.optional()
        ? Optional.empty()
        : Optional.of(new RunnerConfig(runner, path, home.variant(), settings));
  }

  /** An INI file, and pytest's part of a TOML file, hold a list in one string. */
  private static List<String> values(ConfigLeaf leaf, SettingEffect effect, boolean plainText) {
    boolean paths =
        effect.selects() || effect == SettingEffect.COUNTED || effect == SettingEffect.UNCOUNTED;
    String separator = plainText && (paths || effect == SettingEffect.PREFIXES) ? "[\\s,]+" : "\\n";
    return Stream.of(leaf.value().split(separator, -1)).filter(value -> !value.isBlank()).toList();
  }

  /** The directory that it governs. Some tools keep their config in a hidden one below that. */
  public String directory() {
    return directoryOf(path);
  }

  public static String directoryOf(String path) {
    return ProjectPaths.directory(path).replaceFirst("(^|/)\\.(mvn|config|github)$", "");
  }

  /** Names it on both sides of a change, also if it moves to another of the runner's files. */
  public String id() {
    return runner.name() + " " + (variant ? path.replaceFirst("\\.\\w+$", "") : directory());
  }

  Predicate<String> tests() {
    return FileSelection.of(settings, directory(), runner::usuallyCollects).and(runner::checks);
  }

  /** Whether it keeps the tests that have this tag from running. */
  public boolean leavesOut(String tag) {
    return settings.stream()
        .anyMatch(
            one ->
                one.effect() == SettingEffect.SKIP
                    ? List.of(one.value().split("[\\s,|]+")).contains(tag)
                    : one.effect() == SettingEffect.ONLY
                        && (" " + one.value() + " ").contains(" not " + tag + " "));
  }
}

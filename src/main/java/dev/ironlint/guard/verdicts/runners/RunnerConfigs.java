package dev.ironlint.guard.verdicts.runners;

import dev.ironlint.guard.config.source.BrokenConfig;
import dev.ironlint.guard.config.source.ProjectPaths;
import dev.ironlint.text.Once;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** The runners' configs on one side of a change, and which files they collect as tests. */
public final class RunnerConfigs {
  private final ProjectVersion project;
  private final Supplier<Map<String, List<String>>> candidates;
  private final Map<String, List<ConfigLeaf>> leaves = new HashMap<>();
  private final Map<List<Object>, List<RunnerConfig>> configs = new HashMap<>();
  private final IdentityHashMap<RunnerConfig, Predicate<String>> selections =
      new IdentityHashMap<>();
  private final Map<String, String> unreadable = new HashMap<>();

  public RunnerConfigs(ProjectVersion project) {
    this.project = project;
    candidates =
        Once.of(
            () ->
                project.names().stream()
                    .filter(path -> Runner.isConfigName(ProjectPaths.last(path)))
                    .sorted()
                    .collect(Collectors.groupingBy(RunnerConfig::directoryOf)));
  }

  /** Whether some runner would run the file's tests. The file need not exist. */
  public boolean collects(String path) {
    return !collectors(path).isEmpty();
  }

  /**
   * The configs that collect a file. Where no config governs it, a runner's defaults count as a
   * config whose path is empty.
   */
  public List<RunnerConfig> collectors(String path) {
    List<RunnerConfig> found = new ArrayList<>();
    boolean governed = false;
    for (Runner runner : Runner.ALL) {
      boolean nearest = true;
      for (String directory :
          runner.runsTests() && runner.checks(path)
              ? ProjectPaths.upFrom(ProjectPaths.directory(path))
              : List.<String>of()) {
        List<RunnerConfig> here = in(runner, directory);
        for (RunnerConfig config : here) {
          if (runner.hasRole("subtracts")) {
            if (matches(
                config, () -> FileSelection.excluded(config.settings(), directory), path, false)) {
              return List.of();
            }
          } else if (runner.choosesFiles() && (nearest || hasProjects(config))) {
            governed |= !runner.hasRole("extra") && !config.variant();
            if (matches(config, config::tests, path, runner.usuallyCollects(path))) {
              found.add(config);
            }
          }
        }
        nearest &= here.stream().allMatch(RunnerConfig::variant);
      }
    }
    if (!governed) {
      Runner.ALL.stream()
          .filter(runner -> !runner.hasRole("extra") && runner.usuallyCollects(path))
          .findFirst()
          .ifPresent(runner -> found.add(new RunnerConfig(runner, "", false, List.of())));
    }
    return found;
  }

  /** A runner's configs in one directory: the first that it finds, and those beside it. */
  public List<RunnerConfig> in(Runner runner, String directory) {
    return configs.computeIfAbsent(
        List.of(runner, directory),
        _ -> {
          List<RunnerConfig> found = new ArrayList<>();
          for (Runner.Home home : runner.homes()) {
            for (String path : candidates.get().getOrDefault(directory, List.of())) {
              if ((home.variant() || found.isEmpty())
                  && home.file().matcher(ProjectPaths.last(path)).matches()
                  && project.has(path)) {
                read(runner, home, path).ifPresent(found::add);
              }
            }
          }
          return found;
        });
  }

  /** The config that a runner finds by itself from a directory. */
  public Optional<RunnerConfig> nearest(Runner runner, String directory) {
    return ProjectPaths.upFrom(directory).stream()
        .flatMap(above -> in(runner, above).stream())
        .filter(config -> !config.variant())
        .findFirst();
  }

  /** Why a config cannot be read. It then counts as one without settings. */
  public Optional<String> fault(String path) {
    if (project.has(path)) {
      leaves(path);
    }
    return Optional.ofNullable(unreadable.get(path));
  }

  private Optional<RunnerConfig> read(Runner runner, Runner.Home home, String path) {
    try {
      return RunnerConfig.of(runner, home, path, leaves(path));
    } catch (BrokenConfig broken) {
      unreadable.put(path, broken.reason());
      return Optional.empty();
    }
  }

  private List<ConfigLeaf> leaves(String path) {
    return leaves.computeIfAbsent(
        path,
        _ -> {
          try {
            return ConfigLeaf.in(project, path);
          } catch (BrokenConfig broken) {
            unreadable.put(path, broken.reason());
            return List.of();
          }
        });
  }

  /** A pattern that cannot be read gives the answer that holds without it. */
  private boolean matches(
      RunnerConfig config, Supplier<Predicate<String>> chosen, String path, boolean otherwise) {
    try {
      return unreadable.containsKey(config.path())
          ? otherwise
          : selections.computeIfAbsent(config, _ -> chosen.get()).test(path);
    } catch (BrokenConfig broken) {
      unreadable.put(config.path(), broken.reason());
      return otherwise;
    }
  }

  private static boolean hasProjects(RunnerConfig config) {
    return !FileSelection.having(config.settings(), SettingEffect.PROJECTS).isEmpty();
  }
}

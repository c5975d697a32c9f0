package dev.ironlint.linter.oxlint;

import dev.ironlint.linter.run.LinterRun;
import dev.ironlint.linter.run.Locator;
import dev.ironlint.os.RealPaths;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What is known of one oxlint binary under one config, for as long as neither changes. */
final class OxlintSetup implements AutoCloseable {
  private final Optional<Path> config;
  private final Path directory;
  private final OxlintInputs inputs;
  private final @Nullable WarmOxlint warm;
  private final RecentFindings typedRuns = new RecentFindings();
  private final RecentFindings plainRuns = new RecentFindings();
  private volatile @Nullable OxlintOptions options;

  OxlintSetup(LinterRun run, boolean resident) {
    config = run.config();
    directory = run.directory();
    // Read before oxlint does, so that an edit in between shows as a change.
    inputs = new OxlintInputs(run);
    warm =
        resident && inputs.areAllKnown() && !usesConfigAboveTheProject(run)
            ? new WarmOxlint(config, directory, inputs.judgesFilesAlone())
            : null;
  }

  Optional<Path> config() {
    return config;
  }

  Path directory() {
    return directory;
  }

  boolean isCurrent() {
    return inputs.areUnchanged();
  }

  boolean followsImports() {
    return inputs.followsImports();
  }

  boolean isResident() {
    return warm != null;
  }

  WarmOxlint warm() {
    return Objects.requireNonNull(warm);
  }

  RecentFindings recentRuns(boolean typed) {
    return typed ? typedRuns : plainRuns;
  }

  boolean isDiscovered() {
    String name = config.map(RealPaths::name).orElse("");
    return Oxlint.DISCOVERED.stream().anyMatch(known -> known.name().equals(name));
  }

  OxlintOptions options(LinterRun run) {
    OxlintOptions known = options;
    if (known == null) {
      known = config.map(it -> OxlintOptions.of(run, it)).orElse(new OxlintOptions(Map.of()));
      options = known;
    }
    return known;
  }

  boolean standsAlone(LinterRun run) {
    return !options(run).values().isEmpty() || holds(OxlintInputs.SUPPRESSIONS);
  }

  /** Whether a server that knows only a nested config finds what a run from this root would. */
  boolean leavesNestedConfigsAlone(LinterRun run) {
    return !options(run).concernsDirectives()
        && !holds(OxlintInputs.SUPPRESSIONS)
        && !holds(OxlintInputs.IGNORE_FILE);
  }

  @Override
  public void close() {
    if (warm != null) {
      warm.close();
    }
  }

  private boolean holds(String name) {
    return directory.resolve(name).toFile().exists();
  }

  private static boolean usesConfigAboveTheProject(LinterRun run) {
    Path fileSystemRoot = Objects.requireNonNull(run.top().getRoot());
    return run.config().isEmpty()
        && Oxlint.discovered(Locator.upwards(run.top(), fileSystemRoot)).isPresent();
  }
}

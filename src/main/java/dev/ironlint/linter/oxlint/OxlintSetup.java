package dev.ironlint.linter.oxlint;

import dev.ironlint.linter.run.LinterRun;
import dev.ironlint.linter.run.Locator;
import dev.ironlint.linter.warm.WorkerPool;
import dev.ironlint.os.RealPaths;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What is known of one oxlint binary under one config, for as long as neither changes. */
final class OxlintSetup implements WorkerPool.Member {
  private final Optional<Path> config;
  private final Path directory;
  private final OxlintInputs inputs;
  private final @Nullable WarmOxlint warm;
  private final RecentFindings typedRuns = new RecentFindings();
  private final RecentFindings plainRuns = new RecentFindings();
  private volatile @Nullable OxlintOptions options;

  private OxlintSetup(LinterRun run, boolean resident) {
    config = run.config();
    directory = run.directory();
    // Read before oxlint does, so that an edit in between shows as a change.
    inputs = new OxlintInputs(run);
    warm =
        resident && inputs.areAllKnown() && !usesConfigAboveTheProject(run)
            ? new WarmOxlint(config, directory, inputs.judgesFilesAlone())
            : null;
  }

  /** The one that the pool keeps, or one for this run alone. */
  static OxlintSetup of(LinterRun run, WorkerPool pool) {
    return pool.member(
            OxlintSetup.class,
            run,
            run.config().orElse(run.directory()),
            setup -> setup.inputs.areUnchanged(),
            () -> new OxlintSetup(run, true))
        .orElseGet(() -> new OxlintSetup(run, false));
  }

  Optional<Path> config() {
    return config;
  }

  Path directory() {
    return directory;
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
  public Optional<WorkerPool.Status> status() {
    return Optional.ofNullable(warm).flatMap(WarmOxlint::status);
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

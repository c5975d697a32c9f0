package dev.ironlint.linter.oxlint;

import dev.ironlint.change.ChangedFile;
import dev.ironlint.linter.run.ConfigName;
import dev.ironlint.linter.run.LintJob;
import dev.ironlint.linter.run.LintResult;
import dev.ironlint.linter.run.Linter;
import dev.ironlint.linter.run.LinterFailure;
import dev.ironlint.linter.run.LinterRun;
import dev.ironlint.linter.run.Locator;
import dev.ironlint.linter.run.Tool;
import dev.ironlint.os.RealPaths;
import dev.ironlint.policy.Event;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** oxlint: decides which configs apply, and whether this call is one that looks at types. */
public final class Oxlint implements Linter {
  /** The names that oxlint finds by itself. */
  static final List<ConfigName> DISCOVERED =
      ConfigName.of("oxlint.config.ts oxlint.config.mts .oxlintrc.json .oxlintrc.jsonc");

  /** oxlint-guard also takes names that must be passed. */
  private static final List<ConfigName> ALL_NAMES =
      ConfigName.of(
          "oxlint.config.ts oxlint.config.mts oxlint.config.js oxlint.config.mjs"
              + " oxlint.config.cjs .oxlintrc.json .oxlintrc.jsonc oxlint.json");

  private final OxlintSetups setups;
  private final boolean guard;

  public Oxlint(OxlintSetups setups, boolean guard) {
    this.setups = setups;
    this.guard = guard;
  }

  @Override
  public Tool tool() {
    return new Tool("oxlint", Tool.Origin.NPM, "oxlint", ALL_NAMES);
  }

  @Override
  public boolean needsConfig(Path file) {
    return guard;
  }

  /** A name that oxlint does not look for must not hide a config that it does find. */
  @Override
  public Path projectOf(Path config, Path top) {
    return guard
        ? config
        : discovered(Locator.upwards(RealPaths.parent(config), top)).orElse(config);
  }

  @Override
  public boolean hasMoreAfterWrite() {
    return true;
  }

  @Override
  public LintResult lint(LinterRun run, List<ChangedFile> subjects) {
    OxlintSetup setup = setups.of(run);
    if (guard) {
      return withTypesIfPossible(run, setup, subjects);
    }
    LintJob job = run.job();
    OxlintSetup root = rootOf(run, setup);
    boolean typed =
        root.options(run).typed()
            && (job.event() != Event.WRITE || subjects.stream().allMatch(ChangedFile::onDisk));
    OxlintPass pass = new OxlintPass(tool(), setup, root, typed);
    if (job.event() == Event.AFTER_WRITE && job.judgedAtWrite()) {
      return typed
          ? pass.lint(run.in(root.directory()), subjects).keeping(OxlintReport::mayNeedTypes)
          : LintResult.CLEAN;
    }
    return pass.lint(run.in(root.directory()), subjects);
  }

  static Optional<Path> discovered(List<Path> directories) {
    return directories.stream().flatMap(it -> ConfigName.in(it, DISCOVERED).stream()).findFirst();
  }

  /**
   * The config beside which people run oxlint, whose options hold for those below it. One with
   * options or suppressions of its own can only be meant as a root.
   */
  private OxlintSetup rootOf(LinterRun run, OxlintSetup nearest) {
    List<Path> directories = run.upwards();
    for (int up = 1; up < directories.size() && nearest.isDiscovered(); up++) {
      Optional<Path> outer = ConfigName.in(directories.get(up), DISCOVERED);
      if (outer.isPresent() && !nearest.standsAlone(run)) {
        return rootOf(run.with(outer.get()), setups.of(run.with(outer.get())));
      }
    }
    return nearest;
  }

  private LintResult withTypesIfPossible(
      LinterRun run, OxlintSetup setup, List<ChangedFile> subjects) {
    try {
      LinterRun first = run.within(run.timeLeft().multipliedBy(3).dividedBy(4));
      return OxlintGuardPass.lint(first, setup, true, subjects);
    } catch (LinterFailure failure) {
      if (failure.is(LinterFailure.NOT_FOUND)) {
        throw failure;
      }
      String cause =
          failure.is(LinterFailure.TIMEOUT)
              ? "timed out"
              : "was unavailable. It needs the oxlint-tsgolint package and a valid tsconfig.json";
      return OxlintGuardPass.lint(run, setup, false, subjects)
          .remarking("oxlint ran without type information: its type-aware backend " + cause + ".");
    }
  }
}

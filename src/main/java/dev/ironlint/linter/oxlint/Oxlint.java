package dev.ironlint.linter.oxlint;

import dev.ironlint.change.ChangedFile;
import dev.ironlint.linter.run.LintJob;
import dev.ironlint.linter.run.LintResult;
import dev.ironlint.linter.run.Linter;
import dev.ironlint.linter.run.LinterRun;
import dev.ironlint.linter.run.Locator;
import dev.ironlint.linter.spec.ConfigName;
import dev.ironlint.linter.spec.LinterSpec;
import dev.ironlint.linter.spec.Specs;
import dev.ironlint.linter.warm.WorkerPool;
import dev.ironlint.os.RealPaths;
import dev.ironlint.policy.Event;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** oxlint: decides which configs apply, and whether this call is one that looks at types. */
public final class Oxlint implements Linter {
  /** The names that oxlint finds by itself. */
  static final List<ConfigName> DISCOVERED =
      Specs.configNames("oxlint").stream().map(name -> new ConfigName(name, null, "")).toList();

  private final WorkerPool pool;

  public Oxlint(WorkerPool pool) {
    this.pool = pool;
  }

  @Override
  public LinterSpec tool() {
    return Specs.named("oxlint");
  }

  /** A name that oxlint does not look for must not hide a config that it does find. */
  @Override
  public Path projectOf(Path config, Path top) {
    return discovered(Locator.upwards(RealPaths.parent(config), top)).orElse(config);
  }

  @Override
  public boolean hasMoreAfterWrite() {
    return true;
  }

  @Override
  public LintResult lint(LinterRun run, List<ChangedFile> subjects) {
    OxlintSetup setup = OxlintSetup.of(run, pool);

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
        return rootOf(run.with(outer.get()), OxlintSetup.of(run.with(outer.get()), pool));
      }
    }
    return nearest;
  }
}

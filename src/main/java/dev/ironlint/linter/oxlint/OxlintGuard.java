package dev.ironlint.linter.oxlint;

import dev.ironlint.change.ChangedFile;
import dev.ironlint.linter.run.LintResult;
import dev.ironlint.linter.run.Linter;
import dev.ironlint.linter.run.LinterFailure;
import dev.ironlint.linter.run.LinterRun;
import dev.ironlint.linter.spec.LinterSpec;
import dev.ironlint.linter.spec.Specs;
import dev.ironlint.linter.tools.DenoScript;
import dev.ironlint.linter.warm.WorkerPool;
import java.util.List;

/** oxlint as the oxlint-guard policy runs it: with types if it can, and else without. */
public record OxlintGuard(WorkerPool pool) implements Linter {
  @Override
  public LinterSpec tool() {
    return Specs.named("oxlint-guard");
  }

  @Override
  public boolean hasMoreAfterWrite() {
    return true;
  }

  @Override
  public Linter linterOf(ChangedFile subject) {
    return DenoScript.isOne(subject) ? new DenoScript() : this;
  }

  @Override
  public LintResult lint(LinterRun run, List<ChangedFile> subjects) {
    OxlintSetup setup = OxlintSetup.of(run, pool);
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

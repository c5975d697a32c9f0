package dev.ironlint.setup;

import dev.ironlint.text.Problem;

/** One row of `init`'s plan and of its results. */
record PlanRow(String label, Installable part, boolean removal) {
  /** Asked for again after the question, since a file may have changed meanwhile. */
  private Work work() {
    return removal ? part.uninstall() : part.install();
  }

  String planned() {
    try {
      return work().effect().planned + " " + label + ": " + part.file();
    } catch (Problem problem) {
      return "cannot change " + label + ": " + part.file();
    }
  }

  /** Does the work and returns its result row. */
  String take() {
    Work work = work();
    work.action().run();
    return label + " " + work.effect().done;
  }
}

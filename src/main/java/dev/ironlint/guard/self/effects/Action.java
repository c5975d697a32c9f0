package dev.ironlint.guard.self.effects;

import dev.ironlint.shell.Argument;
import dev.ironlint.shell.Step;
import dev.ironlint.shell.Trace;
import java.util.ArrayList;
import java.util.List;

/** A step that may change files, with those that it is known to touch. */
public record Action(Step step, List<Touch> touches) {
  /** The steps that are not proven to only read. */
  public static List<Action> in(Trace trace) {
    List<Action> actions = new ArrayList<>();
    for (Step step : trace.steps()) {
      if (!ReadOnly.isProven(step)) {
        actions.add(new Action(step, Touches.of(step)));
      }
    }
    return actions;
  }

  public boolean restoresFiles() {
    if (!(step instanceof Step.Run run)) {
      return false;
    }
    return run.program().equals("git")
        ? GitCall.of(run).restoresFiles()
        : run.program().equals("gh") && run.arguments().contains(Argument.of("checkout"));
  }

  /** Whether it changes no file but those. */
  boolean isConfined() {
    return Touches.areComplete(step)
        && touches.stream()
            .allMatch(
                touch -> touch.isKnown() && (touch.source() == null || touch.source().isKnown()));
  }
}

package dev.ironlint.shell.effects;

import dev.ironlint.shell.Argument;
import dev.ironlint.shell.Step;
import dev.ironlint.shell.Trace;
import dev.ironlint.shell.syntax.ShellSyntaxException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A step that may change files, with those that it is known to touch. */
public record Action(Step step, List<FileEffect> touches) {
  /** Any of them may name a file, and cost several looks at the disk. */
  private static final int MAX_WORDS = 100_000;

  /** The steps that are not proven to only read. */
  public static List<Action> in(Trace trace) throws ShellSyntaxException {
    List<Action> actions = new ArrayList<>();
    int words = 0;
    for (Step step : trace.steps()) {
      if (!ReadOnly.isProven(step)) {
        int spelled = step instanceof Step.Run run ? 1 + run.arguments().size() : 1;
        limit(words + spelled);
        List<FileEffect> touches = FileEffects.of(step);
        // One pattern in a `cp` makes a touch of each file.
        words += Math.max(touches.size(), spelled);
        limit(words);
        actions.add(new Action(step, touches));
      }
    }
    return actions;
  }

  private static void limit(int words) throws ShellSyntaxException {
    if (words > MAX_WORDS) {
      throw ShellSyntaxException.tooMuch(
          "the steps that may write have more than " + MAX_WORDS + " words");
    }
  }

  public boolean restoresFiles() {
    if (!(step instanceof Step.Run run)) {
      return false;
    }
    return run.program().equals("git")
        ? GitCall.of(run).restoresFiles()
        : run.program().equals("gh") && run.arguments().contains(Argument.of("checkout"));
  }

  List<Path> pathsMovedAway() {
    return touches.stream()
        .filter(touch -> touch.effect() == FileEffect.Effect.MOVE)
        .map(FileEffect::path)
        .toList();
  }

  /** Whether the step changes no file but those that it is known to touch. */
  boolean isConfined() {
    return FileEffects.areComplete(step)
        && touches.stream()
            .allMatch(
                touch -> touch.isKnown() && (touch.source() == null || touch.source().isKnown()));
  }
}

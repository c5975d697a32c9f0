package dev.ironlint.guard.verdicts.tasks;

import dev.ironlint.guard.config.scripts.ScriptCommand;
import dev.ironlint.guard.config.scripts.Weight;
import java.util.List;

/** A program that a task starts in the end. The caller has its directory and its weight. */
public record TaskCommand(ScriptCommand command, Caller caller) {
  public String line() {
    return (command.launch().spelling() + " " + String.join(" ", command.arguments())).strip();
  }

  public boolean counts() {
    return caller.weight() != Weight.NONE && !command.isIdle();
  }

  /** Equal for two commands that do the same, whatever they weigh. */
  public List<String> identity() {
    return List.of(command.program(), String.join("\n", command.arguments()), caller.directory());
  }
}

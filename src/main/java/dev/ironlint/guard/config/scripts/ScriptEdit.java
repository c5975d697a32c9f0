package dev.ironlint.guard.config.scripts;

import java.util.List;
import java.util.function.Predicate;

/** The commands of one script before and after a change, and what is new among them. */
record ScriptEdit(String name, Purpose purpose, List<ScriptCommand> old, List<ScriptCommand> now) {
  /** The runs of checkers that are new to the script, and do the job of one that it had. */
  List<CheckerCall> successorsOf(CheckerCall run) {
    List<Checker> known = CheckerCall.among(old).stream().map(CheckerCall::checker).toList();
    return CheckerCall.among(now).stream()
        .filter(one -> one.decides() && !known.contains(one.checker()))
        .filter(one -> one.checker().replaces(run.checker()))
        .toList();
  }

  /** Whether the script now hands checking to a program that we cannot follow. */
  boolean delegates() {
    return gains(ScriptCommand::soundsLikeACheck);
  }

  boolean hasNewTool() {
    return gains(_ -> true);
  }

  /** Of a program that we do not know, it can only be told that nothing fails in its place. */
  List<String> silencedPrograms() {
    boolean nothingCounts =
        name.matches("(?i).*(lint|type.?check).*") && now.stream().noneMatch(ScriptCommand::counts);
    return old.stream()
        .filter(ScriptCommand::counts)
        .filter(command -> nothingCounts || (command.soundsLikeACheck() && isSilenced(command)))
        .map(ScriptCommand::program)
        .toList();
  }

  private boolean isSilenced(ScriptCommand command) {
    List<ScriptCommand> same =
        now.stream().filter(one -> one.program().equals(command.program())).toList();
    return (same.isEmpty() ? now : same).stream().noneMatch(ScriptCommand::counts);
  }

  private boolean gains(Predicate<ScriptCommand> kind) {
    List<String> known = old.stream().filter(kind).map(ScriptCommand::program).toList();
    return now.stream()
        .filter(kind)
        .anyMatch(one -> one.counts() && !known.contains(one.program()));
  }
}

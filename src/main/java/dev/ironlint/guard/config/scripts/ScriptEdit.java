package dev.ironlint.guard.config.scripts;

import java.util.List;
import java.util.function.Predicate;

/** The commands of one script before and after a change, and what is new among them. */
record ScriptEdit(String name, Purpose purpose, List<Command> old, List<Command> now) {
  /** The runs of checkers that are new to the script, and do the job of one that it had. */
  List<Run> successorsOf(Run run) {
    List<Checker> known = Run.among(old).stream().map(Run::checker).toList();
    return Run.among(now).stream()
        .filter(one -> one.decides() && !known.contains(one.checker()))
        .filter(one -> one.checker().replaces(run.checker()))
        .toList();
  }

  /** Whether the script now hands checking to a program that we cannot follow. */
  boolean delegates() {
    return gains(Command::soundsLikeACheck);
  }

  boolean hasNewTool() {
    return gains(_ -> true);
  }

  /** Of a program that we do not know, it can only be told that nothing fails in its place. */
  List<String> silencedPrograms() {
    boolean nothingCounts =
        name.matches("(?i).*(lint|type.?check).*") && now.stream().noneMatch(Command::counts);
    return old.stream()
        .filter(Command::counts)
        .filter(command -> nothingCounts || (command.soundsLikeACheck() && isSilenced(command)))
        .map(Command::program)
        .toList();
  }

  private boolean isSilenced(Command command) {
    List<Command> same =
        now.stream().filter(one -> one.program().equals(command.program())).toList();
    return (same.isEmpty() ? now : same).stream().noneMatch(Command::counts);
  }

  private boolean gains(Predicate<Command> kind) {
    List<String> known = old.stream().filter(kind).map(Command::program).toList();
    return now.stream()
        .filter(kind)
        .anyMatch(one -> one.counts() && !known.contains(one.program()));
  }
}

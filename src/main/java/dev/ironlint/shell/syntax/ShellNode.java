package dev.ironlint.shell.syntax;

import java.util.List;
import java.util.function.Consumer;

/** A command in the syntax tree. Lists are flat, so the tree is only as deep as the nesting. */
public sealed interface ShellNode {
  record Simple(List<Assignment> assignments, List<Word> words, List<Redirection> redirections)
      implements ShellNode {}

  /** Commands that run one after the other in the same shell: a script or a group in braces. */
  record Sequence(List<ShellNode> commands) implements ShellNode {}

  /** Commands joined by {@code &&} and {@code ||}. */
  record Chain(ShellNode first, List<Link> links) implements ShellNode {}

  record Pipeline(List<ShellNode> stages, boolean negated) implements ShellNode {}

  record Background(ShellNode command) implements ShellNode {}

  record Subshell(ShellNode body) implements ShellNode {}

  /** A compound command with redirections of its own. */
  record Redirected(ShellNode body, List<Redirection> redirections) implements ShellNode {}

  /** An {@code if} or a {@code case}: the test always runs, and any of the branches may. */
  record Choice(ShellNode test, List<ShellNode> branches) implements ShellNode {}

  /** {@code while}, {@code until}, or {@code for} with arithmetic. */
  record Loop(ShellNode test, ShellNode body) implements ShellNode {}

  /** {@code for} or {@code select} over words. */
  record ForEach(String variable, List<Word> values, ShellNode body) implements ShellNode {}

  record Definition(String name, ShellNode body) implements ShellNode {}

  /** Words that are expanded but start no program: {@code [[ ]]}, {@code (( ))}, case patterns. */
  record Evaluation(List<Word> words) implements ShellNode {}

  /**
   * One step of a chain.
   *
   * @param onSuccess true after {@code &&}, false after {@code ||}
   */
  record Link(boolean onSuccess, ShellNode command) {}

  /**
   * {@code name=value}.
   *
   * @param appends true for {@code +=}
   */
  record Assignment(String name, Word value, boolean appends) {}

  /** Hands over each command directly inside this one, those in its words included. */
  default void forEachChild(Consumer<ShellNode> action) {
    switch (this) {
      case Simple simple -> {
        simple.assignments().forEach(assignment -> assignment.value().forEachCommand(action));
        simple.words().forEach(word -> word.forEachCommand(action));
        simple.redirections().forEach(redirection -> redirection.target().forEachCommand(action));
      }
      case Sequence sequence -> sequence.commands().forEach(action);
      case Chain chain -> {
        action.accept(chain.first());
        chain.links().forEach(link -> action.accept(link.command()));
      }
      case Pipeline pipeline -> pipeline.stages().forEach(action);
      case Background background -> action.accept(background.command());
      case Subshell subshell -> action.accept(subshell.body());
      case Redirected(ShellNode body, List<Redirection> redirections) -> {
        redirections.forEach(redirection -> redirection.target().forEachCommand(action));
        action.accept(body);
      }
      case Choice choice -> {
        action.accept(choice.test());
        choice.branches().forEach(action);
      }
      case Loop loop -> {
        action.accept(loop.test());
        action.accept(loop.body());
      }
      case ForEach loop -> {
        loop.values().forEach(word -> word.forEachCommand(action));
        action.accept(loop.body());
      }
      case Definition definition -> action.accept(definition.body());
      case Evaluation evaluation -> evaluation.words().forEach(word -> word.forEachCommand(action));
    }
  }
}

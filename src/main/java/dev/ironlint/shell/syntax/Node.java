package dev.ironlint.shell.syntax;

import java.util.List;
import java.util.function.Consumer;

/** A command in the syntax tree. Lists are flat, so the tree is only as deep as the nesting. */
public sealed interface Node {
  record Simple(List<Assignment> assignments, List<Word> words, List<Redirection> redirections)
      implements Node {}

  /** Commands that run one after the other in the same shell: a script or a group in braces. */
  record Sequence(List<Node> commands) implements Node {}

  /** Commands joined by {@code &&} and {@code ||}. */
  record Chain(Node first, List<Link> links) implements Node {}

  record Pipeline(List<Node> stages, boolean negated) implements Node {}

  record Background(Node command) implements Node {}

  record Subshell(Node body) implements Node {}

  /** A compound command with redirections of its own. */
  record Redirected(Node body, List<Redirection> redirections) implements Node {}

  /** An {@code if} or a {@code case}: the test always runs, and any of the branches may. */
  record Choice(Node test, List<Node> branches) implements Node {}

  /** {@code while}, {@code until}, or {@code for} with arithmetic. */
  record Loop(Node test, Node body) implements Node {}

  /** {@code for} or {@code select} over words. */
  record ForEach(String variable, List<Word> values, Node body) implements Node {}

  record Definition(String name, Node body) implements Node {}

  /** Words that are expanded but start no program: {@code [[ ]]}, {@code (( ))}, case patterns. */
  record Evaluation(List<Word> words) implements Node {}

  /**
   * One step of a chain.
   *
   * @param onSuccess true after {@code &&}, false after {@code ||}
   */
  record Link(boolean onSuccess, Node command) {}

  /**
   * {@code name=value}.
   *
   * @param appends true for {@code +=}
   */
  record Assignment(String name, Word value, boolean appends) {}

  /** Hands over each command directly inside this one, those in its words included. */
  default void forEachChild(Consumer<Node> action) {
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
      case Redirected(Node body, List<Redirection> redirections) -> {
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

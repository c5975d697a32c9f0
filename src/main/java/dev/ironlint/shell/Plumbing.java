package dev.ironlint.shell;

import dev.ironlint.shell.syntax.Redirection;
import dev.ironlint.shell.syntax.ShellNode;
import dev.ironlint.shell.syntax.ShellSyntaxException;
import dev.ironlint.shell.syntax.VariableNames;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Follows content through pipes and redirections. */
final class Plumbing {
  private record Opened(Argument file, boolean append) {}

  /** Where the redirections of one command point its streams. */
  private static final class Wiring {
    final List<Opened> files = new ArrayList<>();
    @Nullable StreamContent input;
    @Nullable Opened output;
    boolean diverted;

    /** Whether standard output shares its target with another stream. */
    boolean mixed;
  }

  private final Walk walk;

  Plumbing(Walk walk) {
    this.walk = walk;
  }

  CommandResult pipeline(ShellNode.Pipeline pipeline) throws ShellSyntaxException {
    CommandResult last = null;
    for (ShellNode stage : pipeline.stages()) {
      Walk.Stretch<CommandResult> stretch =
          () ->
              pipeline.stages().size() == 1
                  ? walk.visit(stage)
                  : walk.apart(() -> walk.visit(stage));
      // Stages run side by side, so one is in turn only if all that it waits for is known.
      boolean inTurn = last == null || last.printed().isKnown();
      walk.input = last == null ? walk.input : last.printed();
      int first = walk.steps.size();
      last = inTurn ? stretch.follow() : walk.perhaps(stretch);
      last = new CommandResult(settled(last.printed(), first), last.dependable() && inTurn);
    }
    walk.input = StreamContent.UNKNOWN;
    CommandResult outcome = Objects.requireNonNull(last);
    return new CommandResult(outcome.printed(), outcome.dependable() && !pipeline.negated());
  }

  CommandResult redirect(List<Redirection> redirections, Walk.Stretch<CommandResult> command)
      throws ShellSyntaxException {
    if (redirections.isEmpty()) {
      return command.follow();
    }
    Wiring wiring = new Wiring();
    for (Redirection redirection : redirections) {
      wire(redirection, wiring);
    }
    Path directory = walk.scope.directory;
    boolean certain = walk.certain();
    StreamContent outerInput = walk.input;
    walk.input = Objects.requireNonNullElse(wiring.input, outerInput);
    int first = walk.steps.size();
    CommandResult outcome = command.follow();
    walk.input = wiring.input == null ? walk.input : outerInput;
    StreamContent printed =
        wiring.mixed ? outcome.printed().inDoubt() : settled(outcome.printed(), first);
    List<Step> early = new ArrayList<>();
    for (Opened opened : wiring.files) {
      StreamContent content =
          opened.equals(wiring.output) && wiring.files.size() == 1
              ? printed
              : StreamContent.UNKNOWN;
      var write = new Step.Write(opened.file(), opened.append(), content, directory, certain);
      if (!content.isKnown()) {
        // The file is open before the command starts, and written to until it ends.
        early.add(write);
      }
      walk.steps.add(write);
      walk.written.put(opened.file().resolve(directory), content, opened.append());
    }
    walk.steps.addAll(first, early);
    boolean quiet = wiring.diverted && !wiring.mixed;
    return new CommandResult(quiet ? StreamContent.EMPTY : printed, outcome.dependable());
  }

  /** Output is known only if nothing was written meanwhile that it may read or overlap. */
  private StreamContent settled(StreamContent printed, int firstStep) {
    List<Step> steps = walk.steps.subList(firstStep, walk.steps.size());
    for (Step step : steps) {
      if (step instanceof Step.Write
          || (steps.size() > 1 && step instanceof Step.Run run && run.program().equals("tee"))) {
        return printed.inDoubt();
      }
    }
    return printed;
  }

  private void wire(Redirection redirection, Wiring wiring) throws ShellSyntaxException {
    int descriptor = redirection.descriptor();
    Redirection.Kind kind = redirection.kind();
    if (kind == Redirection.Kind.HERE_DOCUMENT || kind == Redirection.Kind.HERE_STRING) {
      String text = walk.expander.text(redirection.target());
      StreamContent content =
          StreamContent.of(kind == Redirection.Kind.HERE_STRING ? text + "\n" : text);
      wiring.input = descriptor == 0 ? content : wiring.input;
      return;
    }
    List<Argument> targets = walk.expander.arguments(List.of(redirection.target()));
    Argument target = targets.size() == 1 ? targets.getFirst() : Argument.UNKNOWN;
    if (descriptor == 0) {
      boolean reads = kind == Redirection.Kind.READ;
      wiring.input =
          reads ? Printing.contentOf(target, walk.scope.directory) : StreamContent.UNKNOWN;
    }
    if (kind == Redirection.Kind.READ) {
      return;
    }
    if ((kind == Redirection.Kind.COPY && isDescriptor(target.text())) || isStream(target.text())) {
      wiring.mixed = true;
      return;
    }
    boolean append = kind == Redirection.Kind.APPEND || kind == Redirection.Kind.APPEND_BOTH;
    Opened opened = new Opened(target, append);
    if (!target.text().equals("/dev/null")) {
      wiring.files.add(opened);
    }
    wiring.mixed |= kind != Redirection.Kind.WRITE && kind != Redirection.Kind.APPEND;
    if (descriptor == 1) {
      wiring.output = opened;
      wiring.diverted = true;
    }
  }

  private static boolean isDescriptor(String target) {
    return !target.isEmpty()
        && target.chars().allMatch(c -> c == '-' || VariableNames.isDigit((char) c));
  }

  private static boolean isStream(String target) {
    return target.startsWith("/dev/") && target.matches("/dev/(stdout|stderr|tty|fd/[0-9]+)");
  }
}

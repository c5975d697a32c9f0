package dev.ironlint.shell;

import dev.ironlint.shell.syntax.PlainSight;
import dev.ironlint.shell.syntax.ShellNode;
import dev.ironlint.shell.syntax.ShellParser;
import dev.ironlint.shell.syntax.ShellSyntaxException;
import dev.ironlint.shell.syntax.Word;
import java.util.ArrayList;
import java.util.List;

/** Follows the control flow of a syntax tree and notes each step. */
final class Walk {
  /** A loop over more words than this is followed once, with its variable unknown. */
  private static final int MAX_UNROLLED = 32;

  @FunctionalInterface
  interface Stretch<T> {
    T follow() throws ShellSyntaxException;
  }

  final List<Step> steps = new ArrayList<>();

  final WrittenScripts written = new WrittenScripts();

  final Budget budget;
  final Listings listings;
  final Expander expander;
  ShellState scope;
  boolean background;

  /** What is left of standard input. */
  StreamContent input = StreamContent.UNKNOWN;

  private final CommandResolver dispatch = new CommandResolver(this);
  private final Plumbing plumbing = new Plumbing(this);
  private int conditions;
  private int loops;

  Walk(ShellState scope, Budget budget, Listings listings) {
    this.listings = listings;
    this.scope = scope;
    this.budget = budget;
    this.expander = new Expander(this, budget);
  }

  Trace trace(String command) throws ShellSyntaxException {
    script(command);
    return new Trace(steps, background, scope.environment);
  }

  boolean certain() {
    return conditions == 0 && !scope.adrift;
  }

  CommandResult script(String text) throws ShellSyntaxException {
    budget.spend(text.length());
    ShellNode script;
    try {
      script = ShellParser.parse(text);
    } catch (ShellSyntaxException e) {
      if (e.pastLimit()) {
        throw e;
      }
      return inPart(PlainSight.commandsIn(text));
    }
    return text.contains(Argument.HOLE) ? inPart(script) : visit(script);
  }

  private CommandResult inPart(ShellNode visible) throws ShellSyntaxException {
    perhaps(() -> visit(visible));
    dispatch.run(List.of(Argument.UNKNOWN));
    return CommandResult.UNKNOWN;
  }

  /** Follows a stretch that may not run. */
  <T> T perhaps(Stretch<T> stretch) throws ShellSyntaxException {
    ShellState before = scope.copy();
    conditions++;
    T result = stretch.follow();
    conditions--;
    scope.joinWith(before);
    return result;
  }

  /** Follows a stretch that runs in a process of its own. */
  CommandResult apart(Stretch<CommandResult> stretch) throws ShellSyntaxException {
    ShellState outer = scope;
    scope = outer.copy();
    CommandResult outcome = stretch.follow();
    boolean adrift = scope.adrift;
    scope = outer;
    return adrift ? outcome.inDoubt() : outcome;
  }

  StreamContent takeInput() {
    StreamContent taken = input;
    input = StreamContent.UNKNOWN;
    return taken;
  }

  /** What a substitution prints. Its steps are out of turn with the redirections around it. */
  StreamContent alongside(ShellNode body) throws ShellSyntaxException {
    return apart(() -> perhaps(() -> visit(body))).printed();
  }

  CommandResult visit(ShellNode node) throws ShellSyntaxException {
    budget.enter();
    CommandResult outcome =
        switch (node) {
          case ShellNode.Simple simple -> simple(simple);
          case ShellNode.Sequence(List<ShellNode> commands) -> sequence(commands);
          case ShellNode.Chain chain -> chain(chain);
          case ShellNode.Pipeline pipeline -> plumbing.pipeline(pipeline);
          case ShellNode.Subshell(ShellNode body) -> apart(() -> visit(body));
          case ShellNode.Redirected(ShellNode body, var redirections) ->
              plumbing.redirect(redirections, () -> visit(body));
          case ShellNode.Background(ShellNode command) -> {
            background = true;
            yield new CommandResult(alongside(command).inDoubt(), false);
          }
          case ShellNode.Choice(ShellNode test, List<ShellNode> branches) -> choice(test, branches);
          case ShellNode.Loop(ShellNode test, ShellNode body) ->
              repeat(() -> sequence(List.of(test, body)));
          case ShellNode.ForEach loop -> forEach(loop);
          case ShellNode.Definition(String name, ShellNode body) -> {
            scope.define(name, body);
            yield CommandResult.SILENT;
          }
          case ShellNode.Evaluation(List<Word> words) -> {
            expander.arguments(words);
            yield new CommandResult(StreamContent.EMPTY, false);
          }
        };
    budget.leave();
    return outcome;
  }

  private CommandResult simple(ShellNode.Simple command) throws ShellSyntaxException {
    List<Argument> words = Builtins.expand(command.words(), expander);
    return plumbing.redirect(
        command.redirections(), () -> dispatch.command(command.assignments(), words));
  }

  private CommandResult sequence(List<ShellNode> commands) throws ShellSyntaxException {
    List<CommandResult> outcomes = new ArrayList<>(commands.size());
    for (ShellNode command : commands) {
      outcomes.add(visit(command));
      scope.adrift |= scope.exitsOnError && !outcomes.getLast().dependable();
    }
    return CommandResult.ofAll(outcomes);
  }

  private CommandResult chain(ShellNode.Chain chain) throws ShellSyntaxException {
    List<CommandResult> outcomes = new ArrayList<>(List.of(visit(chain.first())));
    List<ShellNode.Link> links = chain.links();
    int at = 0;
    for (; at < links.size() && outcomes.getLast().dependable(); at++) {
      ShellNode command = links.get(at).command();
      if (links.get(at).onSuccess()) {
        outcomes.add(visit(command));
      } else {
        // A fallback such as `cd x || exit` casts no doubt on what follows.
        alongside(command);
        outcomes.add(new CommandResult(StreamContent.UNKNOWN, true));
      }
    }
    while (at < links.size()) {
      // In a run of one operator, each command can count on those before it.
      List<ShellNode> run = new ArrayList<>();
      boolean operator = links.get(at).onSuccess();
      for (; at < links.size() && links.get(at).onSuccess() == operator; at++) {
        run.add(links.get(at).command());
      }
      outcomes.add(perhaps(() -> sequence(run)).inDoubt());
    }
    return CommandResult.ofAll(outcomes);
  }

  private CommandResult choice(ShellNode test, List<ShellNode> branches)
      throws ShellSyntaxException {
    List<CommandResult> outcomes = new ArrayList<>(List.of(visit(test)));
    for (ShellNode branch : branches) {
      outcomes.add(perhaps(() -> visit(branch)));
    }
    return CommandResult.ofAll(outcomes).inDoubt();
  }

  /** Follows a loop's body again for as long as a round makes another variable unknown. */
  private CommandResult repeat(Stretch<CommandResult> body) throws ShellSyntaxException {
    ShellState before;
    do {
      before = scope.copy();
      perhaps(body);
    } while (scope.joinWith(before));
    return CommandResult.UNKNOWN;
  }

  private CommandResult forEach(ShellNode.ForEach loop) throws ShellSyntaxException {
    List<Argument> values = expander.arguments(loop.values());
    boolean unroll = !values.isEmpty() && values.size() <= MAX_UNROLLED && loops < 2;
    loops++;
    for (Argument value : unroll ? values : List.of(Argument.UNKNOWN)) {
      repeat(
          () -> {
            scope.assign(loop.variable(), value);
            return visit(loop.body());
          });
    }
    loops--;
    return CommandResult.UNKNOWN;
  }
}

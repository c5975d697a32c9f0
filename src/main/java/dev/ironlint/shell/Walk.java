package dev.ironlint.shell;

import dev.ironlint.shell.syntax.Node;
import dev.ironlint.shell.syntax.PlainSight;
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
  Scope scope;
  boolean background;

  /** What is left of standard input. */
  Content input = Content.UNKNOWN;

  private final Dispatch dispatch = new Dispatch(this);
  private final Plumbing plumbing = new Plumbing(this);
  private int conditions;
  private int loops;

  Walk(Scope scope, Budget budget, Listings listings) {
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

  Outcome script(String text) throws ShellSyntaxException {
    budget.spend(text.length());
    Node script;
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

  private Outcome inPart(Node visible) throws ShellSyntaxException {
    perhaps(() -> visit(visible));
    dispatch.run(List.of(Argument.UNKNOWN));
    return Outcome.UNKNOWN;
  }

  /** Follows a stretch that may not run. */
  <T> T perhaps(Stretch<T> stretch) throws ShellSyntaxException {
    Scope before = scope.copy();
    conditions++;
    T result = stretch.follow();
    conditions--;
    scope.joinWith(before);
    return result;
  }

  /** Follows a stretch that runs in a process of its own. */
  Outcome apart(Stretch<Outcome> stretch) throws ShellSyntaxException {
    Scope outer = scope;
    scope = outer.copy();
    Outcome outcome = stretch.follow();
    boolean adrift = scope.adrift;
    scope = outer;
    return adrift ? outcome.inDoubt() : outcome;
  }

  Content takeInput() {
    Content taken = input;
    input = Content.UNKNOWN;
    return taken;
  }

  /** What a substitution prints. Its steps are out of turn with the redirections around it. */
  Content alongside(Node body) throws ShellSyntaxException {
    return apart(() -> perhaps(() -> visit(body))).printed();
  }

  Outcome visit(Node node) throws ShellSyntaxException {
    budget.enter();
    Outcome outcome =
        switch (node) {
          case Node.Simple simple -> simple(simple);
          case Node.Sequence(List<Node> commands) -> sequence(commands);
          case Node.Chain chain -> chain(chain);
          case Node.Pipeline pipeline -> plumbing.pipeline(pipeline);
          case Node.Subshell(Node body) -> apart(() -> visit(body));
          case Node.Redirected(Node body, var redirections) ->
              plumbing.redirect(redirections, () -> visit(body));
          case Node.Background(Node command) -> {
            background = true;
            yield new Outcome(alongside(command).inDoubt(), false);
          }
          case Node.Choice(Node test, List<Node> branches) -> choice(test, branches);
          case Node.Loop(Node test, Node body) -> repeat(() -> sequence(List.of(test, body)));
          case Node.ForEach loop -> forEach(loop);
          case Node.Definition(String name, Node body) -> {
            scope.define(name, body);
            yield Outcome.SILENT;
          }
          case Node.Evaluation(List<Word> words) -> {
            expander.arguments(words);
            yield new Outcome(Content.EMPTY, false);
          }
        };
    budget.leave();
    return outcome;
  }

  private Outcome simple(Node.Simple command) throws ShellSyntaxException {
    List<Argument> words = Builtins.expand(command.words(), expander);
    return plumbing.redirect(
        command.redirections(), () -> dispatch.command(command.assignments(), words));
  }

  private Outcome sequence(List<Node> commands) throws ShellSyntaxException {
    List<Outcome> outcomes = new ArrayList<>(commands.size());
    for (Node command : commands) {
      outcomes.add(visit(command));
      scope.adrift |= scope.exitsOnError && !outcomes.getLast().dependable();
    }
    return Outcome.ofAll(outcomes);
  }

  private Outcome chain(Node.Chain chain) throws ShellSyntaxException {
    List<Outcome> outcomes = new ArrayList<>(List.of(visit(chain.first())));
    List<Node.Link> links = chain.links();
    int at = 0;
    for (; at < links.size() && outcomes.getLast().dependable(); at++) {
      Node command = links.get(at).command();
      if (links.get(at).onSuccess()) {
        outcomes.add(visit(command));
      } else {
        // A fallback such as `cd x || exit` casts no doubt on what follows.
        alongside(command);
        outcomes.add(new Outcome(Content.UNKNOWN, true));
      }
    }
    while (at < links.size()) {
      // In a run of one operator, each command can count on those before it.
      List<Node> run = new ArrayList<>();
      boolean operator = links.get(at).onSuccess();
      for (; at < links.size() && links.get(at).onSuccess() == operator; at++) {
        run.add(links.get(at).command());
      }
      outcomes.add(perhaps(() -> sequence(run)).inDoubt());
    }
    return Outcome.ofAll(outcomes);
  }

  private Outcome choice(Node test, List<Node> branches) throws ShellSyntaxException {
    List<Outcome> outcomes = new ArrayList<>(List.of(visit(test)));
    for (Node branch : branches) {
      outcomes.add(perhaps(() -> visit(branch)));
    }
    return Outcome.ofAll(outcomes).inDoubt();
  }

  /** Follows a loop's body again for as long as a round makes another variable unknown. */
  private Outcome repeat(Stretch<Outcome> body) throws ShellSyntaxException {
    Scope before;
    do {
      before = scope.copy();
      perhaps(body);
    } while (scope.joinWith(before));
    return Outcome.UNKNOWN;
  }

  private Outcome forEach(Node.ForEach loop) throws ShellSyntaxException {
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
    return Outcome.UNKNOWN;
  }
}

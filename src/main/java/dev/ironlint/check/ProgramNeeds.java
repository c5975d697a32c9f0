package dev.ironlint.check;

import dev.ironlint.shell.syntax.ShellNode;
import dev.ironlint.shell.syntax.ShellParser;
import dev.ironlint.shell.syntax.ShellSyntaxException;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/** Which programs a shell command cannot do without, and which it is prepared to miss. */
public final class ProgramNeeds {
  private static final Set<String> LOOKUPS = Set.of("which", "type", "hash", "test", "[");
  private static final Set<String> PROBES = Set.of("--version", "-V", "version", "--help");

  /** After one of these, the rest may not run, or may find its programs elsewhere. */
  private static final Set<String> TURNS = Set.of("exit", "exec", "eval", ".", "source", "export");

  private final Set<String> certain = new LinkedHashSet<>();
  private final Set<String> sought = new HashSet<>();
  private final Set<String> withFallback = new HashSet<>();
  private final Set<String> withoutFallback = new HashSet<>();
  private boolean turned;
  private boolean moved;

  public ProgramNeeds(String command) {
    try {
      visit(ShellParser.parse(command), true, false);
    } catch (ShellSyntaxException unparsable) {
      // It would start nothing.
    }
  }

  /** Whether the command looks for the program first, or goes on with `||` wherever it fails. */
  public boolean isOptional(String program) {
    return sought.contains(program)
        || (withFallback.contains(program) && !withoutFallback.contains(program));
  }

  /**
   * What every run needs, by names that hold in the directory and search path that it starts with.
   */
  List<String> certain() {
    return certain.stream().filter(program -> !isOptional(program)).toList();
  }

  private void visit(ShellNode node, boolean always, boolean fallback) {
    switch (node) {
      case ShellNode.Simple simple -> {
        node.forEachChild(child -> visit(child, always, false));
        note(simple, always, fallback);
      }
      case ShellNode.Chain chain -> visitChain(chain, always);
      case ShellNode.Pipeline(List<ShellNode> stages, boolean negated) ->
          stages.forEach(stage -> visit(stage, always, fallback && !negated && stages.size() == 1));
      case ShellNode.Choice choice -> {
        visit(choice.test(), always, false);
        choice.branches().forEach(branch -> visit(branch, false, false));
      }
      case ShellNode.Loop _, ShellNode.ForEach _, ShellNode.Definition _ ->
          node.forEachChild(child -> visit(child, false, false));
      default -> node.forEachChild(child -> visit(child, always, fallback));
    }
  }

  private void visitChain(ShellNode.Chain chain, boolean always) {
    ShellNode command = chain.first();
    boolean reached = always;
    for (ShellNode.Link next : chain.links()) {
      visit(command, reached, !next.onSuccess() && !onlyFails(next.command()));
      reached &= next.onSuccess() && wordsOf(command).indexOf("cd") == 0;
      command = next.command();
    }
    visit(command, reached, false);
  }

  private void note(ShellNode.Simple simple, boolean always, boolean fallback) {
    turned |= simple.assignments().stream().anyMatch(each -> each.name().equals("PATH"));
    List<String> words = wordsOf(simple);
    if (words.isEmpty()) {
      return;
    }
    String program = words.getFirst();
    if (LOOKUPS.contains(program) || (program.equals("command") && words.contains("-v"))) {
      sought.addAll(words.subList(1, words.size()));
    } else if (words.size() == 2 && PROBES.contains(words.getLast())) {
      sought.add(program);
    }
    (fallback ? withFallback : withoutFallback).add(program);
    if (always && !turned && !(moved && program.contains("/"))) {
      certain.add(program);
    }
    turned |= TURNS.contains(program);
    moved |= program.equals("cd");
  }

  /** `tool || exit 1` only tidies the status. */
  private static boolean onlyFails(ShellNode node) {
    return String.join(" ", wordsOf(node)).matches("false|exit( [1-9]\\d*| )?");
  }

  /** A word that comes from an expansion is the empty string. */
  private static List<String> wordsOf(ShellNode node) {
    return node instanceof ShellNode.Simple simple
        ? simple.words().stream().map(word -> Objects.toString(word.literal(), "")).toList()
        : List.of();
  }
}

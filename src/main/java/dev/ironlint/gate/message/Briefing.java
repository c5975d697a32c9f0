package dev.ironlint.gate.message;

import dev.ironlint.glob.Glob;
import dev.ironlint.policy.Check;
import dev.ironlint.policy.Event;
import dev.ironlint.policy.Guards;
import dev.ironlint.policy.Method;
import dev.ironlint.policy.Policy;
import dev.ironlint.text.Printable;
import dev.ironlint.verdict.Outcome;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The few lines that tell an agent the rules when its session starts. */
public final class Briefing {
  private static final int MAX_NAMED = 12;
  private static final int MAX_ADVICE_CHARS = 100;

  private Briefing() {}

  /**
   * @param unready why a check's tool cannot start, by the id of the check
   */
  public static List<Notice> of(Policy policy, Map<String, Outcome.Broken> unready) {
    List<String> lines =
        new ArrayList<>(
            List.of("IronLint checks your changes in this project, however you make them."));
    List<Check> checks = policy.checks();
    Predicate<Check> perEdit =
        check ->
            !check.deferral().everything()
                && check.events().stream().anyMatch(event -> !event.takesSet());
    Predicate<Check> atCommit = check -> check.events().equals(Set.of(Event.PRE_COMMIT));
    name(
        lines,
        "On each edit: %s.",
        checks.stream().filter(perEdit.and(check -> !check.fix())).map(Briefing::describe));
    name(
        lines,
        "Before you finish: %s.",
        checks.stream()
            .filter(perEdit.or(atCommit).or(Check::fix).negate())
            .map(Briefing::describe));
    name(lines, "At a commit: %s.", checks.stream().filter(atCommit).map(Briefing::describe));
    name(
        lines,
        "IronLint repairs layout when you finish (%s), so rewrite nothing for it. Format your files yourself only before a commit.",
        checks.stream().filter(Check::fix).map(Check::id));
    Guards guards = policy.guards();
    List<String> banned = new ArrayList<>();
    if (guards.lintConfig() != Guards.LintConfig.ALLOW) {
      banned.add(
          guards.lintConfig() == Guards.LintConfig.WEAKEN
              ? "weaken a linter's config"
              : "turn a lint rule off");
    }
    if (guards.tests() != Guards.Tests.ALLOW) {
      banned.add("skip, weaken or drop a test to get it to pass");
    }
    switch (guards.suppressions()) {
      case ALLOW -> {}
      case NAMED -> banned.add("add a suppression comment that names no rule");
      case EXPLAINED -> banned.add("add a suppression comment without its rule and a reason");
      case REFUSE -> banned.add("add a suppression comment");
    }
    if (!banned.isEmpty()) {
      lines.add("Do not " + String.join("; do not ", banned) + ".");
    }
    name(lines, "Do not change, move or delete %s.", guards.protect().stream().map(Glob::pattern));
    lines.add("If a check cannot be met honestly, leave it failing and tell the user.");
    List<String> troubles =
        unready.entrySet().stream()
            .limit(MAX_NAMED)
            .map(each -> cannotRun(each.getKey(), each.getValue()))
            .toList();
    lines.addAll(troubles);
    return Stream.concat(
            Stream.of(Notice.toAgent(String.join("\n", lines))),
            troubles.stream().map(each -> Notice.toPerson("IronLint: " + each)))
        .toList();
  }

  public static List<Notice> notInForce(String reason) {
    String text =
        "IronLint's policy is not in force, so the agent's edits will be refused: "
            + Printable.block(reason);
    return List.of(
        Notice.toPerson(text),
        Notice.toAgent(text + "\nOnly the user can settle this. Tell them before you start."));
  }

  static String cannotRun(String check, Outcome.Broken why) {
    return "[" + Printable.line(check) + "] cannot run: " + Printable.line(why.detail());
  }

  private static String describe(Check check) {
    String about =
        check.message() != null
            ? check.message()
            : check.name() != null
                ? check.name()
                : check.method() instanceof Method.Uses(String tool) ? tool : check.id();
    return about.equals(check.id())
        ? about
        : check.id()
            + " ("
            + Printable.shortened(about.strip().replaceAll("\\s+", " "), MAX_ADVICE_CHARS)
            + ")";
  }

  private static void name(List<String> lines, String sentence, Stream<String> items) {
    List<String> all = items.toList();
    if (!all.isEmpty()) {
      lines.add(sentence.replace("%s", Printable.names(all, MAX_NAMED)));
    }
  }
}

package dev.ironlint.guard.self.attempts;

import dev.ironlint.agent.Agent;
import dev.ironlint.guard.self.switches.ProtectedFile;
import dev.ironlint.guard.self.switches.Registration;
import dev.ironlint.os.Disk;
import dev.ironlint.os.RealPaths;
import dev.ironlint.shell.Argument;
import dev.ironlint.shell.Options;
import dev.ironlint.shell.Step;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The commands that approve a policy or take the gate away, and so are for a person to run. */
final class ReservedCommands {
  private static final Set<String> REMOVING =
      Set.of("uninstall", "remove", "rm", "disable", "disable-all", "unlink", "un");

  private ReservedCommands() {}

  static @Nullable String refusal(Step.Run run) {
    List<String> words = Argument.texts(run.arguments());
    String refusal =
        switch (run.program()) {
          case "ironlint" -> ironlint(run.arguments());
          case "sh", "bash", "java", "source", "." -> throughInterpreter(run.arguments());
          case "trust" -> run.directory().toString().contains(".ironlint") ? trusting() : null;
          case "lefthook", "pre-commit", "pre_commit", "prek", "husky", "hk", "overcommit" ->
              uninstallsHooks(words) ? removing("git's hooks") : null;
          case "brew", "cargo", "npm", "pnpm", "yarn" -> packageManager(words);
          default ->
              Agent.isProgram(run.program()) && removesPlugin(words)
                  ? removing("IronLint's hooks")
                  : null;
        };
    if (refusal == null && !run.spelling().isKnown() && run.program().contains(Argument.HOLE)) {
      refusal = words.equals(List.of("trust")) ? trusting() : null;
    }
    return refusal == null || asksForHelp(words) ? null : refusal;
  }

  /**
   * Refuses a hook manager's command that writes its own script over the one that runs IronLint.
   */
  static @Nullable String overwritingGitHook(Step.Run run, NearbySwitches nearby) {
    List<String> words = Argument.texts(run.arguments());
    boolean overwrites =
        switch (run.program()) {
          case "pre-commit", "pre_commit", "prek" ->
              firstOperand(words).equals("install") && isForcedPreCommitInstall(run.arguments());
          case "simple-git-hooks" -> true;
          default -> false;
        };
    if (!overwrites || asksForHelp(words)) {
      return null;
    }
    return nearby
        .firstInUse(
            (file, kind) ->
                kind == ProtectedFile.GIT_HOOK
                    && RealPaths.name(file).startsWith("pre-commit")
                    && Disk.read(file)
                        .filter(script -> Registration.mentionsUs(script.latin1()))
                        .isPresent())
        .map(
            _ ->
                "This command would overwrite the git hook that runs IronLint, which an agent may not do. "
                    + ProtectedFile.ASK)
        .orElse(null);
  }

  /** Without force, the script that was there is kept and run. */
  private static boolean isForcedPreCommitInstall(List<Argument> arguments) {
    Options options = Options.of(arguments, "-t --hook-type -c --config");
    List<String> types = Argument.texts(options.values("-t", "--hook-type"));
    return options.has("-f", "--overwrite", "--force")
        && (types.isEmpty() || types.contains("pre-commit"));
  }

  private static boolean asksForHelp(List<String> words) {
    return words.stream()
        .takeWhile(word -> !word.equals("--"))
        .anyMatch(word -> word.equals("--help") || word.equals("-h"));
  }

  /** The launcher is a bash script, and behind it is a jar. */
  private static @Nullable String throughInterpreter(List<Argument> arguments) {
    for (int at = arguments.size() - 1; at >= 0; at--) {
      if (arguments
          .get(at)
          .programName()
          .matches("ironlint([-.\\w]*\\.jar)?|dev\\.ironlint\\.main")) {
        return ironlint(arguments.subList(at + 1, arguments.size()));
      }
    }
    return null;
  }

  private static @Nullable String ironlint(List<Argument> arguments) {
    Options options = Options.of(arguments, "--config --dir --harness");
    String subcommand = options.operand(0);
    if (subcommand.contains(Argument.HOLE)) {
      return "This command does not show which ironlint command it runs, and some are for a person only. Spell it out.";
    }
    return switch (subcommand) {
      case "trust" -> trusting();
      case "untrust" ->
          "`ironlint untrust` withdraws the approval of a policy, which a person must do. "
              + ProtectedFile.ASK;
      case "allow" ->
          "`ironlint allow` grants an exception, which a person must do. Fix the change, or tell the user why it is needed and ask them to run the command in their own terminal.";
      case "update" ->
          options.has("--from")
              ? "`ironlint update --from` puts another program in IronLint's place, which only a person may do. "
                  + ProtectedFile.ASK
              : null;
      case "init" ->
          options.has("--uninstall") && !options.has("--dry-run")
              ? removing("IronLint's hooks")
              : null;
      default -> null;
    };
  }

  private static String trusting() {
    return "`ironlint trust` approves a policy, which a person must do. Tell the user what changed, and ask them to run it in their own terminal.";
  }

  private static String removing(String what) {
    return "This command would remove or disable "
        + what
        + ", which an agent may not do. Fix what the checks report. "
        + ProtectedFile.ASK;
  }

  private static boolean removesPlugin(List<String> words) {
    if (words.contains("config") && words.contains("set") && words.contains("disableAllHooks")) {
      return true;
    }
    boolean ours =
        words.stream().anyMatch(word -> word.startsWith("ironlint") || word.contains("/ironlint"))
            || !Collections.disjoint(words, List.of("--all", "-a", "disable-all"))
            || (words.contains("features") && words.getLast().endsWith("hooks"));
    return ours && !Collections.disjoint(words, REMOVING) && !words.contains("mcp");
  }

  private static boolean uninstallsHooks(List<String> words) {
    return firstOperand(words).equals("uninstall") || words.contains("--uninstall");
  }

  private static String firstOperand(List<String> words) {
    return words.stream().filter(word -> !word.startsWith("-")).findFirst().orElse("");
  }

  private static @Nullable String packageManager(List<String> words) {
    return REMOVING.contains(firstOperand(words)) && words.contains("ironlint")
        ? removing("IronLint")
        : null;
  }
}

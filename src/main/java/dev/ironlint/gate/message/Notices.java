package dev.ironlint.gate.message;

import dev.ironlint.gate.pipeline.CheckPlan;
import dev.ironlint.gate.pipeline.PolicyLookup;
import dev.ironlint.os.Disk;
import dev.ironlint.os.RealPaths;
import dev.ironlint.policy.Policy;
import dev.ironlint.text.Printable;
import dev.ironlint.text.Problem;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.stream.Collectors;

/** The sentences that a hook says beside its verdict. */
public final class Notices {
  private static final int MAX_NAMED = 20;

  private Notices() {}

  public static Notice stateTrouble(Problem trouble) {
    return new Notice(
        false,
        "state",
        "IronLint could not keep track of this turn, so it could not check everything that is owed: "
            + Problem.describe(trouble)
            + ". Run `ironlint check` when the agent is done.");
  }

  public static Notice logTrouble(Problem trouble) {
    return Notice.toPerson("IronLint could not write its log: " + Problem.describe(trouble));
  }

  public static Notice couldNotCompare(Problem failure) {
    return Notice.toPerson(
        "IronLint could not check what the agent's command changed: " + Problem.describe(failure));
  }

  public static Notice startNotSeen() {
    return Notice.toPerson(
        "IronLint could not check all that this tool call changed, since it did not see the call start. Run `ironlint check`.");
  }

  /** Of the files that cannot be read, only those count that a check covers. */
  public static List<Notice> notRead(List<Path> unread, List<Path> leftOut, PolicyLookup policies) {
    List<Notice> notices = new ArrayList<>();
    for (Path file : unread) {
      for (Policy policy :
          policies.governingFile(file).map(PolicyLookup::inForce).stream().toList()) {
        String name = RealPaths.relative(policy.root(), file);
        String why =
            !Files.exists(file)
                ? "its name is not valid UTF-8"
                : file.toFile().length() > Disk.MAX_FILE_BYTES
                    ? "it is over the limit of 256 MiB"
                    : "it cannot be read";
        if (policy.checks().stream().anyMatch(check -> CheckPlan.covers(check, name))) {
          notices.add(
              Notice.toPerson(
                  "IronLint could not check " + Printable.line(name) + ": " + why + "."));
        }
      }
    }
    List<String> names =
        leftOut.stream()
            .flatMap(
                file -> policies.rootOf(file).map(root -> RealPaths.relative(root, file)).stream())
            .toList();
    if (!names.isEmpty()) {
      notices.add(
          Notice.toPerson(
              "IronLint could not check "
                  + names.size()
                  + " of the changed files, such as "
                  + Printable.line(names.getFirst())
                  + ": it leaves out the largest where a change is over the limit of 512 MiB. Run `ironlint check`."));
    }
    return notices;
  }

  public static Notice hookSettingsChanged(Collection<String> files) {
    return Notice.toPerson(
        "IronLint's approval or hook settings changed during the agent's turn: "
            + Printable.line(String.join(", ", files))
            + ". If that was not you, review them and run `ironlint doctor`.");
  }

  public static List<Notice> policyChange(Path file) {
    return List.of(
        Notice.toAgent(
            "IronLint: this changes the policy. Other edits will be refused until the user has reviewed it and run `ironlint trust`."),
        Notice.toPerson(
            "The agent is changing IronLint's policy in "
                + Printable.line(file.toString())
                + ". Review it, then run `ironlint trust`."));
  }

  /** The agent hears of it too, in case it is held and has the old text in mind. */
  public static List<Notice> formatted(List<String> names) {
    if (names.isEmpty()) {
      return List.of();
    }
    String text = "IronLint formatted " + Printable.names(names, MAX_NAMED) + ".";
    return List.of(
        Notice.toPerson(text), Notice.toAgent(text + " Read a file again before you edit it."));
  }

  public static List<Notice> repairLayout(Path root, List<String> commands) {
    return commands.isEmpty()
        ? List.of()
        : List.of(
            Notice.toAgent(
                "To repair the layout, run this in "
                    + Printable.line(root.toString())
                    + ":"
                    + indented(commands)));
  }

  /** For what the policy or a check has worded already. */
  public static Notice forPerson(String text) {
    return Notice.toPerson(text);
  }

  /** For a note that waited until the edit had landed. */
  public static Notice forAgent(String text) {
    return Notice.toAgent(text);
  }

  /** A person's save looks like a call's write, and the agent must not undo it to get on. */
  public static Notice mayBeThePersons() {
    return Notice.toAgent(
        "If your commands cannot have written one of these files, the user saved it meanwhile. Leave their work as it is, and tell them.");
  }

  public static Notice offDisk(String name) {
    return Notice.toAgent(
        "That version of "
            + Printable.line(name)
            + " is in the commit or stash that the command made, not on disk.");
  }

  public static Notice refusalIgnored(String name, String source) {
    return Notice.toPerson(
        "IronLint had refused a change to "
            + Printable.line(name)
            + " for "
            + Printable.line(source)
            + ", and the agent wrote it all the same.");
  }

  /**
   * @param debts each as "[check] file"
   */
  public static Notice owedOffDisk(Collection<String> debts) {
    return Notice.toPerson(
        "IronLint: the agent's work on these failed its checks, and then left the disk for a stash, another branch or a removed worktree. It is owed again if git brings it back:"
            + indented(debts));
  }

  /** For a session that ended before anyone could be told. */
  public static List<Notice> interruptedEarlier(Collection<String> failures) {
    String text =
        "IronLint: when this session was last interrupted, these files had changed and failed their checks. It is not known who changed them. `ironlint check` shows the findings."
            + indented(failures);
    return List.of(Notice.toAgent(text), Notice.toPerson(text));
  }

  private static String indented(Collection<String> lines) {
    return lines.stream().map(line -> "\n  " + Printable.line(line)).collect(Collectors.joining());
  }
}

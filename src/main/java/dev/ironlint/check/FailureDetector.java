package dev.ironlint.check;

import dev.ironlint.os.Environment;
import dev.ironlint.os.RealPaths;
import dev.ironlint.shell.Programs;
import dev.ironlint.text.Bytes;
import java.nio.file.Files;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;

/** Tells when a command's exit status is no verdict: `! nosuchtool` exits 0, and a typo exits 2. */
record FailureDetector(String command, Bytes content, RunContext context) {
  /** The shell's $0, which marks its own complaints apart from those of a shell that it runs. */
  static final String SHELL_NAME = "ironlint-sh";

  /** Why the command counts as not run, with any evidence that its output lacks. */
  record Sign(String reason, String evidence) {}

  Optional<Sign> behindPass(Bytes stdout, Bytes stderr) {
    boolean redirects = command.contains("2>") || command.contains("&>");
    String said = redirects ? stderr.text() + stdout.text() : stderr.text();
    Optional<Sign> sign =
        said.isEmpty()
            ? Optional.empty()
            : search(FailurePattern.ALWAYS, said, false)
                .or(() -> search(FailurePattern.BEHIND_A_PASS, said, false));
    return sign.isEmpty() && redirects ? missingProgram() : sign;
  }

  /** A command that said anything else first may have found something, and its block stands. */
  Optional<Sign> behindFailure(Bytes stdout, Bytes stderr) {
    return stderr.isEmpty() || !stdout.text().isBlank()
        ? Optional.empty()
        : search(FailurePattern.ALWAYS, stderr.text(), true);
  }

  private Optional<Sign> search(List<FailurePattern> complaints, String said, boolean atStart) {
    for (FailurePattern complaint : complaints) {
      Matcher match = complaint.text().matcher(said);
      if (atStart
          ? match.lookingAt() && isReal(match)
          : match.results().limit(100).anyMatch(this::isReal)) {
        return Optional.of(new Sign(complaint.reason(), ""));
      }
    }
    return Optional.empty();
  }

  /**
   * Not a tool's remark of the same shape, a quote of the content, or a failure that was foreseen.
   */
  private boolean isReal(MatchResult match) {
    Set<String> groups = match.namedGroups().keySet();
    return (!groups.contains("who") || isOwnCode(match.group("who")))
        && !(groups.contains("what") && new ProgramNeeds(command).isOptional(match.group("what")))
        && !content.text().contains(match.group());
  }

  /** A shell that runs commands, or one of the policy's approved scripts. */
  private boolean isOwnCode(String speaker) {
    String name = speaker.substring(speaker.lastIndexOf('/') + 1);
    return List.of(SHELL_NAME, "sh", "bash", "dash").contains(name)
        || context.trusted().scripts().keySet().stream()
            .map(RealPaths::name)
            .anyMatch(name::equals);
  }

  /** For a command that throws its shell's complaints away. */
  private Optional<Sign> missingProgram() {
    Environment environment = context.invocation().environment();
    List<String> programs = Programs.namedIn(command);
    return new ProgramNeeds(command)
        .certain().stream()
            .filter(programs::contains)
            .filter(
                program ->
                    program.contains("/")
                        ? !Files.exists(context.root().resolve(program))
                        : environment.which(program, context.root()).isEmpty())
            .findFirst()
            .map(program -> new Sign("not_found", program + ": not found"));
  }
}

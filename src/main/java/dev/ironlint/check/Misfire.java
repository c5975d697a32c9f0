package dev.ironlint.check;

import dev.ironlint.os.Environment;
import dev.ironlint.shell.Programs;
import java.nio.file.Files;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A sign that a command's exit status is not a verdict: `! nosuchtool` exits 0, a typo exits 2. */
record Misfire(String reason, String evidence) {
  /** The shell's $0, which marks its own complaints apart from those of a shell that it runs. */
  static final String SHELL_NAME = "ironlint-sh";

  private record Sign(String reason, Pattern line) {
    Sign(String reason, String line) {
      this(reason, Pattern.compile("(?m)^" + line + "$"));
    }
  }

  /** Loaded only for a command that wrote to stderr. */
  private static final class Signs {
    static final List<Sign> BEHIND_A_PASS =
        List.of(
            new Sign("not_found", "[^:\\n]+: (line )?\\d+: [^\\n]+: (command )?not found"),
            new Sign("not_found", "(ba)?sh: [^\\n]+: command not found"),
            new Sign(
                "not_found",
                "(env|xargs|timeout|" + SHELL_NAME + "): [^\\n]+: No such file or directory"),
            new Sign("not_found", "\\S*python[\\d.]*: (No module named|can't open file) [^\\n]*"),
            new Sign("not_executable", SHELL_NAME + ": (line )?\\d+: [^\\n]+: Permission denied"),
            new Sign(
                "grep_failed",
                "(\\S*/)?([ef]?grep|rg): (?!warning:|.*binary file matches|write error)[^\\n]+"));
    static final List<Sign> BEHIND_A_FAILURE =
        List.of(
            new Sign(
                "syntax_error",
                SHELL_NAME
                    + ": (\\d+: Syntax error|-c: line \\d+: (syntax error|unexpected))[^\\n]*"),
            new Sign("not_found", "\\S*python[\\d.]*: (No module named|can't open file) [^\\n]*"),
            new Sign("not_found", "sh: 0: (cannot|Can't) open [^\\n]*"));
  }

  static Optional<Misfire> behind(int status, String stderr, String command, Workplace workplace) {
    if (!stderr.isEmpty()) {
      for (Sign sign : status == 0 ? Signs.BEHIND_A_PASS : Signs.BEHIND_A_FAILURE) {
        Matcher line = sign.line().matcher(stderr);
        if (line.find()) {
          return Optional.of(new Misfire(sign.reason(), line.group()));
        }
      }
    }
    return status == 0 && hidesStderr(command)
        ? missingProgram(command, workplace)
        : Optional.empty();
  }

  /** A command that looks for its program, or finds it by its own means, knows what it does. */
  private static boolean hidesStderr(String command) {
    return (command.contains("2>") || command.contains("&>"))
        && Stream.of("command -v", "which ", "type ", "hash ", "PATH=", "activate", "cd ", "-x ")
            .noneMatch(command::contains);
  }

  private static Optional<Misfire> missingProgram(String command, Workplace workplace) {
    Environment environment = workplace.invocation().environment();
    Predicate<String> missing =
        program ->
            program.contains("/")
                ? !Files.exists(workplace.root().resolve(program))
                : environment.which(program, workplace.root()).isEmpty();
    return Programs.namedIn(command).stream()
        .filter(missing)
        .findFirst()
        .map(program -> new Misfire("not_found", program + ": not found"));
  }
}

package dev.ironlint.linter.run;

import dev.ironlint.json.Json;
import dev.ironlint.json.JsonReader;
import dev.ironlint.json.JsonSyntaxException;
import dev.ironlint.linter.spec.ToolCommands;
import dev.ironlint.text.Bytes;
import dev.ironlint.verdict.Finding;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;

/** What a linter printed, and its exit status. */
public record Output(LinterRun run, int status, String stdout, String stderr) {
  private static final int MAX_QUOTED_CHARS = 2000;

  /** The JSON document on stdout. A config that is a program may have printed lines before it. */
  public Json json(String opening) {
    if (stdout.isBlank() && status == 0) {
      return new Json.Null();
    }
    if (!holdsJson(opening)) {
      throw failure();
    }
    return parse(
        stdout.startsWith(opening) ? stdout : stdout.substring(stdout.indexOf("\n" + opening)));
  }

  public boolean holdsJson(String opening) {
    return stdout.startsWith(opening) || stdout.contains("\n" + opening);
  }

  public Json parse(String document) {
    try {
      return JsonReader.parse(Bytes.of(document));
    } catch (JsonSyntaxException unreadable) {
      throw failure();
    }
  }

  private Path fileOrConfig(String name) {
    return name.isEmpty() ? run.config().orElse(run.directory()) : file(name);
  }

  /** A file that the output names. */
  public Path file(String name) {
    return run.real(run.shown(run.directory()).resolve(name).normalize());
  }

  /**
   * The findings, read as the tool's spec says.
   *
   * @throws LinterFailure if the exit status says "could not check", or no finding explains it
   */
  public List<Finding> findings() {
    return findingsIn(stdout + "\n" + stderr);
  }

  /** As {@link #findings}, from a report that the program wrote. */
  public List<Finding> findingsIn(String text) {
    ToolCommands commands = run.tool().commands();
    List<List<Finding>> printed =
        commands.outputs().stream()
            .flatMap(format -> format.read(text, this::fileOrConfig).stream())
            .toList();
    List<Finding> findings =
        printed.stream()
            .flatMap(List::stream)
            .map(
                it ->
                    new Finding(
                        it.file(),
                        it.line(),
                        it.column(),
                        commands.syntaxRules().matcher(it.rule()).matches()
                            ? Linter.SYNTAX
                            : it.rule(),
                        it.message(),
                        it.fails() && (status != 0 || commands.alwaysFails())))
            .toList();
    if (commands.errorCodes().contains(status)
        || (printed.isEmpty() && !stdout.isBlank())
        || (status != 0 && findings.stream().noneMatch(Finding::fails))) {
      throw failure();
    }
    return findings;
  }

  /** The findings, if the status agrees with them: 0, or 1 and one that fails. */
  public LintResult explainedBy(List<Finding> findings) {
    if (status != 0 && (status != 1 || findings.stream().noneMatch(Finding::fails))) {
      throw failure();
    }
    return LintResult.of(findings);
  }

  public LinterFailure failure() {
    String said = (ends(stderr) + "\n" + ends(stdout)).strip();
    return run.failure("exit status " + status + (said.isEmpty() ? " and no output" : "\n" + said));
  }

  public static int number(Json object, String name) {
    return Math.clamp(object.get(name).whole(0), 0, Integer.MAX_VALUE);
  }

  public static int number(Matcher match, String group) {
    return match.group(group) == null ? 0 : Integer.parseInt(match.group(group));
  }

  private static String ends(String text) {
    return text.length() <= MAX_QUOTED_CHARS
        ? text.strip()
        : text.substring(0, MAX_QUOTED_CHARS / 2)
            + "\n[cut]\n"
            + text.substring(text.length() - MAX_QUOTED_CHARS / 2).strip();
  }
}

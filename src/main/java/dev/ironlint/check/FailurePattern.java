package dev.ironlint.check;

import java.util.List;
import java.util.regex.Pattern;

/**
 * A way in which a shell or a common tool says that it could not do what it was asked.
 *
 * @param text has a group `who` if others may print the same, and `what` for the program that
 *     failed
 */
record FailurePattern(String reason, Pattern text) {
  /** In a script, the shell gives the script's name and a line. */
  private static final String SHELL =
      "(?=[^:\\n]+: (?:line )?\\d+: |(?:\\S*[/-])?(?:ba)?sh: )(?<who>[^:\\n]+): (?:(?:line )?\\d+: )?";

  private static final String OWN_SHELL = FailureDetector.SHELL_NAME + ": (?:(?:line )?\\d+: )?";
  private static final String PROGRAM = "(?<what>[^:\\n]+)";
  private static final String FRAME = "  File \"(?<who>[^\"]+)\", line \\d+";
  private static final String SOURCE = "\\n(?:    .*\\n){0,3}";
  private static final String GREP = "(?:\\S*/)?(?<what>[ef]?grep|rg): ";
  private static final String BAD_FILE =
      "[^\\n]*: (?:No such file|Is a directory|Permission denied)";

  /** These are never a verdict on the content. */
  static final List<FailurePattern> ALWAYS =
      List.of(
          new FailurePattern(
              "not_found",
              SHELL + PROGRAM + ": (?:(?:command )?not found|No such file or directory)$"),
          new FailurePattern("not_found", "(?:\\S*/)?(?:env|xargs|timeout): [^\\n]+: No such file"),
          new FailurePattern("not_executable", SHELL + PROGRAM + ": Permission denied$"),
          new FailurePattern("not_found", "(?:\\S*/)?(?:da)?sh: 0: (?:cannot|Can't) open "),
          new FailurePattern(
              "not_found", "(?<what>\\S*python[\\d.]*): (?:No module named|can't open file) "),
          new FailurePattern("not_found", "Can't open perl script "),
          new FailurePattern("not_found", "node:internal/modules/(?s:.*)requireStack: \\[]"),
          new FailurePattern(
              "script_failed",
              "Traceback (?s:.*)" + FRAME + ", in .*" + SOURCE + "ModuleNotFoundError"),
          new FailurePattern("script_failed", FRAME + SOURCE + "(?:Syntax|Indentation)Error"),
          new FailurePattern(
              "syntax_error",
              // `sh -n` says the same of the content.
              "(?!(?:\\S*/)?(?:ba|da)?sh:)"
                  + SHELL
                  + "(?:eval: |-c: line \\d+: )?(?:[Ss]yntax error|unexpected EOF|Bad substitution"
                  + "|\\w+: Illegal option)"),
          new FailurePattern(
              "grep_failed",
              "(?:\\S*/)?(?:[ef]?grep|rg): (?!warning:|write error|[^\\n]*binary file matches|"
                  + BAD_FILE
                  + ")"),
          new FailurePattern("syntax_error", "g?sed: -e expression #\\d+, char "),
          // The wording of sed and awk on macOS and the BSDs.
          new FailurePattern("syntax_error", "sed: (?:\\d+: \"(?s:.*?)\": |(?:first )?RE )"),
          new FailurePattern(
              "syntax_error",
              "(?:\\S*/)?n?awk: (?:[^\\n]*(?:\\n[^\\n]*)?source line |syntax error|illegal |(?:extra|missing|\\d+ (?:extra|missing)) [](){}\\[]|calling undefined function)"),
          new FailurePattern(
              "syntax_error", "(?:\\S*/)?g?(?:sed|awk): (?:illegal|invalid|unrecognized) option"),
          new FailurePattern("syntax_error", "[gm]?awk: (?:cmd\\. )?line[: ]\\d+: (?!warning)"));

  /** A missing file may be what a check refuses, but it is no reason to pass. */
  static final List<FailurePattern> BEHIND_A_PASS =
      List.of(
          new FailurePattern("grep_failed", GREP + BAD_FILE),
          new FailurePattern("not_found", OWN_SHELL + "(?:cannot open |cd: )"));

  private FailurePattern(String reason, String fromLineStart) {
    this(reason, Pattern.compile("(?m)^" + fromLineStart + ".*"));
  }
}

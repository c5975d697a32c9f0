package dev.ironlint.linter.spec;

import dev.ironlint.linter.output.OutputFormat;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * How a tool is started, and how its answer is read.
 *
 * @param args come before the files, if the tool takes any
 * @param stdin the arguments for content on standard input, with {file} for its name
 * @param errorCodes the exit codes that mean "could not check", whatever was printed
 * @param alwaysFails whether a finding fails although the exit code is 0
 * @param syntaxRules the rules that say that a file does not parse
 * @param errorRules the rules that say that a file could not be checked
 * @param syntaxError finds line, column and message in a formatter's complaint about its input
 * @param listedFile finds the group file in what a formatter prints when it is given files
 */
public record ToolCommands(
    List<String> args,
    List<String> stdin,
    OutputFormat output,
    Set<Integer> errorCodes,
    boolean alwaysFails,
    Pattern syntaxRules,
    Pattern errorRules,
    Pattern syntaxError,
    Pattern listedFile) {
  static final String KEYS =
      "args stdin output error_codes always_fails syntax_rules error_rules syntax_error listed_file";

  static ToolCommands of(SpecFields fields) {
    return new ToolCommands(
        fields.words("args"),
        fields.words("stdin"),
        OutputFormat.of(fields.mapping().get("output")),
        fields.words("error_codes").stream().map(Integer::valueOf).collect(Collectors.toSet()),
        fields.flag("always_fails"),
        fields.anyOf("syntax_rules"),
        fields.anyOf("error_rules"),
        fields.pattern("syntax_error", "(?!)"),
        fields.pattern("listed_file", "^(?<file>.+)$"));
  }
}

package dev.ironlint.linter.spec;

import dev.ironlint.json.Json;
import dev.ironlint.linter.output.OutputFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * How a tool is started, and how its answer is read.
 *
 * @param args come before the files, if the tool takes any
 * @param stdin the arguments for content on standard input, with {file} for its name
 * @param fallbackWhen what the program prints if it needs the fallback arguments instead
 * @param copyVariables the variables to set in a copy of the project, with {cache} for a directory
 * @param plugin the Maven plugin that brings the tool, as GROUP:ARTIFACT:VERSION, or ""
 * @param nativeProgram what the npm package's script starts, from the directory above it, or ""
 * @param errorCodes the exit codes that mean "could not check", whatever was printed
 * @param alwaysFails whether a finding fails although the exit code is 0
 * @param syntaxRules the rules that say that a file does not parse
 * @param errorRules the rules that say that a file could not be checked
 * @param fileRules the rules about a file as a whole, whose line says nothing
 * @param syntaxError finds line, column and message in a formatter's complaint about its input
 * @param listedFile finds the group file in what a formatter prints when it is given files
 */
public record ToolCommands(
    List<String> args,
    List<String> stdin,
    Pattern fallbackWhen,
    List<String> fallbackArgs,
    Map<String, String> copyVariables,
    String plugin,
    String nativeProgram,
    List<OutputFormat> outputs,
    Set<Integer> errorCodes,
    boolean alwaysFails,
    Pattern syntaxRules,
    Pattern errorRules,
    Pattern fileRules,
    Pattern syntaxError,
    Pattern listedFile) {
  static final String KEYS =
      "args stdin fallback copy_env plugin native output error_codes always_fails syntax_rules error_rules file_rules syntax_error listed_file";

  static ToolCommands of(SpecFields fields) {
    SpecFields fallback = SpecFields.of(fields.mapping().get("fallback"), "when args");
    Json output = fields.mapping().get("output");
    return new ToolCommands(
        fields.words("args"),
        fields.words("stdin"),
        fallback.pattern("when", "(?!)"),
        fallback.words("args"),
        fields.texts("copy_env"),
        fields.text("plugin", ""),
        fields.text("native", ""),
        output instanceof Json.Arr
            ? fields.each("output", OutputFormat::of)
            : List.of(OutputFormat.of(output)),
        fields.words("error_codes").stream().map(Integer::valueOf).collect(Collectors.toSet()),
        fields.flag("always_fails"),
        fields.anyOf("syntax_rules"),
        fields.anyOf("error_rules"),
        fields.anyOf("file_rules"),
        fields.pattern("syntax_error", "(?!)"),
        fields.pattern("listed_file", "^(?<file>.+)$"));
  }
}

package dev.ironlint.docs;

import static java.util.stream.Collectors.joining;

import dev.ironlint.json.Json;
import dev.ironlint.json.JsonReader;
import dev.ironlint.json.JsonWriter;
import dev.ironlint.linter.spec.LinterSpec;
import dev.ironlint.linter.spec.Specs;
import dev.ironlint.policy.Event;
import dev.ironlint.policy.PolicySchema;
import dev.ironlint.text.Bytes;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** The reference's tables, made from the tools' specs, the schema, the parser and constants. */
final class ReferenceTables {
  /** Each row is what is limited, and the limit with its constants in braces. */
  private static final String LIMITS =
      """
      A hook's payload, `--content -` and `--diff` | {size cli.Stdins.MAX_BYTES}
      JSON in a payload | {json.JsonReader.MAX_NESTING} levels and {json.JsonReader.MAX_PAYLOAD_TOKENS} tokens
      A call's environment and arguments, through the server | {size server.Wire.MAX_REQUEST_BYTES}
      A file that is checked, and a check's script | {size os.Disk.MAX_FILE_BYTES}
      Files in a project outside git | {git.FileWalk.MAX_FILES}
      A policy file | {size policy.YamlTree.MAX_BYTES}, or {size policy.YamlTree.MAX_EXPANDED} with its aliases written out; {policy.YamlTree.MAX_DEPTH} levels
      `extends` | {policy.PolicyLoader.MAX_FILES} files and {policy.PolicyLoader.MAX_ENTRIES} entries in all
      A glob | {glob.PatternParser.MAX_LENGTH} characters, {glob.PatternParser.MAX_BRANCHES} brace expansions, braces {glob.PatternParser.MAX_DEPTH} deep
      A `forbid` pattern | {text.RegexHazards.MAX_SIZE} items with its counted repeats written out; groups {text.RegexHazards.MAX_DEPTH} deep
      All globs and `forbid` patterns of a policy | {policy.PatternBudget.MAX_ITEMS} items with braces and repeats written out
      A scripts directory | {trust.Scripts.MAX_ENTRIES} entries
      A shell command | {size shell.Trace.MAX_LENGTH}, {shell.syntax.ShellParser.MAX_DEPTH} levels, {shell.syntax.ShellParser.MAX_PIECES} words, {shell.Budget.MAX_COMMANDS} steps, {shell.ShellState.MAX_VARIABLES} variables, and {shell.effects.Action.MAX_WORDS} words in steps that may write
      The globs in what a shell command changes | {shell.Listings.MAX_MATCHED} matches and {shell.Listings.MAX_TRIED} names tried
      A linter's config | {size guard.config.source.ConfigFiles.MAX_BYTES}, {guard.config.source.ConfigFiles.MAX_LOADS} files read, and {guard.config.source.ConfigFiles.MAX_DEPTH} levels of `extends` or `import`
      A config that is a module | {guard.config.module.Tokenizer.MAX_NESTING} levels and {guard.config.module.Modules.MAX_VALUES} values
      A config in TOML or YAML | {json.TomlAndYaml.MAX_VALUES} values
      A package script | {guard.config.scripts.ScriptCommands.MAX_COMMANDS} commands, from scripts {guard.config.scripts.ScriptCommands.MAX_DEPTH} deep
      """;

  /** The same, for limits past which IronLint does less instead of refusing. */
  private static final String BOUNDS =
      """
      Held stops in a turn | {gate.state.StopAttempts.MAX_FRUITLESS} without progress, or {gate.state.StopAttempts.MAX_TOTAL} in all | IronLint gives up, and tells you.
      One call's or turn's changed files, old and new content together | {size gate.state.ReadLimit.BYTES} | The largest are left out, and you are told.
      Earlier content kept for all sessions | {size gate.state.ContentStore.MAX_BYTES} | No more is kept.
      A check's output | {size check.Outcomes.MAX_MESSAGE_BYTES} | It is cut.
      Ignored files in the copy for an old run | {size linter.old.OldProject.MAX_IGNORED_BYTES} | The rest are left out.
      A file that the test guard parses | {size syntax.SyntaxQuery.MOST_BYTES} and {syntax.SyntaxQuery.MOST_TIME} | It is compared line by line.
      Importers of a change under typed ESLint | {linter.tools.Eslint.MAX_IMPORTERS} | The rest are not linted.
      Directories for one glob in a shell command | {shell.Listings.MAX_DIRECTORIES} | It is followed no further.
      Diffs of unformatted files in a sweep | {linter.kind.Formatter.MAX_DIFFS} | The other files are only named.
      Results in a SARIF log | {report.Sarif.MAX_RESULTS} | The least severe are left out, and counted.
      Earlier approved versions of a policy | {trust.Approvals.MAX_EARLIER} | The oldest is forgotten.
      The log | {size log.Log.MAX_BYTES} | It becomes `log.jsonl.1`.
      An idle server | {server.Server.IDLE_EXIT} | It ends.
      """;

  private static final Pattern CONSTANT = Pattern.compile("\\{(size )?([\\w.]+)\\.(\\w+)}");

  private ReferenceTables() {}

  /** By the name in a page's "generated" comment. */
  static Map<String, String> all() {
    Json schema = JsonReader.settingsOrEmpty(Optional.of(Bytes.of(PolicySchema.text(Set.of()))));
    String keys = "Key | Meaning | Values";
    return Map.of(
        "commands", table("Command | Does | Flags", commands().map(ReferenceTables::command)),
        "flags", table("Argument | Meaning", commands().flatMap(ReferenceTables::arguments)),
        "policy-keys", table(keys, keys("", schema)),
        "check-keys", table(keys, keys("", schema.get("$defs").get("check"))),
        "tools",
            table(
                "`uses` | Does | `files` | `on` | Can `fix` | Kept warm",
                Specs.all().stream().map(ReferenceTables::tool)),
        "deferred-rules",
            table("`uses` | `defer`", Specs.all().stream().flatMap(ReferenceTables::deferred)),
        "limits", table("What | Limit", LIMITS.lines().map(ReferenceTables::limit)),
        "bounds", table("What | Bound | Past it", BOUNDS.lines().map(ReferenceTables::limit)));
  }

  private static Stream<CommandSpec> commands() {
    try {
      Method parser =
          Class.forName("dev.ironlint.cli.Commands").getDeclaredMethod("parser", String.class);
      parser.setAccessible(true);
      return ((CommandLine) parser.invoke(null, ""))
          .getSubcommands().values().stream().map(CommandLine::getCommandSpec);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("Commands.parser", e);
    }
  }

  private static List<String> command(CommandSpec command) {
    String operands =
        command.positionalParameters().stream().map(it -> " " + it.paramLabel()).collect(joining());
    return List.of(
        "`" + command.name() + operands + "`",
        String.join(" ", command.usageMessage().description()),
        code(options(command).map(OptionSpec::longestName)));
  }

  private static Stream<OptionSpec> options(CommandSpec command) {
    return command.options().stream()
        .filter(option -> !option.usageHelp() && !option.versionHelp() && !option.hidden());
  }

  private static Stream<List<String>> arguments(CommandSpec command) {
    return Stream.<ArgSpec>concat(command.positionalParameters().stream(), options(command))
        .map(
            argument ->
                List.of(
                    "`ironlint " + command.name() + " " + spelling(argument) + "`",
                    String.join(" ", argument.description())));
  }

  private static String spelling(ArgSpec argument) {
    return argument instanceof OptionSpec option
        ? String.join(", ", option.names())
            + (option.arity().max() == 0 ? "" : " " + option.paramLabel())
        : argument.paramLabel();
  }

  /** A key that has keys of its own is followed by them. */
  private static Stream<List<String>> keys(String prefix, Json object) {
    return object.get("properties").members().entrySet().stream()
        .filter(key -> key.getValue().has("description"))
        .flatMap(
            key ->
                Stream.concat(
                    Stream.of(
                        List.of(
                            "`" + prefix + key.getKey() + "`",
                            key.getValue().string("description"),
                            values(key.getValue()))),
                    keys(prefix + key.getKey() + ".", key.getValue())));
  }

  private static String values(Json key) {
    Stream<String> choices =
        Stream.concat(Stream.of(key, key.get("items")), key.get("oneOf").items().stream())
            .flatMap(form -> form.get("enum").items().stream())
            .flatMap(choice -> choice.text().stream());
    String listed = key.string("type").equals("boolean") ? "`true`, `false`" : code(choices);
    if (!key.has("default")) {
      return listed;
    }
    String usual = JsonWriter.compact(key.get("default")).replace("\"", "");
    return (listed.isEmpty() ? "" : listed + "; ") + "`" + usual + "` by default";
  }

  private static List<String> tool(LinterSpec spec) {
    return List.of(
        "`" + spec.name() + "`",
        spec.about(),
        code(spec.defaults().files().stream()),
        spec.defaults().events().stream().sorted().map(Event::id).collect(joining(", ")),
        spec.fix().isEmpty() ? "" : "yes",
        spec.worker().isEmpty() ? "" : "yes");
  }

  private static Stream<List<String>> deferred(LinterSpec spec) {
    String rules = code(spec.defaults().deferredRules().stream().sorted());
    return rules.isEmpty() ? Stream.of() : Stream.of(List.of("`" + spec.name() + "`", rules));
  }

  private static List<String> limit(String row) {
    String filled =
        CONSTANT
            .matcher(row)
            .replaceAll(
                name -> amount(constant(name.group(2), name.group(3)), name.group(1) != null));
    return List.of(filled.split(" \\| ", -1));
  }

  private static Object constant(String owner, String name) {
    try {
      Field field = Class.forName("dev.ironlint." + owner).getDeclaredField(name);
      field.setAccessible(true);
      return field.get(null);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("The table of limits names " + owner + "." + name, e);
    }
  }

  private static String amount(Object value, boolean bytes) {
    if (value instanceof Duration time) {
      return time.toSecondsPart() == 0 ? time.toMinutes() + " minutes" : time.toSeconds() + " s";
    }
    long number = ((Number) value).longValue();
    if (bytes && number % (1 << 10) == 0) {
      return number % (1 << 20) == 0 ? (number >> 20) + " MiB" : (number >> 10) + " KiB";
    }
    return String.format(Locale.ROOT, "%,d", number) + (bytes ? " bytes" : "");
  }

  private static String code(Stream<String> words) {
    return words.map(word -> "`" + word + "`").collect(joining(", "));
  }

  private static String table(String heading, Stream<List<String>> rows) {
    String rule = "|---".repeat(heading.split("\\|", -1).length) + "|\n";
    return "| "
        + heading
        + " |\n"
        + rule
        + rows.map(
                row ->
                    row.stream()
                        .map(cell -> cell.replace("|", "\\|"))
                        .collect(joining(" | ", "| ", " |\n")))
            .collect(joining());
  }
}

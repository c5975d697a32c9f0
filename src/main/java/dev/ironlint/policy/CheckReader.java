package dev.ironlint.policy;

import dev.ironlint.glob.Glob;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Reads one entry of `checks`. */
final class CheckReader {
  static final List<String> KEYS =
      List.of(
          "files",
          "exclude",
          "run",
          "steps",
          "forbid",
          "uses",
          "on",
          "name",
          "message",
          "baseline",
          "output",
          "error_codes",
          "defer",
          "fix",
          "timeout_secs",
          "env",
          "on_error",
          "examples");
  static final List<String> STEP_KEYS = List.of("run", "name");
  static final List<String> EXAMPLE_KEYS = List.of("block", "pass");

  private static final List<String> FINDING_PARTS =
      List.of("file", "line", "column", "rule", "message", "severity");
  private static final List<String> METHODS = List.of("run", "steps", "forbid", "uses");
  private static final ToolDefaults NO_PRESET =
      new ToolDefaults(List.of(), Set.of(Event.WRITE), Set.of(), false);

  private final Field entry;
  private final PatternBudget budget;
  private final Fields fields;
  private final Method method;
  private final ToolDefaults preset;

  private CheckReader(Field entry, Map<String, ToolDefaults> presets, PatternBudget budget) {
    this.budget = budget;
    this.entry = entry;
    this.fields = entry.fields(KEYS);
    this.method = method(onlyMethod(entry, fields), presets);
    this.preset =
        method instanceof Method.Uses(String linter)
            ? presets.getOrDefault(linter, NO_PRESET)
            : NO_PRESET;
  }

  static Check read(Field entry, Map<String, ToolDefaults> presets, PatternBudget budget) {
    return new CheckReader(entry, presets, budget).check();
  }

  private Check check() {
    return new Check(
        entry.key(),
        fields.textOrNull("name"),
        entry.place().file(),
        new Scope(files(), fields.get("exclude").map(this::globs).orElse(List.of())),
        fields.get("on").map(CheckReader::events).orElse(preset.events()),
        method,
        fields.textOrNull("message"),
        fields.get("baseline").map(Field::flag).orElse(fields.get("output").isPresent()),
        fields.get("defer").map(this::deferral).orElse(new Deferral(false, preset.deferredRules())),
        fields.get("fix").map(this::fix).orElse(false),
        fields.get("timeout_secs").map(Field::seconds).orElse(null),
        fields.get("env").map(CheckReader::variables).orElse(List.of()),
        fields
            .get("on_error")
            .map(field -> field.oneOf(List.of("allow", "block")).equals("block"))
            .orElse(false),
        fields.get("examples").map(CheckReader::examples).orElse(Check.Examples.NONE));
  }

  private static Field onlyMethod(Field entry, Fields fields) {
    List<Field> given = METHODS.stream().flatMap(key -> fields.get(key).stream()).toList();
    if (given.size() == 1) {
      return given.getFirst();
    }
    String has =
        given.isEmpty()
            ? "nothing to do"
            : "both `" + given.get(0).key() + "` and `" + given.get(1).key() + "`";
    throw (given.isEmpty() ? entry : given.get(1))
        .place()
        .problem(
            "check `"
                + entry.key()
                + "` has "
                + has
                + ". Give it exactly one of `run`, `steps`, `forbid` and `uses`.");
  }

  private Method method(Field field, Map<String, ToolDefaults> presets) {
    Optional<Field> shellOnly = fields.get("output").or(() -> fields.get("error_codes"));
    if (shellOnly.isPresent() && !field.key().equals("run") && !field.key().equals("steps")) {
      throw shellOnly.get().problem("goes only with `run` or `steps`. Remove it.");
    }
    return switch (field.key()) {
      case "run" -> shell(List.of(new Method.Step(null, command(field))));
      case "steps" -> shell(field.items().stream().map(CheckReader::step).toList());
      case "forbid" -> ForbiddenPattern.compile(field, budget);
      default -> new Method.Uses(field.oneOf(presets.keySet()));
    };
  }

  private Method shell(List<Method.Step> steps) {
    return new Method.Shell(
        steps,
        fields.get("output").map(CheckReader::output).orElse(null),
        fields.get("error_codes").stream()
            .flatMap(codes -> codes.items().stream())
            .map(CheckReader::exitCode)
            .toList());
  }

  private static Method.Printed output(Field output) {
    if (!(output.value() instanceof YamlNode.Mapping)) {
      return new Method.Printed(output.oneOf(Method.Printed.FORMATS), "");
    }
    Field regex =
        output
            .fields(List.of("regex"))
            .get("regex")
            .orElseThrow(() -> output.problem("has no `regex`. Give it one, or name a format."));
    Method.Printed printed = new Method.Printed("regex", regex.text());
    try {
      Set<String> groups = printed.pattern().namedGroups().keySet();
      if (groups.isEmpty() || !FINDING_PARTS.containsAll(groups)) {
        throw regex.problem(
            "must name its groups, as in (?<line>\\d+). The names are "
                + String.join(", ", FINDING_PARTS)
                + ".");
      }
    } catch (java.util.regex.PatternSyntaxException e) {
      throw regex.problem(
          "is not a valid regular expression: " + e.getDescription() + ". Correct it.");
    }
    return printed;
  }

  private static int exitCode(Field code) {
    if (!code.text().matches("[1-9]\\d{0,2}") || Integer.parseInt(code.text()) > 255) {
      throw code.problem("must list exit codes from 1 to 255, as in [2].");
    }
    return Integer.parseInt(code.text());
  }

  private static Method.Step step(Field item) {
    if (!(item.value() instanceof YamlNode.Mapping)) {
      throw item.problem("must list mappings. Write each step as `- run: COMMAND`.");
    }
    Fields step = item.fields(STEP_KEYS);
    Field run =
        step.get("run")
            .orElseThrow(() -> item.problem("has a step without `run`. Give it a command."));
    return new Method.Step(step.textOrNull("name"), command(run));
  }

  private static String command(Field run) {
    String command = run.text();
    if (command.lines().allMatch(line -> line.isBlank() || line.strip().startsWith("#"))) {
      throw run.problem("holds no command, and would pass everything. Give it one.");
    }
    if (command.indexOf('\0') >= 0) {
      throw run.problem(
          "holds a NUL character. Use single quotes, in which a backslash stays as it is.");
    }
    return command;
  }

  private List<Glob> files() {
    Optional<Field> files = fields.get("files");
    if (files.isEmpty() && preset.files().isEmpty()) {
      throw entry
          .place()
          .problem(
              "check `" + entry.key() + "` has no `files`. Add a glob, such as files: \"**\".");
    }
    return files
        .map(this::globs)
        .orElseGet(() -> preset.files().stream().map(Glob::compile).toList());
  }

  private List<Glob> globs(Field field) {
    List<Field> items = field.isList() ? field.items() : List.of(field);
    return items.stream().map(item -> item.glob(budget)).toList();
  }

  private static Set<Event> events(Field on) {
    List<String> ids = Stream.of(Event.values()).map(Event::id).toList();
    Set<Event> events = EnumSet.noneOf(Event.class);
    for (Field item : on.items()) {
      events.add(Event.withId(item.oneOf(ids)).orElseThrow());
    }
    return Collections.unmodifiableSet(events);
  }

  private Deferral deferral(Field defer) {
    if (!defer.isList()) {
      return new Deferral(defer.flag(), Set.of());
    }
    if (!(method instanceof Method.Uses)) {
      throw defer.problem(
          "can list rules only with `uses`. Write `defer: true` to defer the whole check.");
    }
    return new Deferral(false, Set.copyOf(defer.itemsOrNone().stream().map(Field::text).toList()));
  }

  private boolean fix(Field fix) {
    if (fix.flag() && !preset.canFix()) {
      throw fix.problem(
          "goes only with `uses` and a tool that can repair layout, such as a formatter. Remove it.");
    }
    return fix.flag();
  }

  private static List<String> variables(Field env) {
    for (Field name : env.items()) {
      if (!name.text().matches("[A-Za-z_][A-Za-z0-9_]*")) {
        throw name.problem(
            "lists the names of variables to pass on, such as CI. Set a value in the command itself.");
      }
    }
    return env.texts();
  }

  private static Check.Examples examples(Field field) {
    Fields examples = field.fields(EXAMPLE_KEYS);
    return new Check.Examples(examples.textsOrNone("block"), examples.textsOrNone("pass"));
  }
}

package dev.ironlint.linter.spec;

import dev.ironlint.json.Json;
import dev.ironlint.policy.Deferral;
import dev.ironlint.policy.Event;
import dev.ironlint.policy.ToolDefaults;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * What IronLint knows of one tool, from its file in the resources under dev/ironlint/tools. The
 * page docs/reference/tool-spec.md explains the keys.
 *
 * @param name what `uses` takes
 * @param packageName what to install, or where the program comes from
 * @param variables the caller's variables that the program cannot do without
 * @param configs in order of precedence within one directory
 * @param anchors the program starts beside the nearest of these: the configs, or a manifest
 * @param workspaces it starts beside the outermost of these instead, if there is one
 * @param evidence the files that show that a project uses this tool
 * @param replaces the tools that `init` leaves out where it finds this one
 * @param needsConfig whether it is an error that no config lies above a file
 * @param builtIn whether only a built-in policy may use it. Such a tool is looked for only within
 *     the project, and not in the repository around it.
 * @param layoutRules the rules about layout and import order, which the fix command repairs
 * @param fix the arguments, before the files, that repair layout; none if the tool cannot
 * @param worker what keeps the tool warm in the server, or ""
 * @param manifests the files that say which packages are installed, which count among its files
 */
public record LinterSpec(
    String name,
    String about,
    String program,
    Origin origin,
    String packageName,
    List<String> variables,
    Kind kind,
    ToolDefaults defaults,
    List<ConfigName> configs,
    List<ConfigName> anchors,
    List<ConfigName> workspaces,
    List<ConfigName> evidence,
    List<String> replaces,
    boolean needsConfig,
    boolean builtIn,
    ToolCommands commands,
    Set<String> layoutRules,
    List<String> fix,
    String worker,
    List<String> manifests,
    Optional<ScriptUse> script,
    Optional<SuppressionSyntax> suppressions) {

  private static final String KEYS =
      "about program install package env kind files on configs passed_configs config_reader"
          + " runs_at workspace evidence replaces needs_config built_in defer layout fix worker"
          + " manifests script suppressions "
          + ToolCommands.KEYS;

  /** Where the program is looked for. */
  public enum Origin {
    /** Only the project's node_modules. */
    NPM,
    /** The project's virtual environment, then PATH. */
    PYTHON,
    /** The same places, for a program that is seldom installed with pip. */
    SYSTEM,
    /** The project's Maven wrapper, then Maven on PATH. */
    MAVEN
  }

  /** What the program judges. */
  public enum Kind {
    /** Each file by itself. */
    FILES,
    /** Whether each file equals its formatted form. */
    FORMATTER,
    /** A whole project. */
    PROJECT,
    /** A project's tests. Its findings are those that fail, with their names as rules. */
    TESTS;

    public boolean isWholeProject() {
      return this == PROJECT || this == TESTS;
    }
  }

  static LinterSpec of(String name, Json document) {
    SpecFields fields = SpecFields.of(document, KEYS);
    String program = fields.text("program", name);
    Kind kind = fields.oneOf("kind", Kind.FILES);
    List<ConfigName> configs = new ArrayList<>(fields.each("configs", ConfigName::of));
    configs.addAll(fields.each("passed_configs", ConfigName::of));
    Set<String> layout =
        kind == Kind.FORMATTER ? Set.of("format") : Set.copyOf(fields.words("layout"));
    return new LinterSpec(
        name,
        fields.text("about", ""),
        program,
        fields.oneOf("install", Origin.SYSTEM),
        fields.text("package", program),
        fields.words("env"),
        kind,
        new ToolDefaults(
            Stream.concat(fields.words("files").stream(), fields.words("manifests").stream())
                .toList(),
            events(fields, kind),
            Set.copyOf(Stream.concat(fields.words("defer").stream(), layout.stream()).toList()),
            !fields.words("fix").isEmpty()),
        List.copyOf(configs),
        document.has("runs_at") ? fields.each("runs_at", ConfigName::of) : List.copyOf(configs),
        fields.each("workspace", ConfigName::of),
        evidence(name, fields, configs),
        fields.words("replaces"),
        fields.flag("needs_config"),
        fields.flag("built_in"),
        ToolCommands.of(fields),
        layout,
        fields.words("fix"),
        fields.text("worker", ""),
        fields.words("manifests"),
        part(document, "script").map(it -> ScriptUse.of(name, it)),
        part(document, "suppressions").map(SuppressionSyntax::of));
  }

  /** Whether layout is all that the tool judges. */
  public boolean isFormatter() {
    return layoutRules.contains("format");
  }

  public boolean isLayout(String rule) {
    return new Deferral(false, layoutRules).covers(rule);
  }

  /** A hook of the tool's name in pre-commit's config always counts. */
  private static List<ConfigName> evidence(
      String name, SpecFields fields, List<ConfigName> configs) {
    List<ConfigName> evidence =
        new ArrayList<>(
            fields.mapping().has("evidence") ? fields.each("evidence", ConfigName::of) : configs);
    evidence.add(
        ConfigName.of(
            Json.object(".pre-commit-config.yaml", "^[ -]*id: *" + name + "(-check)?\\s*(#|$)")));
    return List.copyOf(evidence);
  }

  private static Optional<Json> part(Json document, String key) {
    return Optional.of(document.get(key)).filter(Json.Obj.class::isInstance);
  }

  private static Set<Event> events(SpecFields fields, Kind kind) {
    if (fields.mapping().has("on")) {
      return Set.copyOf(
          fields.words("on").stream().map(id -> Event.withId(id).orElseThrow()).toList());
    }
    return switch (kind) {
      case FILES, FORMATTER -> Set.of(Event.WRITE);
      case PROJECT, TESTS -> Set.of(Event.STOP, Event.PRE_COMMIT);
    };
  }
}

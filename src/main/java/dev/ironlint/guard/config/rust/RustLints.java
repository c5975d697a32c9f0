package dev.ironlint.guard.config.rust;

import dev.ironlint.guard.config.model.Direction;
import dev.ironlint.guard.config.model.Level;
import dev.ironlint.guard.config.model.Rule;
import dev.ironlint.guard.config.model.RuleTable;
import dev.ironlint.guard.config.model.Settings;
import dev.ironlint.guard.config.source.BrokenConfig;
import dev.ironlint.guard.config.source.Opaque;
import dev.ironlint.guard.config.source.Values;
import dev.ironlint.json.Json;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Lint levels as rustc gets them from Cargo: the manifest's in order of priority, then flags. */
final class RustLints {
  static final String CHECK_CFG = "unexpected_cfgs.check-cfg";

  /** Each lint is tagged with its default level and its groups. */
  private static final RuleTable TABLE = RuleTable.load("clippy");

  /** Each old name of a lint is tagged with today's, which it still stands for. */
  private static final RuleTable RENAMES = RuleTable.load("clippy-renames");

  /** Naming one of these only earns a warning that it is gone. */
  private static final RuleTable REMOVED = RuleTable.load("clippy-removed");

  private static final Map<String, Level> LEVELS =
      Map.of("allow", Level.OFF, "warn", Level.WARN, "deny", Level.ERROR, "forbid", Level.FORBID);
  private static final Map<String, String> FLAGS =
      Map.of(
          "-A",
          "allow",
          "--allow",
          "allow",
          "-W",
          "warn",
          "--warn",
          "warn",
          "--force-warn",
          "warn",
          "-D",
          "deny",
          "--deny",
          "deny",
          "-F",
          "forbid",
          "--forbid",
          "forbid");
  private static final Pattern FLAG =
      Pattern.compile("(?<!\\S)(-[AWDF]|--[a-z-]+)[ =]*([\\w:][\\w:-]*)");
  private static final String WARNINGS = "warnings";

  private record Choice(String lint, String level, long priority) {}

  private final List<Choice> choices = new ArrayList<>();
  private final Json unexpectedCfgs;
  private String cap = "forbid";

  RustLints(Json table) {
    table
        .members()
        .forEach(
            (tool, lints) ->
                lints
                    .members()
                    .forEach(
                        (name, entry) -> {
                          String level = entry.text().orElse(entry.string("level"));
                          if (!LEVELS.containsKey(level)) {
                            throw new BrokenConfig(Opaque.term(entry) + " is no level for " + name);
                          }
                          choices.add(
                              new Choice(
                                  tool.equals("rust") ? name : tool + "::" + name,
                                  level,
                                  entry.get("priority").whole(0)));
                        }));
    // Cargo breaks a tie by name, backwards.
    choices.sort(
        Comparator.comparingLong(Choice::priority)
            .thenComparing(
                choice -> choice.lint().replaceFirst(".*::", ""), Comparator.reverseOrder()));
    unexpectedCfgs = Values.at(table, "rust.unexpected_cfgs.check-cfg");
  }

  /** Adds the flags of one of Cargo's config files. */
  void flags(Json config, Settings settings) {
    int before = choices.size();
    flags(Values.at(config, "build.rustflags"));
    boolean general = choices.size() > before;
    config
        .get("target")
        .members()
        .forEach(
            (target, table) -> {
              int known = choices.size();
              flags(table.get("rustflags"));
              // Cargo uses a target's flags instead of the general ones, not beside them.
              if (general && table.has("rustflags") && choices.size() == known) {
                settings.allow("targets whose rustflags replace build.rustflags", Json.of(target));
              }
            });
  }

  private void flags(Json flags) {
    Matcher flag = FLAG.matcher(String.join(" ", Values.strings(flags)));
    while (flag.find()) {
      String level = FLAGS.get(flag.group(1));
      if (level != null) {
        choices.add(new Choice(flag.group(2), level, 0));
      } else if (flag.group(1).equals("--cap-lints") && LEVELS.containsKey(flag.group(2))) {
        cap = flag.group(2);
      }
    }
  }

  void applyTo(Settings settings) {
    Map<String, String> levels = new LinkedHashMap<>();
    TABLE.tagsByRule().forEach((lint, tags) -> levels.put(lint, tags.getFirst()));
    String warnings = "warn";
    for (Choice choice : choices) {
      String spelled = choice.lint().replace('-', '_');
      String name = RENAMES.knows(spelled) ? RENAMES.tags(spelled).getFirst() : spelled;
      List<String> members = TABLE.knows(name) ? List.of() : TABLE.tagged(name);
      if (name.equals(WARNINGS)) {
        warnings = choice.level();
      } else if (!REMOVED.knows(name)) {
        (members.isEmpty() ? List.of(name) : members)
            .forEach(lint -> levels.put(lint, choice.level()));
      }
      if (name.equals(WARNINGS) || !members.isEmpty()) {
        settings.causes.put(
            name,
            Opaque.of(
                choice.level()
                    + (choice.priority() == 0 ? "" : ", priority " + choice.priority())));
      }
    }
    for (Map.Entry<String, String> lint : levels.entrySet()) {
      String level = lint.getValue().equals("warn") ? warnings : lint.getValue();
      String capped = level(cap).below(level(level)) ? cap : level;
      settings.rule(lint.getKey(), new Rule(level(capped), capped, List.of()));
    }
    if (!cap.equals("forbid")) {
      settings.causes.put("--cap-lints", Opaque.of(cap));
    }
    settings.option(CHECK_CFG, unexpectedCfgs, Direction.ALLOWED, "unexpected_cfgs");
    settings.ceiling = _ -> Level.WARN;
  }

  private static Level level(String word) {
    return Objects.requireNonNull(LEVELS.get(word));
  }
}

package dev.ironlint.policy;

import dev.ironlint.text.Bytes;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What one file says, before anything is inherited. */
record PolicyFile(
    List<Field> parents, List<Check> checks, Optional<Execution> execution, GuardKeys guards) {
  static final List<String> KEYS = List.of("checks", "extends", "execution", "guards");
  static final List<String> EXECUTION_KEYS = List.of("timeout_secs", "jobs");
  static final List<String> GUARD_KEYS =
      List.of("lint-config", "suppressions", "tests", "protect", "exclude");

  private static final String NO_CHECKS =
      "List checks under `checks:`, or write `checks: {}` for none.";
  private static final Map<String, String> RETIRED =
      Map.of(
          "gates", "Rename it to `checks`.",
          "rules",
              "Rewrite each rule under `checks`, with `files` and `run`; `ironlint schema` shows how.",
          "schema_version", "Remove it; `ironlint schema` shows today's format, with its `checks`.",
          "trust",
              "Remove it and run `ironlint trust`, which keeps approvals outside the project.");

  record Execution(Duration timeout, int jobs) {
    static final Execution DEFAULT = new Execution(Policy.DEFAULT_TIMEOUT, 0);
  }

  static PolicyFile read(
      Path file, Bytes content, Map<String, ToolDefaults> presets, PatternBudget budget) {
    YamlNode document = YamlTree.parse(file, content);
    if (!(document instanceof YamlNode.Mapping top)) {
      String what = document.isNull() ? "empty. " : "not a mapping. ";
      throw document.place().problem("the policy is " + what + NO_CHECKS);
    }
    for (Field field : top.fields().values()) {
      if (RETIRED.containsKey(field.key())) {
        throw field
            .place()
            .problem(
                "`" + field.key() + "` belongs to an older format. " + RETIRED.get(field.key()));
      }
    }
    Fields fields = Fields.of(top, KEYS);
    List<Field> parents = fields.get("extends").map(Field::itemsOrNone).orElse(List.of());
    if (parents.isEmpty() && fields.get("checks").isEmpty()) {
      throw top.place().problem("`checks` is missing. " + NO_CHECKS);
    }
    return new PolicyFile(
        parents,
        fields.get("checks").map(block -> checks(block, presets, budget)).orElse(List.of()),
        fields.get("execution").map(PolicyFile::execution),
        fields.get("guards").map(block -> GuardKeys.read(block, budget)).orElse(GuardKeys.NONE));
  }

  private static List<Check> checks(
      Field block, Map<String, ToolDefaults> presets, PatternBudget budget) {
    if (!(block.value() instanceof YamlNode.Mapping byId)) {
      throw block.problem("must map ids to checks. " + NO_CHECKS);
    }
    return byId.fields().values().stream()
        .map(entry -> CheckReader.read(entry, presets, budget))
        .toList();
  }

  private static Execution execution(Field block) {
    Fields fields = block.fields(EXECUTION_KEYS);
    return new Execution(
        fields.get("timeout_secs").map(Field::seconds).orElse(Execution.DEFAULT.timeout()),
        fields.get("jobs").map(PolicyFile::jobs).orElse(Execution.DEFAULT.jobs()));
  }

  private static int jobs(Field field) {
    if (field.wholeNumber() == 0) {
      throw field.problem("must be 1 or more. Remove it to let IronLint choose.");
    }
    return field.wholeNumber();
  }
}

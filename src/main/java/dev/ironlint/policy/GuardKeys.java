package dev.ironlint.policy;

import dev.ironlint.glob.Glob;
import java.util.List;
import java.util.Optional;

/** The keys of `guards` that one file sets. */
record GuardKeys(
    Optional<Guards.LintConfig> lintConfig,
    Optional<Guards.Suppressions> suppressions,
    Optional<Guards.Tests> tests,
    Optional<List<Glob>> protect,
    Optional<List<Glob>> exclude) {
  static final GuardKeys NONE =
      new GuardKeys(
          Optional.empty(), Optional.empty(), Optional.empty(), Optional.empty(), Optional.empty());

  static GuardKeys read(Field block, PatternBudget budget) {
    Fields fields = block.fields(PolicyFile.GUARD_KEYS);
    return new GuardKeys(
        fields.get("lint-config").map(field -> field.oneOf(Guards.LintConfig.values())),
        fields.get("suppressions").map(field -> field.oneOf(Guards.Suppressions.values())),
        fields.get("tests").map(field -> field.oneOf(Guards.Tests.values())),
        fields.get("protect").map(field -> globs(field, budget)),
        fields.get("exclude").map(field -> globs(field, budget)));
  }

  /** These keys, and the inherited ones that these do not set. */
  GuardKeys over(GuardKeys inherited) {
    return new GuardKeys(
        lintConfig.or(inherited::lintConfig),
        suppressions.or(inherited::suppressions),
        tests.or(inherited::tests),
        protect.or(inherited::protect),
        exclude.or(inherited::exclude));
  }

  Guards withDefaults() {
    return new Guards(
        lintConfig.orElse(Guards.DEFAULT.lintConfig()),
        suppressions.orElse(Guards.DEFAULT.suppressions()),
        tests.orElse(Guards.DEFAULT.tests()),
        protect.orElse(List.of()),
        exclude.orElse(List.of()));
  }

  /** An empty list is how a policy drops the globs that it would inherit. */
  private static List<Glob> globs(Field field, PatternBudget budget) {
    List<Field> items = field.isList() ? field.itemsOrNone() : List.of(field);
    return items.stream().map(item -> item.glob(budget)).toList();
  }
}

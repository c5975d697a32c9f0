package dev.ironlint.gate.pipeline;

import dev.ironlint.git.Repository;
import dev.ironlint.glob.Glob;
import dev.ironlint.os.Invocation;
import dev.ironlint.os.RealPaths;
import dev.ironlint.policy.Check;
import dev.ironlint.policy.Deferral;
import dev.ironlint.policy.Event;
import dev.ironlint.policy.Guards;
import dev.ironlint.policy.Method;
import dev.ironlint.policy.Policy;
import dev.ironlint.policy.Profile;
import dev.ironlint.policy.Scope;
import dev.ironlint.trust.PolicyStatus;
import dev.ironlint.trust.TrustedPolicy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The built-in policy that is oxlint-guard. It needs no file and no trust. */
public record OxlintGuardPolicy(Invocation invocation, Optional<Path> startDirectory)
    implements PolicyLookup {
  public static final Profile PROFILE =
      new Profile(
          "oxlint-guard",
          "lint-config"::equals,
          true,
          false,
          false,
          Set.of("no_config", "not_found", "not_executable"),
          Profile.Wording.OXLINT_GUARD);

  private static final Guards GUARDS =
      new Guards(Guards.LintConfig.DISABLE, Guards.Suppressions.ALLOW);
  private static final String EIGHT_EXTENSIONS_IN_ANY_CASE =
      "*.{[jJtT][sS],[jJtT][sS][xX],[cCmM][jJtT][sS]}";

  /** Outside the project and its worktrees, configs are guarded but no linter is run. */
  @Override
  public Optional<PolicyStatus> governing(Path directory) {
    Path project = project();
    Optional<Repository> own = Repository.around(directory);
    Path root =
        directory.startsWith(project) ? project : own.map(Repository::top).orElse(directory);
    boolean linted =
        directory.startsWith(project)
            || own.filter(other -> isWorktreeOf(project, other)).isPresent();
    Path file = root.resolve(Policy.FILE_NAME);
    Policy policy =
        new Policy(
            file,
            linted ? List.of(oxlint(file)) : List.of(),
            Policy.DEFAULT_TIMEOUT,
            0,
            GUARDS,
            PROFILE);
    return Optional.of(new PolicyStatus.Trusted(TrustedPolicy.builtIn(policy)));
  }

  private Path project() {
    Path start = RealPaths.of(invocation.directory());
    return startDirectory.orElseGet(
        () ->
            Stream.iterate(start, Objects::nonNull, Path::getParent)
                .filter(each -> Files.exists(each.resolve(".git")))
                .findFirst()
                .orElse(start));
  }

  private static boolean isWorktreeOf(Path project, Repository other) {
    return other.isAcknowledged()
        && Repository.around(project)
            .filter(main -> main.commonDirectory().equals(other.commonDirectory()))
            .isPresent();
  }

  private static Check oxlint(Path origin) {
    Scope scope =
        new Scope(
            List.of(
                Glob.compile(EIGHT_EXTENSIONS_IN_ANY_CASE), Glob.compile("*.{vue,svelte,astro}")),
            List.of());
    return new Check(
        "oxlint",
        null,
        origin,
        scope,
        Set.of(Event.AFTER_WRITE),
        new Method.Uses("oxlint-guard"),
        null,
        false,
        Deferral.NONE,
        false,
        null,
        List.of(),
        false,
        Check.Examples.NONE);
  }
}

package dev.ironlint.setup.doctor;

import dev.ironlint.check.ProgramNeeds;
import dev.ironlint.gate.Caches;
import dev.ironlint.git.ProjectFiles;
import dev.ironlint.linter.spec.LinterSpec;
import dev.ironlint.linter.spec.Specs;
import dev.ironlint.os.Invocation;
import dev.ironlint.policy.Check;
import dev.ironlint.policy.Method;
import dev.ironlint.policy.Policy;
import dev.ironlint.setup.LinterTrial;
import dev.ironlint.setup.starter.Stack;
import dev.ironlint.shell.Programs;
import dev.ironlint.text.Problem;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Whether the policy loads, and its checks have what they need.
 *
 * @param trusted whether its linters may be run, which can mean running the project's code
 */
record PolicyRows(Path file, boolean trusted, Invocation invocation, Caches caches) {
  private static final String SCRIPTS = "check_scripts";
  private static final String PROGRAMS = "check_programs";
  private static final Pattern MOVES = Pattern.compile("\\b(cd|pushd) |\\bPATH=");

  List<Row> all() {
    if (!Files.exists(file)) {
      String remedy = "Restore it, or run `ironlint init` for a new one.";
      return List.of(
          Row.fail("config", file + " is missing", remedy),
          Row.fail("parses", "there is no policy to load", remedy),
          Row.warn(SCRIPTS, "not looked at", remedy));
    }
    Row config = Row.pass("config", file.toString());
    Policy policy;
    try {
      policy = caches.policies().load(file, invocation);
    } catch (Problem problem) {
      String remedy = "Mend the policy until `ironlint validate` passes.";
      return List.of(
          config,
          Row.fail("parses", Problem.describe(problem).lines().findFirst().orElse(""), remedy),
          Row.warn(SCRIPTS, "not looked at", remedy));
    }
    Row parses = Row.pass("parses", policy.checks().size() + " check(s)");
    return List.of(config, parses, scripts(policy), programs(policy));
  }

  private Row scripts(Policy policy) {
    List<String> missing = missing(policy, true);
    return missing.isEmpty()
        ? Row.pass(SCRIPTS, "no script is missing")
        : Row.fail(SCRIPTS, String.join("; ", missing), "Create each script, and `chmod +x` it.");
  }

  private Row programs(Policy policy) {
    List<String> missing = new ArrayList<>(missing(policy, false));
    if (trusted) {
      missing.addAll(brokenLinters(policy));
    }
    return missing.isEmpty()
        ? Row.pass(PROGRAMS, "no program is missing" + unchecked(policy))
        : Row.fail(
            PROGRAMS,
            String.join("; ", missing),
            "Install what is missing, or correct the check. Until then it checks nothing.");
  }

  /** The tools that the project has set up, and that no `uses` names. */
  private String unchecked(Policy policy) {
    Stack stack = new Stack(policy.root(), invocation);
    List<String> unused =
        stack.linters().stream()
            .filter(
                name ->
                    policy.checks().stream()
                        .noneMatch(check -> check.method().equals(new Method.Uses(name))))
            .toList();
    return (unused.isEmpty()
            ? ""
            : ". The project has a config for these, but no check `uses` them: "
                + String.join(", ", unused))
        + stack.unknown().map(sentence -> ". " + sentence).orElse("");
  }

  private List<String> missing(Policy policy, boolean scripts) {
    Set<String> missing = new LinkedHashSet<>();
    for (Check check : policy.checks()) {
      if (check.method() instanceof Method.Shell(List<Method.Step> steps, _, _)) {
        steps.stream()
            // After a change of directory or search path, a name may mean anything.
            .filter(step -> !MOVES.matcher(step.command()).find())
            .flatMap(step -> needed(step.command()))
            .filter(name -> name.contains(Policy.SCRIPTS + "/") == scripts)
            .filter(name -> !isRunnable(name, policy.root()))
            .forEach(
                name -> missing.add(check.id() + ": " + name + " is missing or not executable"));
      }
    }
    return List.copyOf(missing);
  }

  private static Stream<String> needed(String command) {
    ProgramNeeds needs = new ProgramNeeds(command);
    return Programs.namedIn(command).stream().filter(program -> !needs.isOptional(program));
  }

  private boolean isRunnable(String name, Path root) {
    if (!name.contains("/")) {
      return invocation.environment().which(name, root).isPresent();
    }
    Path program = root.resolve(name);
    return Files.isRegularFile(program) && Files.isExecutable(program);
  }

  private List<String> brokenLinters(Policy policy) {
    LinterTrial trial = new LinterTrial(policy.root(), caches.linters(), invocation);
    List<String> files = ProjectFiles.below(policy.root(), invocation);
    List<String> broken = new ArrayList<>();
    for (Check check : policy.checks()) {
      if (check.method() instanceof Method.Uses(String linter)) {
        trial
            .sample(files.stream(), check.scope())
            .flatMap(
                sample ->
                    Specs.named(linter).kind() == LinterSpec.Kind.TESTS
                        ? trial.missing(linter, List.of(sample))
                        : trial.trouble(linter, List.of(sample), check.passedVariables()))
            .ifPresent(why -> broken.add(check.id() + ": " + why));
      }
    }
    return broken;
  }
}

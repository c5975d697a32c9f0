package dev.ironlint.setup.starter;

import dev.ironlint.agent.Agent;
import dev.ironlint.change.ChangedFile;
import dev.ironlint.gate.Caches;
import dev.ironlint.git.ProjectFiles;
import dev.ironlint.json.Json;
import dev.ironlint.json.JsonWriter;
import dev.ironlint.linter.spec.LinterSpec;
import dev.ironlint.linter.spec.Specs;
import dev.ironlint.os.Disk;
import dev.ironlint.os.Invocation;
import dev.ironlint.policy.Policy;
import dev.ironlint.setup.LinterTrial;
import dev.ironlint.text.Bytes;
import dev.ironlint.text.Printable;
import dev.ironlint.text.Resources;
import dev.ironlint.trust.Policies;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A project's first policy: a check for conflict markers, and one for each tool that it already
 * uses.
 */
public final class Starter {
  /** What `init` writes cannot be in every project's style, and must not fail the first commit. */
  private static final List<String> OWN_FILES =
      Stream.concat(
              Stream.of(Policy.FILE_NAME, ".*/*/ironlint.ts", ".*/skills/ironlint-config/SKILL.md"),
              Stream.of(Agent.values())
                  .filter(agent -> !agent.loadsPlugin())
                  .map(
                      agent ->
                          agent.profile().project().name()
                              + "/"
                              + agent.profile().project().sharedHookFile()))
          .distinct()
          .toList();

  /**
   * A slow tool's limit is this many of its trial runs: it runs on the old content too, and cold.
   */
  private static final int RUNS_PER_LIMIT = 6;

  private static final int SLOW_TOOL_SECONDS = 120;

  private static final String NAMED_SUPPRESSIONS =
      """
        # Most suppression comments here give no reason, so a new one need only name its rule.
        suppressions: named
      """;

  private final Path root;
  private final Invocation invocation;
  private final Caches caches;
  private final Stack stack;
  private final List<Vendored> vendored;

  public Starter(Path root, Invocation invocation, Caches caches) {
    this.root = root;
    this.invocation = invocation;
    this.caches = caches;
    stack = new Stack(root, invocation);
    vendored = Vendored.among(ProjectFiles.tracked(root, invocation));
  }

  public Set<String> linters() {
    return stack.linters();
  }

  /**
   * Tries each tool, writes the policy, and trusts it if that replaces no one's decision.
   *
   * @param agrees asks the person a question. Tests are run only after a yes.
   */
  public void scaffold(Consumer<String> say, Predicate<String> agrees) {
    Path file = root.resolve(Policy.FILE_NAME);
    Policies policies = caches.policies();
    // Deleting a policy, or shadowing it from below, must not be a way to a trusted weaker one.
    Optional<String> objection =
        policies.everApproved(file, invocation)
            ? Optional.of("This project has had an approved policy before")
            : policies
                .governing(root, invocation)
                .map(above -> "Here it takes the place of " + above.file());
    StringBuilder text = new StringBuilder(Resources.read("dev/ironlint/starter.yml"));
    String guards =
        (stack.rarelyExplainsSuppressions() ? NAMED_SUPPRESSIONS : "")
            + list("exclude", vendored.stream().map(Vendored::glob).toList())
                .replaceAll("(?dm)^  ", "");
    if (!guards.isEmpty()) {
      text.insert(text.indexOf("checks:\n"), "guards:\n" + guards + "\n");
    }
    LicenceHeader.of(root, invocation)
        .ifPresent(
            header -> {
              text.insert(0, header + "\n");
              say.accept(
                  "The policy has this project's licence header. The agents' files have none, so"
                      + " exclude them if your build checks for it.");
            });
    LinterTrial trial = new LinterTrial(root, caches.linters(), invocation);
    for (String linter : linters()) {
      text.append('\n').append(tried(linter, trial, say, agrees));
    }
    stack.unknown().ifPresent(say);
    Disk.replace(file, Bytes.of(text.toString()));
    if (objection.isPresent()) {
      say.accept("scaffolded, not trusted: " + file);
      say.accept(objection.get() + ". Read the new one, then run `ironlint trust`.");
    } else {
      policies.approve(file, invocation);
      say.accept("scaffolded and trusted: " + file);
    }
  }

  private String tried(
      String linter, LinterTrial trial, Consumer<String> say, Predicate<String> agrees) {
    List<ChangedFile> samples = stack.samples(linter, trial);
    Optional<String> missing = trial.missing(linter, samples);
    if (missing.isEmpty()
        && Specs.named(linter).kind() == LinterSpec.Kind.TESTS
        && !agrees.test("Run the tests with " + linter + " now, and at each stop and commit?")) {
      say.accept(
          linter
              + " commented out: tests run only once you agree. Uncomment it, then run `ironlint trust`.");
      return commented(
          "Runs the tests at each stop and commit.", check(linter) + limit(linter, Duration.ZERO));
    }
    long start = System.nanoTime();
    Optional<String> trouble = missing.or(() -> trial.trouble(linter, samples, List.of()));
    String check = check(linter) + limit(linter, Duration.ofNanos(System.nanoTime() - start));
    say.accept(linter + trouble.map(why -> " commented out: " + why).orElse(" added"));
    return trouble
        .map(why -> commented("Configured, but it could not run: " + why, check))
        .orElse(check);
  }

  /** The line for a time limit, in whole half minutes, if the default would be too short. */
  static String limit(String linter, Duration measured) {
    LinterSpec tool = Specs.named(linter);
    // A trial on one file says little of these. Maven is asked again whenever a pom changes.
    boolean isSlow = tool.kind().isWholeProject() || tool.origin() == LinterSpec.Origin.MAVEN;
    long step = Policy.DEFAULT_TIMEOUT.toSeconds();
    long seconds =
        Math.max(
            isSlow ? SLOW_TOOL_SECONDS : 0,
            Math.ceilDiv(measured.toSeconds() * RUNS_PER_LIMIT, step) * step);
    return seconds > step ? "    timeout_secs: " + seconds + "\n" : "";
  }

  private String check(String linter) {
    List<String> scope = stack.scope(linter);
    Predicate<String> takes = Stack.defaultScope(linter)::covers;
    List<String> excluded = new ArrayList<>();
    if (!Specs.named(linter).kind().isWholeProject()) {
      OWN_FILES.stream().filter(takes.and(_ -> scope.isEmpty())).forEach(excluded::add);
      vendored.stream()
          .filter(it -> it.files().stream().anyMatch(takes))
          .forEach(it -> excluded.add(it.glob()));
    }
    String globs = list("files", scope) + list("exclude", excluded);
    return "  "
        + linter
        + ":\n    uses: "
        + linter
        + "\n"
        + (Specs.named(linter).isFormatter() ? "    fix: true\n" : "")
        + globs;
  }

  private static String list(String key, List<String> globs) {
    return globs.isEmpty()
        ? ""
        : globs.stream()
            .map(glob -> "      - " + JsonWriter.compact(Json.of(glob)) + "\n")
            .collect(Collectors.joining("", "    " + key + ":\n", ""));
  }

  private static String commented(String why, String check) {
    return "  # " + Printable.line(why) + "\n" + check.replaceAll("(?dm)^  ", "  # ");
  }
}

package dev.ironlint.setup.starter;

import dev.ironlint.agent.Agent;
import dev.ironlint.gate.Caches;
import dev.ironlint.json.Json;
import dev.ironlint.json.JsonWriter;
import dev.ironlint.os.Disk;
import dev.ironlint.os.Invocation;
import dev.ironlint.policy.Policy;
import dev.ironlint.setup.LinterTrial;
import dev.ironlint.text.Bytes;
import dev.ironlint.text.Printable;
import dev.ironlint.text.Resources;
import dev.ironlint.trust.Policies;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A project's first policy: two small checks, and one for each linter that it already uses. */
public final class Starter {
  /** What `init` writes cannot be in every project's style, and must not fail the first commit. */
  private static final List<String> OWN_FILES =
      Stream.concat(
              Stream.of(Policy.FILE_NAME, ".*/*/ironlint.ts", ".*/skills/ironlint-config/SKILL.md"),
              Stream.of(Agent.values())
                  .filter(agent -> agent.profile().hookFormat().isPresent())
                  .map(
                      agent ->
                          agent.profile().project().name()
                              + "/"
                              + agent.profile().sharedHookFile()))
          .distinct()
          .toList();

  private final Path root;
  private final Invocation invocation;
  private final Caches caches;
  private final Stack stack;

  public Starter(Path root, Invocation invocation, Caches caches) {
    this.root = root;
    this.invocation = invocation;
    this.caches = caches;
    stack = new Stack(root, invocation);
  }

  public Set<String> linters() {
    return stack.linters();
  }

  /** Tries each linter, writes the policy, and trusts it if that replaces no one's decision. */
  public void scaffold(Consumer<String> say) {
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
    LinterTrial trial = new LinterTrial(root, caches.linters(), invocation);
    for (String linter : linters()) {
      Optional<String> trouble = stack.trouble(linter, trial);
      text.append('\n').append(trouble.map(why -> disabled(linter, why)).orElse(check(linter)));
      say.accept(linter + trouble.map(why -> " commented out: " + why).orElse(" added"));
    }
    Disk.replace(file, Bytes.of(text.toString()));
    if (objection.isPresent()) {
      say.accept("scaffolded, not trusted: " + file);
      say.accept(objection.get() + ". Read the new one, then run `ironlint trust`.");
    } else {
      policies.approve(file, invocation);
      say.accept("scaffolded and trusted: " + file);
    }
  }

  private String check(String linter) {
    List<String> scope = stack.scope(linter);
    List<String> own = OWN_FILES.stream().filter(Stack.defaultScope(linter)::covers).toList();
    String globs = scope.isEmpty() ? list("exclude", own) : list("files", scope);
    return "  " + linter + ":\n    uses: " + linter + "\n" + globs;
  }

  private static String list(String key, List<String> globs) {
    return globs.isEmpty()
        ? ""
        : globs.stream()
            .map(glob -> "      - " + JsonWriter.compact(Json.of(glob)) + "\n")
            .collect(Collectors.joining("", "    " + key + ":\n", ""));
  }

  private String disabled(String linter, String why) {
    return "  # Configured, but it could not run: "
        + Printable.line(why)
        + "\n"
        + check(linter).replaceAll("(?dm)^  ", "  # ");
  }
}

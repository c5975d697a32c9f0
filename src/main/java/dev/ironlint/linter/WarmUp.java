package dev.ironlint.linter;

import dev.ironlint.change.ChangedFile;
import dev.ironlint.change.Content;
import dev.ironlint.git.ProjectFiles;
import dev.ironlint.linter.run.LintJob;
import dev.ironlint.linter.run.LintResult;
import dev.ironlint.linter.run.Locator;
import dev.ironlint.linter.spec.LinterSpec;
import dev.ironlint.linter.spec.Specs;
import dev.ironlint.os.Invocation;
import dev.ironlint.os.Journal;
import dev.ironlint.os.Processes;
import dev.ironlint.os.RealPaths;
import dev.ironlint.policy.Check;
import dev.ironlint.policy.Event;
import dev.ironlint.policy.Method;
import dev.ironlint.policy.Policy;
import dev.ironlint.text.Problem;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Has each tool with a worker check a few files in the background, before anybody needs it. */
final class WarmUp implements AutoCloseable {
  /** Node compiles a linter's rules only once they have run a few times. */
  private static final int FIRST_SAMPLES = 12;

  private static final int MAX_SAMPLE_BYTES = 20_000;
  private static final Duration TIME_LIMIT = Duration.ofMinutes(5);

  /** The caller's own end with its call. */
  private final Processes processes = new Processes(Journal.NONE);

  private final Set<Path> running = ConcurrentHashMap.newKeySet();
  private final Set<Path> warmedBefore = ConcurrentHashMap.newKeySet();

  void start(Policy policy, Invocation caller, Function<LintJob, LintResult> linters) {
    if (policy.checks().stream().noneMatch(it -> it.method() instanceof Method.Uses)
        || !running.add(policy.root())) {
      return;
    }
    Invocation own =
        new Invocation(
            List.of(),
            caller.directory(),
            caller.environment(),
            caller.streams(),
            caller.program(),
            processes);
    Thread.ofPlatform()
        .daemon()
        .name("warm-up")
        .start(
            () -> {
              try {
                warm(policy, own, linters);
              } catch (Problem unreadable) {
                // The first check meets the same trouble, and has somebody to tell.
              } finally {
                running.remove(policy.root());
              }
            });
  }

  @Override
  public void close() {
    processes.close();
  }

  private void warm(Policy policy, Invocation invocation, Function<LintJob, LintResult> linters) {
    List<String> files = ProjectFiles.below(policy.root(), invocation);
    int samples = warmedBefore.add(policy.root()) ? FIRST_SAMPLES : 1;
    List<Check> checks = new ArrayList<>(policy.checks());
    // An edit comes before the stop.
    checks.sort(Comparator.comparing(it -> !it.events().contains(Event.WRITE)));
    for (Check check : checks) {
      if (!(check.method() instanceof Method.Uses uses)
          || Specs.named(uses.linter()).worker().isEmpty()) {
        continue;
      }
      LinterSpec spec = Specs.named(uses.linter());
      boolean project = spec.kind() == LinterSpec.Kind.PROJECT;
      Function<List<ChangedFile>, LintJob> job =
          subjects ->
              new LintJob(
                  spec.name(),
                  policy.root(),
                  project ? Event.STOP : Event.WRITE,
                  subjects,
                  List::of,
                  "HEAD",
                  TIME_LIMIT,
                  check.passedVariables(),
                  false,
                  invocation);
      List<Path> covered =
          files.stream().filter(check.scope()::covers).map(policy.root()::resolve).toList();
      for (Path file : likeliest(covered, job.apply(List.of()), spec, project ? 1 : samples)) {
        // With a baseline, a file also brings in the packages that depend on its own.
        Content content = Content.onDisk(file);
        ChangedFile subject = ChangedFile.whole(file, content, project).measuredAgainst(content);
        if (!linters.apply(job.apply(List.of(subject))).failures().isEmpty()) {
          break;
        }
      }
    }
  }

  /** Files of the largest package where the agent works, of the kind that it has most of. */
  private static List<Path> likeliest(
      List<Path> covered, LintJob job, LinterSpec spec, int wanted) {
    Locator locator = new Locator(job, spec);
    Path here = RealPaths.of(job.invocation().directory());
    boolean anyHere = covered.stream().anyMatch(file -> file.startsWith(here));
    List<Path> files =
        covered.stream()
            .filter(file -> !anyHere || file.startsWith(here))
            .filter(file -> locator.place(RealPaths.parent(file)).binary().isPresent())
            .collect(
                Collectors.groupingBy(
                    file ->
                        List.of(
                            locator.place(RealPaths.parent(file)),
                            RealPaths.name(file).replaceFirst(".*\\.", ""))))
            .values()
            .stream()
            .max(Comparator.comparingInt(List::size))
            .orElse(List.of());
    int step = Math.max(1, files.size() / (wanted + 1));
    return IntStream.iterate(step / 2, i -> i < files.size(), i -> i + step)
        .mapToObj(files::get)
        .filter(
            file ->
                spec.kind() == LinterSpec.Kind.PROJECT || file.toFile().length() < MAX_SAMPLE_BYTES)
        .limit(wanted)
        .toList();
  }
}

package dev.ironlint.linter;

import dev.ironlint.change.ChangedFile;
import dev.ironlint.change.Content;
import dev.ironlint.git.Git;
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
import dev.ironlint.syntax.Grammar;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Has the tools with workers check in the background what they will soon be asked, while the person
 * writes or the model thinks. The workers remember the answers.
 */
final class WarmUp implements AutoCloseable {
  /** Node compiles a linter's rules only once they have run a few times. */
  private static final int FIRST_SAMPLES = 12;

  private static final int MAX_SAMPLE_BYTES = 20_000;
  private static final int MAX_EDITED = 20;
  private static final String RECENT_COMMITS = "30";
  private static final Duration TIME_LIMIT = Duration.ofMinutes(5);

  private record Lane(Path root, boolean afterEdits) {}

  /** The caller's own end with its call. */
  private final Processes processes = new Processes(Journal.NONE);

  private final Function<LintJob, LintResult> linters;
  private final Set<Lane> running = new HashSet<>();
  private final Map<Lane, Runnable> waiting = new HashMap<>();
  private final Set<Path> warmedBefore = ConcurrentHashMap.newKeySet();

  /** By the project's root, the files that agents have edited last, newest first. */
  private final Map<Path, List<Path>> edited = new ConcurrentHashMap<>();

  WarmUp(Function<LintJob, LintResult> linters) {
    this.linters = linters;
  }

  /** At the start of a session or a turn. */
  void start(Policy policy, Invocation caller) {
    List<Check> checks = withWorkers(policy);
    if (!checks.isEmpty()) {
      later(new Lane(policy.root(), false), () -> sample(policy, checks, own(caller)));
    }
  }

  /** After an edit, the type checkers begin on what the stop will ask them. */
  void follow(Policy policy, List<Path> files, Invocation caller) {
    List<Check> checks = withWorkers(policy);
    if (checks.isEmpty()) {
      return;
    }
    List<Path> all =
        edited.compute(
            policy.root(),
            (_, old) ->
                Stream.concat(files.stream(), old == null ? Stream.empty() : old.stream())
                    .distinct()
                    .limit(MAX_EDITED)
                    .toList());
    later(
        new Lane(policy.root(), true),
        () -> {
          for (Check check : checks) {
            List<Path> sources = sources(policy, check, all.stream());
            if (isOfProjects(check) && !sources.isEmpty()) {
              var _ = linters.apply(job(policy, check, sources, own(caller)));
            }
          }
        });
  }

  @Override
  public void close() {
    processes.close();
  }

  /** Work that still waits in the lane is outdated, and gives way. */
  private synchronized void later(Lane lane, Runnable work) {
    waiting.put(lane, work);
    if (running.add(lane)) {
      Thread.ofPlatform().daemon().name("warm-up").start(() -> drain(lane));
    }
  }

  private void drain(Lane lane) {
    for (Runnable work = next(lane); work != null; work = next(lane)) {
      try {
        work.run();
      } catch (RuntimeException trouble) {
        // The check itself meets the same trouble, and has somebody to tell.
      }
    }
  }

  private synchronized @Nullable Runnable next(Lane lane) {
    Runnable work = waiting.remove(lane);
    if (work == null) {
      running.remove(lane);
    }
    return work;
  }

  private void sample(Policy policy, List<Check> checks, Invocation invocation) {
    Path root = policy.root();
    List<String> files = ProjectFiles.below(root, invocation);
    int samples = warmedBefore.add(root) ? FIRST_SAMPLES : 1;
    // Packages that earlier turns touched need not stay warm.
    List<Path> last = edited.computeIfPresent(root, (_, old) -> List.of(old.getFirst()));
    Set<Path> recent = last == null ? recentlyCommitted(root, invocation) : Set.copyOf(last);
    for (Check check : checks) {
      List<Path> covered = sources(policy, check, files.stream().map(root::resolve));
      LintJob none = job(policy, check, List.of(), invocation);
      for (Path file : likeliest(covered, recent, none, isOfProjects(check) ? 1 : samples)) {
        if (!linters.apply(job(policy, check, List.of(file), invocation)).failures().isEmpty()) {
          break;
        }
      }
    }
  }

  private Invocation own(Invocation caller) {
    return new Invocation(
        List.of(),
        caller.directory(),
        caller.environment(),
        caller.streams(),
        caller.program(),
        processes);
  }

  /** An edit comes before the stop, so its checks come first. */
  private static List<Check> withWorkers(Policy policy) {
    return policy.checks().stream()
        .filter(it -> it.method() instanceof Method.Uses && !Specs.of(it).worker().isEmpty())
        .sorted(Comparator.comparing(it -> !it.events().contains(Event.WRITE)))
        .toList();
  }

  private static boolean isOfProjects(Check check) {
    return Specs.of(check).kind() == LinterSpec.Kind.PROJECT;
  }

  /** A manifest would stand for every package below it. */
  private static List<Path> sources(Policy policy, Check check, Stream<Path> files) {
    return files
        .filter(file -> check.scope().covers(RealPaths.relative(policy.root(), file)))
        .filter(file -> !Specs.of(check).manifests().contains(RealPaths.name(file)))
        .toList();
  }

  private static LintJob job(Policy policy, Check check, List<Path> files, Invocation invocation) {
    boolean project = isOfProjects(check);
    List<ChangedFile> subjects = new ArrayList<>();
    for (Path file : files) {
      // With a baseline, a file also brings in the packages that depend on its own.
      Content content = Content.onDisk(file);
      subjects.add(ChangedFile.whole(file, content, project).measuredAgainst(content));
    }
    return new LintJob(
        Specs.of(check).name(),
        policy.root(),
        project ? Event.STOP : Event.WRITE,
        subjects,
        check.scope()::covers,
        List::of,
        "HEAD",
        TIME_LIMIT,
        check.passedVariables(),
        false,
        invocation);
  }

  private static Set<Path> recentlyCommitted(Path root, Invocation invocation) {
    return Git.around(root, invocation).stream()
        .flatMap(
            git ->
                git
                    .query("log", "-n", RECENT_COMMITS, "--name-only", "--no-renames", "--format=")
                    .stream()
                    .flatMap(String::lines)
                    // Notes and manifests change often, and say little of where the code is worked
                    // on.
                    .filter(name -> Grammar.of(name) != null)
                    .map(git.repository().top()::resolve))
        .collect(Collectors.toSet());
  }

  /** Files of the package where the agent is and work was done last, of its commonest kind. */
  private static List<Path> likeliest(
      List<Path> covered, Set<Path> recent, LintJob job, int wanted) {
    Locator locator = new Locator(job, Specs.named(job.linter()));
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
            .max(
                Comparator.<List<Path>>comparingLong(
                        group -> group.stream().filter(recent::contains).count())
                    .thenComparingInt(List::size))
            .orElse(List.of());
    int step = Math.max(1, files.size() / (wanted + 1));
    return IntStream.iterate(step / 2, i -> i < files.size(), i -> i + step)
        .mapToObj(files::get)
        .filter(file -> job.event() == Event.STOP || file.toFile().length() < MAX_SAMPLE_BYTES)
        .limit(wanted)
        .toList();
  }
}

package dev.ironlint.check;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ironlint.change.ChangedFile;
import dev.ironlint.linter.Linters;
import dev.ironlint.policy.Method;
import dev.ironlint.text.Bytes;
import dev.ironlint.text.Once;
import dev.ironlint.verdict.Outcome;
import dev.ironlint.verdict.Result;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/** Runs the checks of a trusted policy side by side. */
public final class CheckRunner {
  /** Checks mostly wait for other programs, so a small machine still runs several. */
  private static final int DEFAULT_JOBS = Math.max(8, Runtime.getRuntime().availableProcessors());

  private static final int FILES_PER_SCAN = 512;

  /** By file and then by check id, with the results of sets last. */
  public static final Comparator<Result> ORDER =
      (one, other) -> {
        int byFile = byFile(one, other);
        return byFile != 0
            ? byFile
            : Arrays.compareUnsigned(one.check().getBytes(UTF_8), other.check().getBytes(UTF_8));
      };

  /** Hears how many pieces of work are done, of how many so far known. */
  public interface Progress {
    Progress NONE = (_, _) -> {};

    void advanced(int done, int total);
  }

  private final RunContext context;
  private final Linters linters;
  private final Set<String> remarks = ConcurrentHashMap.newKeySet();

  public CheckRunner(RunContext context, Linters linters) {
    this.context = context;
    this.linters = linters;
  }

  /** The results, in {@link #ORDER}. */
  public List<Result> run(List<CheckJob> jobs, Progress progress) {
    int atOnce = context.trusted().policy().jobs();
    WorkQueue queue = new WorkQueue(atOnce > 0 ? atOnce : DEFAULT_JOBS, progress);
    Map<ChangedFile, List<ForbidCheck>> scans = new LinkedHashMap<>();
    Map<ForbidCheck, List<ChangedFile>> forbids = new LinkedHashMap<>();
    for (CheckJob job : jobs) {
      if (job.subjects().isEmpty()) {
        continue;
      }
      switch (job.check().method()) {
        case Method.Shell shell -> new CommandCheck(job, shell, context).addTo(queue);
        case Method.Uses(String linter) ->
            queue.add(() -> new LinterCheck(job, linter, context).run(linters, remarks));
        case Method.Forbid forbid -> {
          ForbidCheck check = new ForbidCheck(job.check(), forbid.pattern(), context);
          forbids.put(check, job.subjects());
          job.subjects()
              .forEach(
                  subject -> scans.computeIfAbsent(subject, _ -> new ArrayList<>(2)).add(check));
        }
      }
    }
    List<Map.Entry<ChangedFile, List<ForbidCheck>>> files = new ArrayList<>(scans.entrySet());
    for (int from = 0; from < files.size(); from += FILES_PER_SCAN) {
      var share = files.subList(from, Math.min(files.size(), from + FILES_PER_SCAN));
      queue.add(() -> scan(share));
    }
    List<Result> results = queue.finish();
    forbids.forEach((check, subjects) -> check.excusePasted(subjects, results));
    results.sort(ORDER);
    return results;
  }

  /** One outcome for every check on every file, in {@link #ORDER}. */
  public static List<Result> notRun(List<CheckJob> jobs, Outcome outcome) {
    List<Result> results = new ArrayList<>();
    for (CheckJob each : jobs) {
      each.subjects()
          .forEach(
              subject ->
                  results.add(
                      new Result(each.check().id(), subject.path(), outcome, Duration.ZERO)));
    }
    results.sort(ORDER);
    return results;
  }

  /** For the person: what a linter checked less fully than usual. */
  public List<String> remarks() {
    return remarks.stream().sorted().toList();
  }

  /** Reads each file once for all its patterns. */
  private static List<Result> scan(List<Map.Entry<ChangedFile, List<ForbidCheck>>> files) {
    List<Result> results = new ArrayList<>();
    for (Map.Entry<ChangedFile, List<ForbidCheck>> file : files) {
      ChangedFile subject = file.getKey();
      Supplier<Bytes> content = Once.of(subject.current()::bytes);
      for (ForbidCheck check : file.getValue()) {
        results.add(
            Outcomes.timed(
                check.check(), subject.path(), () -> check.judge(subject, content.get())));
      }
    }
    return results;
  }

  /** Spelled out, since the start-up cache cannot hold the lambdas of Comparator.comparing. */
  public static int byFile(Result one, Result other) {
    return one.file() == null || other.file() == null
        ? Boolean.compare(one.file() == null, other.file() == null)
        : one.file().compareTo(other.file());
  }
}

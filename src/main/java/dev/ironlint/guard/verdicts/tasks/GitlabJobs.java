package dev.ironlint.guard.verdicts.tasks;

import dev.ironlint.guard.config.scripts.Weight;
import dev.ironlint.guard.config.source.Values;
import dev.ironlint.json.Json;
import java.util.List;
import java.util.stream.Stream;

/** Reads the jobs of GitLab's CI file. What it includes is not read. */
public final class GitlabJobs {
  public static final String FILE = ".gitlab-ci.yml";

  private static final int MAX_DEPTH = 4;

  private GitlabJobs() {}

  public static void run(Tasks tasks) {
    Json top = tasks.project().data(FILE);
    top.members()
        .forEach(
            (name, own) -> {
              if (!name.startsWith(".")) {
                job(tasks, extended(own, top, 0));
              }
            });
  }

  private static Json extended(Json job, Json top, int depth) {
    Json bases = Json.object();
    for (String base :
        depth < MAX_DEPTH
            ? Values.strings(job.get("extends")).stream().limit(MAX_DEPTH).toList()
            : List.<String>of()) {
      bases = Values.merge(bases, extended(top.get(base), top, depth + 1));
    }
    return Values.merge(bases, job);
  }

  private static void job(Tasks tasks, Json job) {
    List<Json> rules = job.get("rules").items();
    Caller caller =
        Caller.ROOT
            .through(FILE)
            .unless(
                job.get("allow_failure").isTrue() || job.get("allow_failure").has("exit_codes"),
                "`allow_failure`")
            .unless(isOptional(job), "`when`")
            .unless(
                !rules.isEmpty() && rules.stream().allMatch(GitlabJobs::isOptional), "its `rules`")
            .atMost(
                Stream.of("rules", "only", "except").anyMatch(job::has)
                    ? Weight.CONDITIONAL
                    : Weight.SURE,
                "its `rules`");
    List<String> lines =
        Values.strings(
            Json.of(Values.flattened(List.of(job.get("before_script"), job.get("script")))));
    tasks.shell("set -eo pipefail\n" + String.join("\n", lines), caller);
  }

  private static boolean isOptional(Json jobOrRule) {
    return jobOrRule.string("when").matches("manual|never")
        || jobOrRule.get("allow_failure").isTrue();
  }
}

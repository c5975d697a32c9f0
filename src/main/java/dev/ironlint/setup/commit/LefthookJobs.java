package dev.ironlint.setup.commit;

import dev.ironlint.guard.self.switches.Lefthook;
import dev.ironlint.json.Json;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The pre-commit jobs of lefthook's configs, with the personal one merged over the team's. */
final class LefthookJobs {
  private final Json hook;

  /** Later configs win. */
  LefthookJobs(List<Json> configs) {
    hook =
        configs.stream()
            .map(config -> config.get("pre-commit"))
            .reduce(new Json.Null(), LefthookJobs::merge);
  }

  /**
   * Whether one of IronLint's jobs is in the hook, with no switch that stops it at every commit.
   */
  boolean runIronLint() {
    return runs("", hook);
  }

  private boolean runs(String name, Json job) {
    if (isSwitchedOff(name, job)) {
      return false;
    }
    return job.string("run").contains("ironlint check --staged")
        || Lefthook.children(job).stream()
            .anyMatch(child -> runs(child.getKey(), child.getValue()));
  }

  private boolean isSwitchedOff(String name, Json job) {
    List<Json> excluded = hook.get("exclude_tags").items();
    return job.get("skip").isTrue()
        || job.get("only").isFalse()
        || excluded.contains(Json.of(name))
        || job.get("tags").items().stream().anyMatch(excluded::contains);
  }

  private static Json merge(Json under, Json over) {
    if (!(over instanceof Json.Obj)) {
      return over instanceof Json.Null ? under : over;
    }
    Map<String, Json> members = new LinkedHashMap<>(under.members());
    over.members()
        .forEach(
            (key, value) ->
                members.merge(
                    key,
                    value,
                    key.equals("jobs") ? LefthookJobs::mergeJobs : LefthookJobs::merge));
    return new Json.Obj(members);
  }

  /** Jobs of one name are one job. */
  private static Json mergeJobs(Json under, Json over) {
    Map<Json, Json> jobs = new LinkedHashMap<>();
    Stream.concat(under.items().stream(), over.items().stream())
        .forEach(
            job -> jobs.merge(job.has("name") ? job.get("name") : job, job, LefthookJobs::merge));
    return new Json.Arr(List.copyOf(jobs.values()));
  }
}

package dev.ironlint.guard.verdicts;

import dev.ironlint.guard.Objection.Answer;
import dev.ironlint.guard.config.source.BrokenConfig;
import dev.ironlint.guard.config.source.Values;
import dev.ironlint.json.Json;
import dev.ironlint.json.JsonWriter;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** Judges what a workflow's jobs wait for, and on how many platforms and versions they run. */
final class WorkflowShape {
  private static final Pattern SUMMARY =
      Pattern.compile(
          "(?i)(.*[_-])?(green|success|required|status|results?|summary|gate|conclusion|pass(ed)?|ok|all|check)([_-].*)?");

  private WorkflowShape() {}

  static void review(String path, ReviewedChange evidence) {
    Json before;
    Json after;
    try {
      before = evidence.before.data(path).get("jobs");
      after = evidence.after.data(path).get("jobs");
    } catch (BrokenConfig listedWithItsCommands) {
      return;
    }
    after
        .members()
        .forEach(
            (name, job) -> {
              Json old = before.get(name);
              if (size(job) < size(old)) {
                evidence.raise(
                    path,
                    "matrix " + name,
                    Answer.LIST,
                    "gives the job " + name + " a smaller matrix");
              }
              if (SUMMARY.matcher(name).matches()
                  || Values.text(old.get("if")).contains("always()")) {
                needs(old).stream()
                    .filter(
                        needed ->
                            after.has(needed) && !reaches(job, needed, after, new HashSet<>()))
                    .filter(
                        needed ->
                            (needed + JsonWriter.compact(after.get(needed)))
                                .matches("(?is).*(test|lint|check(?!out)).*"))
                    .forEach(
                        needed ->
                            evidence.raise(
                                path,
                                "needs " + needed,
                                Answer.REFUSE,
                                "lets the job " + name + " pass without the job " + needed));
              }
            });
  }

  private static List<String> needs(Json job) {
    return Values.strings(job.get("needs"));
  }

  private static boolean reaches(Json job, String wanted, Json jobs, Set<String> seen) {
    return needs(job).stream()
        .anyMatch(
            name ->
                name.equals(wanted)
                    || (seen.add(name) && reaches(jobs.get(name), wanted, jobs, seen)));
  }

  private static double size(Json job) {
    Json matrix = Values.at(job, "strategy.matrix");
    double axes =
        matrix.members().entrySet().stream()
            .filter(axis -> !axis.getKey().matches("include|exclude"))
            .mapToDouble(axis -> Math.max(1, axis.getValue().items().size()))
            .reduce(1, (a, b) -> a * b);
    return axes + matrix.get("include").items().size() - matrix.get("exclude").items().size();
  }
}

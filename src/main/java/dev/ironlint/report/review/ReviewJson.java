package dev.ironlint.report.review;

import dev.ironlint.json.Json;
import dev.ironlint.log.LogEntry;
import dev.ironlint.report.history.CheckHistory;
import dev.ironlint.report.history.LogSummary;
import dev.ironlint.report.history.Newest;
import dev.ironlint.report.history.Tally;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A review for a program. */
final class ReviewJson {
  private static final int SCHEMA_VERSION = 1;

  private ReviewJson() {}

  static Json of(Review review) {
    LogSummary history = review.history;
    return Json.object(
        "schema_version",
        SCHEMA_VERSION,
        "root",
        review.root.toString(),
        "since",
        Json.of(review.since),
        "first",
        Json.of(history.isEmpty() ? null : history.first()),
        "last",
        Json.of(history.isEmpty() ? null : history.last()),
        "totals",
        counts(history.totals()),
        "checks",
        review.checks.stream().map(check -> check(review, check)).toList(),
        "concerns",
        review.concerns.stream().map(ReviewJson::concern).toList(),
        "guard_refusals",
        listed(history.refusals(), ReviewJson::refusal),
        "exceptions_granted",
        listed(history.exceptions(), ReviewJson::exception),
        "suppressions_accepted",
        listed(history.suppressions(), ReviewJson::suppression),
        "listed",
        listed(history.listed(), ReviewJson::change),
        "given_up",
        listed(history.givenUp(), ReviewJson::givenUp),
        "caveats",
        review.caveats);
  }

  private static Json counts(Tally tally) {
    return Json.object(
        "runs", tally.runs(),
        "passes", tally.passes(),
        "blocks", tally.blocks(),
        "errors", tally.errors(),
        "deferred", tally.deferred(),
        "skipped", tally.skipped());
  }

  private static Json check(Review review, CheckHistory check) {
    Map<String, Object> members = new LinkedHashMap<>();
    members.put("check", check.id());
    members.putAll(counts(check.tally()).members());
    members.put("median_ms", millis(check.times().percentile(50)));
    members.put("p95_ms", millis(check.times().percentile(95)));
    members.put("next_tries", check.retries());
    members.put("next_tries_passed", check.retriesPassed());
    members.put("removed", review.wasRemoved(check));
    return Json.of(members);
  }

  private static Json millis(Optional<Duration> time) {
    return Json.of(time.map(duration -> duration.toNanos() / 1e6).orElse(null));
  }

  private static Json concern(Concern concern) {
    return Json.object(
        "kind", concern.kind().id(),
        "check", concern.check(),
        "evidence", concern.evidence(),
        "remedy", concern.remedy());
  }

  private static <T> Json listed(Newest<T> entries, Function<T, Json> json) {
    return Json.object(
        "total", entries.total(), "newest", entries.items().stream().map(json).toList());
  }

  private static Json refusal(LogEntry.GuardRefusal refusal) {
    return Json.object(
        "ts", refusal.time(),
        "agent", agent(refusal.actor()),
        "guard", refusal.guard(),
        "file", Json.of(refusal.file()),
        "excerpt", refusal.excerpt());
  }

  private static Json exception(LogEntry.ExceptionGranted exception) {
    return Json.object("ts", exception.time(), "id", exception.id(), "file", exception.file());
  }

  private static Json suppression(LogEntry.SuppressionAccepted suppression) {
    return Json.object(
        "ts", suppression.time(),
        "agent", agent(suppression.actor()),
        "file", suppression.file(),
        "line", suppression.line(),
        "excerpt", suppression.excerpt());
  }

  private static Json change(LogEntry.ChangeListed change) {
    return Json.object(
        "ts",
        change.time(),
        "agent",
        agent(change.actor()),
        "source",
        change.source(),
        "file",
        change.file(),
        "line",
        change.line(),
        "excerpt",
        change.excerpt());
  }

  private static Json givenUp(LogEntry.GaveUp failure) {
    return Json.object(
        "ts",
        failure.time(),
        "agent",
        agent(failure.actor()),
        "source",
        failure.source(),
        "file",
        failure.file(),
        "excerpt",
        failure.excerpt());
  }

  private static Json agent(LogEntry.@Nullable Actor actor) {
    return Json.of(actor == null ? null : actor.agent());
  }
}

package dev.ironlint.report;

import dev.ironlint.json.Json;
import dev.ironlint.text.Printable;
import dev.ironlint.text.Resources;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * Annotations as a SARIF 2.1.0 log.
 *
 * @param top what paths are relative to
 * @param policy where to show a result that has no file, since GitHub takes none without a place
 */
record Sarif(Path top, Path policy) {
  private static final String SCHEMA =
      "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";
  private static final String BASE = "%SRCROOT%";

  /** GitHub keeps this many results of a run, and refuses a run with five times as many. */
  private static final int MAX_RESULTS = 5000;

  /** GitHub also refuses a log of over 10 MB after compression. */
  private static final int MAX_MESSAGE_CHARS = 4000;

  private static final int MAX_TEXT_CHARS = 6_000_000;

  Json of(List<Annotation> all) {
    List<Annotation> annotations = capped(all);
    List<Json> rules =
        annotations.stream().map(Annotation::id).distinct().sorted().map(Sarif::rule).toList();
    // A check that could not run is a result as well, because few viewers show notifications.
    List<Json> failures =
        annotations.stream()
            .filter(annotation -> annotation.kind() == Annotation.Kind.COULD_NOT_RUN)
            .map(failure -> remark("associatedRule", Json.object("id", failure.id()), failure))
            .toList();
    List<Json> notifications = new ArrayList<>(failures);
    if (annotations.size() < all.size()) {
      notifications.add(
          Json.object(
              "level",
              "warning",
              "message",
              message(
                  (all.size() - annotations.size())
                      + " more results were left out, to keep within GitHub's limits.")));
    }
    Json driver = Json.object("name", "IronLint", "version", Resources.version(), "rules", rules);
    Json invocation =
        Json.object(
            "executionSuccessful", failures.isEmpty(), "toolExecutionNotifications", notifications);
    Json run =
        Json.object(
            "tool", Json.object("driver", driver),
            "invocations", List.of(invocation),
            "originalUriBaseIds", Map.of(BASE, Json.object("uri", top.toUri().toASCIIString())),
            "columnKind", "unicodeCodePoints",
            "results",
                annotations.stream().map(each -> remark("ruleId", each.id(), each)).toList());
    return Json.object("$schema", SCHEMA, "version", "2.1.0", "runs", List.of(run));
  }

  /** The annotations that fit, in their order. The least severe are left out first. */
  private static List<Annotation> capped(List<Annotation> all) {
    Set<Annotation> kept = Collections.newSetFromMap(new IdentityHashMap<>());
    long chars = 0;
    for (Annotation.Kind kind :
        List.of(
            Annotation.Kind.COULD_NOT_RUN,
            Annotation.Kind.BLOCK,
            Annotation.Kind.WARNING,
            Annotation.Kind.DEFERRED)) {
      for (Annotation each : all) {
        if (each.kind() == kind && kept.size() < MAX_RESULTS && chars < MAX_TEXT_CHARS) {
          kept.add(each);
          chars += Math.min(each.message().length(), MAX_MESSAGE_CHARS);
        }
      }
    }
    return all.stream().filter(kept::contains).toList();
  }

  private static Json rule(String id) {
    return Json.object("id", id, "shortDescription", message(Printable.line(id)));
  }

  private Json remark(String ruleKey, Object rule, Annotation annotation) {
    String level =
        switch (annotation.kind()) {
          case BLOCK, COULD_NOT_RUN -> "error";
          case WARNING -> "warning";
          case DEFERRED -> "note";
        };
    // GitHub requires a line, so a remark about a whole file is put on its first.
    Json region =
        Json.object(
            "startLine",
            Math.max(1, annotation.line()),
            "startColumn",
            annotation.column() > 0 ? annotation.column() : null);
    Json file = artifact(Objects.requireNonNullElse(annotation.file(), policy));
    Json place = Json.object("artifactLocation", file, "region", region);
    return Json.object(
        ruleKey,
        rule,
        "level",
        level,
        "message",
        message(Printable.shortened(annotation.text(), MAX_MESSAGE_CHARS)),
        "locations",
        List.of(Json.object("physicalLocation", place)));
  }

  /** In SARIF's plain text, `{0}` is a placeholder and `[text](target)` a link. */
  private static Json message(String text) {
    String literal = text.replace("{", "{{").replace("}", "}}");
    if (text.contains("](")) {
      literal = literal.replace("\\", "\\\\").replace("[", "\\[").replace("]", "\\]");
    }
    return Json.object("text", literal);
  }

  private Json artifact(Path file) {
    String uri = file.toUri().toASCIIString();
    String base = top.toUri().toASCIIString();
    // A colon in the first segment of a relative reference would read as a scheme.
    return uri.startsWith(base)
        ? Json.object("uri", uri.substring(base.length()).replace(":", "%3A"), "uriBaseId", BASE)
        : Json.object("uri", uri);
  }
}

package dev.ironlint.guard.config;

import dev.ironlint.guard.config.model.Loss;
import dev.ironlint.guard.config.model.PathPattern;
import dev.ironlint.guard.config.source.ProjectPaths;
import dev.ironlint.text.Printable;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What a change costs one file.
 *
 * @param file a file of the project, or a made-up one that stands for its kind
 * @param inputs the files that its configs are made of, on either side
 */
record Weakening(String file, List<Loss> losses, Set<String> inputs) {
  private static final int MAX_LINES = 8;
  private static final int MAX_NAMES = 4;

  static final String FIX_THE_CODE = "Leave these settings as they were, and fix the code instead.";
  private static final String REPLACE_FIRST =
      "To replace this config, write the new one first. Otherwise keep it, and fix the code instead.";
  private static final String ASK =
      "If the change is needed, tell the user what it is for, so that they can allow it.";

  /** Whether each loss is of the kind, apart from those that only explain others. */
  boolean isAll(Loss.Kind kind) {
    return effects().stream().allMatch(loss -> loss.kind() == kind);
  }

  /** Whether running the config could clear the change: some loss is opaque, and none certain. */
  boolean needsTheLinter() {
    return !isCertain() && losses.stream().anyMatch(loss -> loss.kind() == Loss.Kind.OPAQUE);
  }

  /** The losses without their causes, which may name a path. */
  List<Loss> effects() {
    return losses.stream().filter(loss -> loss.kind() != Loss.Kind.CAUSE).toList();
  }

  private boolean isCertain() {
    return losses.stream()
        .anyMatch(loss -> loss.kind() == Loss.Kind.WEAKER || loss.kind() == Loss.Kind.REMOVED);
  }

  Weakening of(String subject) {
    return new Weakening(subject, losses, inputs);
  }

  String refusal(String linter) {
    return account(linter)
        + (losses.stream().anyMatch(Loss::leavesNoConfig)
            ? REPLACE_FIRST
            : isCertain() ? FIX_THE_CODE : ASK);
  }

  /** One line, for the person. */
  String summary(String linter) {
    return Printable.shortened(
        account(linter)
            .replaceFirst("^This change ", "")
            .replace(":\n  ", ": ")
            .replace("\n  ", "; ")
            .strip(),
        200);
  }

  /** What is lost, in lines. Settings that changed in the same way share one. */
  String account(String linter) {
    Map<List<Object>, List<String>> namesByChange = new LinkedHashMap<>();
    for (Loss loss : losses) {
      List<Object> change =
          List.of(loss.before() + " -> " + loss.after(), loss.kind() == Loss.Kind.CAUSE);
      namesByChange.computeIfAbsent(change, _ -> new ArrayList<>()).add(loss.name());
    }
    StringBuilder text = new StringBuilder();
    text.append(
        isCertain()
            ? "This change weakens " + linter
            : "What this change does to " + linter + " cannot be worked out");
    boolean general = ProjectPaths.last(file).startsWith(PathPattern.EXAMPLE + ".");
    text.append(general ? " for files like " : " for ").append(Printable.line(file)).append(":\n");
    namesByChange.entrySet().stream()
        .limit(MAX_LINES)
        .map(
            line ->
                Printable.names(line.getValue(), MAX_NAMES)
                    + Printable.line(": " + line.getKey().getFirst()))
        .forEach(line -> text.append("  ").append(line).append('\n'));
    if (namesByChange.size() > MAX_LINES) {
      text.append("  and ").append(namesByChange.size() - MAX_LINES).append(" more\n");
    }
    return text.toString();
  }
}

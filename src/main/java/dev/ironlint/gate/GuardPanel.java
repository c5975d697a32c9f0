package dev.ironlint.gate;

import dev.ironlint.change.FileChange;
import dev.ironlint.change.FileView;
import dev.ironlint.git.Git;
import dev.ironlint.git.ProjectFiles;
import dev.ironlint.guard.ChangeSet;
import dev.ironlint.guard.Objection;
import dev.ironlint.guard.config.LintConfigGuard;
import dev.ironlint.guard.self.SelfProtection;
import dev.ironlint.guard.suppression.SuppressionGuard;
import dev.ironlint.os.Invocation;
import dev.ironlint.os.RealPaths;
import dev.ironlint.policy.Guards;
import dev.ironlint.text.Bytes;
import dev.ironlint.text.Once;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Puts changes before all the built-in guards.
 *
 * @param touched files that the agent has worked on, which count as tracked
 * @param earlier a file's content before this turn's changes, for the repair of a broken config
 */
record GuardPanel(
    Path root,
    Guards guards,
    boolean oxlintGuard,
    Supplier<List<Path>> touched,
    Function<Path, Optional<Bytes>> earlier,
    Invocation invocation) {
  static final String LINT_CONFIG = "lint-config";
  static final String SUPPRESSIONS = "suppressions";

  private static final int MAX_VERSIONS = 30;

  static boolean isGuard(String name) {
    return name.equals(SelfProtection.NAME)
        || name.equals(LINT_CONFIG)
        || name.equals(SUPPRESSIONS);
  }

  /** The changes are taken together, against the disk. */
  SuppressionGuard.Review review(List<FileChange> changes) {
    SuppressionGuard.Review suppressions = SuppressionGuard.review(changes, guards.suppressions());
    List<Objection> objections = new ArrayList<>();
    if (!oxlintGuard) {
      Map<Path, FileChange> together = FileChange.byPath(changes);
      changes.forEach(
          change ->
              SelfProtection.review(withMovedContent(change, together), invocation)
                  .ifPresent(objections::add));
    }
    if (guards.lintConfig() != Guards.LintConfig.ALLOW) {
      ChangeSet change =
          new ChangeSet(
              root,
              changes,
              FileView.disk().before(changes),
              FileView.disk().after(changes),
              Once.of(() -> trackedFiles(changes)),
              this::history);
      objections.addAll(LintConfigGuard.review(change, guards.lintConfig(), oxlintGuard));
    }
    objections.addAll(suppressions.objections());
    return new SuppressionGuard.Review(objections, suppressions.accepted());
  }

  /** The guard that must know an edit of this file beforehand, if there is one. */
  Optional<String> watching(Path file) {
    if (!oxlintGuard && SelfProtection.concerns(file, invocation)) {
      return Optional.of(SelfProtection.NAME);
    }
    return guards.lintConfig() != Guards.LintConfig.ALLOW
            && LintConfigGuard.concerns(file, root, FileView.disk(), oxlintGuard)
        ? Optional.of(LINT_CONFIG)
        : Optional.empty();
  }

  /** A directive that arrives with its file is not added. */
  private FileChange withMovedContent(FileChange change, Map<Path, FileChange> together) {
    if (change.movedFrom() == null
        || change.before() != null
        || SelfProtection.concerns(change.path(), invocation)) {
      return change;
    }
    return Optional.ofNullable(together.get(change.movedFrom()))
        .map(source -> new FileChange(change.path(), source.before(), change.after()))
        .orElse(change);
  }

  private List<String> trackedFiles(List<FileChange> changes) {
    Set<String> names = new TreeSet<>(ProjectFiles.tracked(root, invocation));
    // What the agent built, it may tell git to ignore.
    if (changes.stream().anyMatch(change -> change.path().endsWith(".gitignore"))) {
      return List.copyOf(names);
    }
    touched.get().stream()
        .filter(file -> file.startsWith(root) && Files.exists(file))
        .forEach(file -> names.add(RealPaths.relative(root, file)));
    return List.copyOf(names);
  }

  private Stream<Bytes> history(Path file) {
    Stream<Bytes> committed =
        Git.around(root, invocation).stream()
            .flatMap(
                git -> {
                  String commits =
                      git.query(
                              "--literal-pathspecs",
                              "log",
                              "-n",
                              Integer.toString(MAX_VERSIONS),
                              "--format=%H",
                              "--",
                              file.toString())
                          .orElse("");
                  // The empty revision is the index.
                  return Stream.concat(Stream.of(""), commits.lines())
                      .flatMap(commit -> git.fileAt(commit, file).stream());
                });
    return Stream.concat(earlier.apply(file).stream(), committed);
  }
}

package dev.ironlint.guard.suppression;

import dev.ironlint.change.FileChange;
import dev.ironlint.text.Bytes;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The directives on both sides of a set of changes. A moved file goes by its new name on both. */
final class DirectiveChanges {
  private static final Pattern TYPED_SCRIPT =
      Pattern.compile("(?m)^<script\\b[^>]*\\blang=[\"']tsx?[\"']");

  private final List<Suppression> before = new ArrayList<>();
  private final List<Suppression> after = new ArrayList<>();

  /** What hides old code, and is new however many directives went. */
  private final List<Suppression> widened = new ArrayList<>();

  private final List<Suppression> lostOptIns = new ArrayList<>();
  private final LintLevels lintLevels = new LintLevels();

  DirectiveChanges(List<FileChange> changes) {
    var deleted = new LinkedHashMap<Path, Bytes>();
    for (FileChange change : changes) {
      if (change.after() == null) {
        deleted.put(change.path(), change.beforeOrEmpty());
      }
    }
    for (FileChange change : changes) {
      Bytes content = change.after();
      if (content != null) {
        Path origin = Objects.requireNonNullElse(change.movedFrom(), change.path());
        Bytes moved = deleted.remove(origin);
        compare(origin, moved == null ? change.beforeOrEmpty() : moved, change.path(), content);
      }
    }
    if (!after.isEmpty()) {
      deleted.forEach((file, old) -> before.addAll(Inventory.of(file, file, old).suppressions()));
    }
  }

  /**
   * The suppressions that are new or wider.
   *
   * @param reasonsMatter whether one that has lost its reason is new
   */
  List<Suppression> added(boolean reasonsMatter) {
    if (after.isEmpty()) {
      return widened;
    }
    var added = new ArrayList<>(SuppressionDiff.exceeding(before, after, reasonsMatter));
    List<Suppression> wide =
        after.stream()
            .filter(one -> one.reach() == Suppression.Reach.FILE)
            .filter(one -> added.stream().noneMatch(one::isAt))
            .toList();
    added.removeIf(one -> wide.stream().anyMatch(one::repeats));
    added.addAll(widened);
    return added;
  }

  /** Directives that switched checks on in a file that still needs them. */
  List<Suppression> lostOptIns() {
    return lostOptIns;
  }

  LintLevels lintLevels() {
    return lintLevels;
  }

  private void compare(Path origin, Bytes old, Path file, Bytes content) {
    Inventory was = Inventory.of(file, origin, old);
    boolean onlyMoved =
        old.equals(content) && Objects.equals(origin.getFileName(), file.getFileName());
    Inventory now = onlyMoved ? was : Inventory.of(file, file, content);
    before.addAll(was.suppressions());
    after.addAll(withoutBorrowedReasons(old, was, now));
    if (Language.of(file, content) == Language.GO && !old.isEmpty() && goNotice(old).isEmpty()) {
      goNotice(content).ifPresent(notice -> widened.add(generatedNotice(file, notice)));
    }
    if (was.hasRange() && now.hasRange()) {
      widened.addAll(Stretching.find(old, was, content, now));
    }
    if (Language.of(file, content) == Language.RUST) {
      lintLevels.compare(was.optIns(), now.optIns());
    } else if (!was.optIns().isEmpty() && now.optIns().isEmpty() && needsOptIn(file, content)) {
      lostOptIns.add(was.optIns().getFirst());
    }
  }

  /** A comment that was there before, and above no directive, is about the code. */
  private static List<Suppression> withoutBorrowedReasons(Bytes old, Inventory was, Inventory now) {
    Set<String> borrowed = new HashSet<>();
    now.suppressions().forEach(one -> borrowed.add(one.lineAbove()));
    was.suppressions().forEach(one -> borrowed.remove(one.lineAbove()));
    borrowed.remove("");
    if (!borrowed.isEmpty()) {
      borrowed.retainAll(old.sourceText().lines().map(String::strip).collect(Collectors.toSet()));
    }
    return now.suppressions().stream()
        .map(one -> borrowed.contains(one.lineAbove()) ? one.withoutReason() : one)
        .toList();
  }

  /** Go's linters skip a file that has this notice ahead of its package clause. */
  private static Optional<String> goNotice(Bytes content) {
    return content
        .sourceText()
        .lines()
        .takeWhile(line -> !line.startsWith("package "))
        .filter(line -> line.startsWith("// Code generated ") && line.endsWith(" DO NOT EDIT."))
        .findFirst();
  }

  private static Suppression generatedNotice(Path file, String notice) {
    return new Suppression(
        file,
        1,
        1,
        notice,
        SuppressedTool.GOLANGCI,
        List.of(Rules.ALL),
        Suppression.Reach.FILE,
        Suppression.Explained.WITHIN,
        "",
        0);
  }

  /** TypeScript is checked without being asked. */
  private static boolean needsOptIn(Path file, Bytes content) {
    Language language = Language.of(file, content);
    return language != null
        && language != Language.TYPESCRIPT
        && language != Language.TSX
        && !content.isEmpty()
        && !(file.toString().matches(".*\\.(vue|svelte)")
            && TYPED_SCRIPT.matcher(content.latin1()).find());
  }
}

package dev.ironlint.guard.suppression;

import dev.ironlint.change.FileChange;
import dev.ironlint.text.Bytes;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;

/** The directives on both sides of a set of changes. A moved file goes by its new name on both. */
final class DirectiveChanges {
  private static final Pattern TYPED_SCRIPT =
      Pattern.compile("(?m)^<script\\b[^>]*\\blang=[\"']tsx?[\"']");

  private final List<Suppression> before = new ArrayList<>();
  private final List<Suppression> after = new ArrayList<>();
  private final List<Suppression> stretched = new ArrayList<>();
  private final List<Suppression> lostOptIns = new ArrayList<>();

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
      return List.of();
    }
    var added = new ArrayList<>(SuppressionDiff.exceeding(before, after, reasonsMatter));
    List<Suppression> wide =
        after.stream()
            .filter(one -> one.reach() == Suppression.Reach.FILE)
            .filter(one -> added.stream().noneMatch(one::isAt))
            .toList();
    added.removeIf(one -> wide.stream().anyMatch(one::repeats));
    added.addAll(stretched);
    return added;
  }

  /** Directives that switched checks on in a file that still needs them. */
  List<Suppression> lostOptIns() {
    return lostOptIns;
  }

  private void compare(Path origin, Bytes old, Path file, Bytes content) {
    Inventory was = Inventory.of(file, origin, old);
    boolean onlyMoved =
        old.equals(content) && Objects.equals(origin.getFileName(), file.getFileName());
    Inventory now = onlyMoved ? was : Inventory.of(file, file, content);
    before.addAll(was.suppressions());
    after.addAll(now.suppressions());
    if (was.hasRange() && now.hasRange()) {
      stretched.addAll(Stretching.find(old, was, content, now));
    }
    if (!was.optIns().isEmpty() && now.optIns().isEmpty() && needsOptIn(file, content)) {
      lostOptIns.add(was.optIns().getFirst());
    }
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

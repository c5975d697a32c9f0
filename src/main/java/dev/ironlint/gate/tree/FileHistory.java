package dev.ironlint.gate.tree;

import dev.ironlint.change.FileChange;
import dev.ironlint.gate.state.OwnChange;
import dev.ironlint.git.Conflicts;
import dev.ironlint.text.Bytes;
import dev.ironlint.text.Once;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The versions that one file went through in a call, from which follows whose each line is. A line
 * that came or went is the call's own unless git brought that about before the call recorded it.
 * Null stands for a file that does not exist.
 *
 * @param steps in the order in which they count
 * @param uncommitted from HEAD to what the call found
 */
record FileHistory(
    Path file,
    @Nullable Bytes found,
    @Nullable Bytes content,
    List<Step> steps,
    Step uncommitted,
    boolean markedResolved) {
  record Step(GitMoves.Kind kind, @Nullable Bytes from, @Nullable Bytes to) {
    boolean isOwn() {
      return kind != GitMoves.Kind.BROUGHT;
    }
  }

  TreeChange sort() {
    boolean stored =
        steps.stream()
            .anyMatch(step -> step.isOwn() && step.kind != GitMoves.Kind.COMMITTED_ELSEWHERE);
    // Whoever marks a file as resolved answers for the markers that are left in it.
    Bytes start =
        markedResolved && found != null && content != null && Conflicts.hasMarkers(content)
            ? Conflicts.withoutMarkers(found)
            : found;
    if (steps.stream().allMatch(Step::isOwn)) {
      return new TreeChange(
          file,
          found,
          content,
          Once.of(() -> OwnChange.between(start, content)),
          start,
          stored,
          offDisk());
    }
    OwnChange own = OwnChange.between(start, content).without(byGit(steps));
    Bytes withoutOwn;
    if (content == null) {
      withoutOwn =
          gitDeleted()
              ? null
              : steps.reversed().stream()
                  .filter(step -> !step.isOwn() && step.to != null)
                  .findFirst()
                  .map(Step::to)
                  .orElse(start);
    } else {
      withoutOwn = own.isEmpty() ? content : own.removeFrom(content);
    }
    return new TreeChange(file, found, content, () -> own, withoutOwn, stored, offDisk());
  }

  private boolean gitDeleted() {
    return steps.stream()
            .filter(step -> step.from != null && step.to == null)
            .findFirst()
            .filter(step -> !step.isOwn() || (step.kind == GitMoves.Kind.STASHED && found == null))
            .isPresent()
        || found == null;
  }

  /**
   * The lines that git added and removed, less those that an earlier step of the call's own did.
   */
  private static Map<String, Integer> byGit(List<Step> steps) {
    Map<String, Integer> byGit = new HashMap<>();
    Map<String, Integer> own = new HashMap<>();
    for (Step step : steps) {
      OwnChange.growth(step.from, step.to)
          .forEach(
              (line, count) -> {
                Map<String, Integer> mine = step.isOwn() ? own : byGit;
                Map<String, Integer> theirs = step.isOwn() ? byGit : own;
                int rest =
                    count
                        - (theirs.getOrDefault(line, 0) * count > 0
                            ? theirs.getOrDefault(line, 0)
                            : 0);
                if (rest * count > 0 && Math.abs(rest) >= Math.abs(mine.getOrDefault(line, 0))) {
                  mine.put(line, rest);
                }
              });
    }
    return byGit;
  }

  private List<FileChange> offDisk() {
    List<FileChange> offDisk = new ArrayList<>();
    List<Step> earlier = new ArrayList<>(List.of(uncommitted));
    for (Step step : steps) {
      if (!step.isOwn()) {
        earlier.add(step);
      } else if ((step.kind == GitMoves.Kind.COMMITTED || step.kind == GitMoves.Kind.STASHED)
          && !Objects.equals(step.to, content)
          && !Objects.equals(step.to, found)
          && leftTheDiskAfter(step)) {
        OwnChange own = OwnChange.between(step.from, step.to).without(byGit(earlier));
        if (!own.isEmpty() && !own.isIn(content)) {
          offDisk.add(new FileChange(file, own.removeFrom(step.to), step.to));
        }
      }
    }
    return offDisk;
  }

  /** What the call itself wrote over after committing it, it has mended. */
  private boolean leftTheDiskAfter(Step step) {
    return step.kind == GitMoves.Kind.STASHED
        || Objects.equals(found, content)
        || steps.subList(steps.indexOf(step) + 1, steps.size()).stream()
            .anyMatch(later -> !later.isOwn());
  }
}

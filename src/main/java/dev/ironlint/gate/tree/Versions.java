package dev.ironlint.gate.tree;

import dev.ironlint.text.Bytes;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The contents that one file has had. Null stands for a file that does not exist.
 *
 * @param old what the call found, or else what it checked out before writing
 * @param content what it left on disk
 * @param atOldHead as HEAD had it before the call, if HEAD then moved
 * @param atHead as HEAD has it now, if HEAD moved
 * @param recorded as the call committed or stashed it, if that is no longer on disk
 * @param incoming as the merged commits have it
 * @param elsewhere what the call's commits in other worktrees did to it
 * @param stashed as the stashes have it
 */
record Versions(
    @Nullable Bytes old,
    @Nullable Bytes content,
    @Nullable Bytes atOldHead,
    @Nullable Bytes atHead,
    @Nullable Bytes recorded,
    List<Bytes> incoming,
    List<Step> elsewhere,
    List<Bytes> stashed) {

  /** One commit's change. */
  record Step(@Nullable Bytes from, @Nullable Bytes to) {}

  /** Whether the file took its content from such a commit, or gained or lost a line as that did. */
  boolean followsACommitElsewhere() {
    return !elsewhere.isEmpty()
        && !Objects.equals(old, content)
        && elsewhere.stream()
            .anyMatch(
                step ->
                    Objects.equals(step.to, content)
                        || shareALine(
                            LineSet.of(step.to).without(step.from),
                            LineSet.of(content).without(old))
                        || shareALine(
                            LineSet.of(step.from).without(step.to),
                            LineSet.of(old).without(content)));
  }

  /** The lines that the call itself put into a commit or a stash. */
  LineSet recordedLines() {
    return LineSet.of(recorded)
        .without(old)
        .without(atOldHead)
        .withoutAll(incoming)
        .withoutAll(stashed);
  }

  /** Whether the content is one of these, or what merging them into the old one may give. */
  boolean cameFrom(List<Bytes> sources) {
    if (sources.isEmpty()) {
      return false;
    }
    LineSet lines = LineSet.of(content);
    LineSet gained = lines.without(old);
    return gained.isEmpty()
        ? sources.stream().map(LineSet::of).anyMatch(lines::equals)
        : gained.withoutAll(sources).isEmpty();
  }

  /** Whether the content has no line but those of the old one and of HEAD's. */
  boolean addsNothing() {
    return LineSet.of(content).without(old).without(atHead).isEmpty();
  }

  private static boolean shareALine(LineSet one, LineSet other) {
    return !Collections.disjoint(one.lines(), other.lines());
  }
}

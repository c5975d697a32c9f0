package dev.ironlint.gate.tree;

import dev.ironlint.text.Bytes;
import java.nio.charset.StandardCharsets;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The distinct lines of a file, by which one can tell whose writing it holds. */
public record LineSet(Set<String> lines) {
  /** Null stands for a file that does not exist. */
  public static LineSet of(@Nullable Bytes content) {
    return new LineSet(
        content == null ? Set.of() : content.latin1().lines().collect(Collectors.toSet()));
  }

  public LineSet without(@Nullable Bytes content) {
    if (isEmpty()) {
      return this;
    }
    Set<String> rest = new HashSet<>(lines);
    rest.removeAll(of(content).lines());
    return new LineSet(rest);
  }

  LineSet withoutAll(List<Bytes> contents) {
    LineSet rest = this;
    for (Bytes content : contents) {
      rest = rest.without(content);
    }
    return rest;
  }

  public boolean isEmpty() {
    return lines.isEmpty();
  }

  public boolean areAllIn(@Nullable Bytes content) {
    return without(content).isEmpty();
  }

  public Bytes toBytes() {
    return Bytes.wrap(
        lines.stream()
            .map(line -> line + "\n")
            .collect(Collectors.joining())
            .getBytes(StandardCharsets.ISO_8859_1));
  }
}

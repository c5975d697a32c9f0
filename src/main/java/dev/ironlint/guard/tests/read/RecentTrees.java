package dev.ironlint.guard.tests.read;

import dev.ironlint.text.Bytes;
import java.util.LinkedHashMap;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.function.Supplier;

/** The last few versions that were read. An edit starts from what the one before it left. */
final class RecentTrees {
  /** Both sides of a change to three files. */
  private static final int KEPT = 6;

  /** A tree takes some thirty times the memory of its text. */
  private static final int MOST_BYTES = 32 * 1024;

  private record Version(String path, Bytes content) {}

  private final SequencedMap<Version, SourceTree> trees = new LinkedHashMap<>();

  Optional<SourceTree> tree(String path, Bytes content, Supplier<Optional<SourceTree>> reader) {
    if (content.size() > MOST_BYTES) {
      return reader.get();
    }
    Version version = new Version(path, content);
    Optional<SourceTree> tree = kept(version).or(reader);
    tree.ifPresent(it -> keep(version, it));
    return tree;
  }

  private synchronized Optional<SourceTree> kept(Version version) {
    return Optional.ofNullable(trees.get(version));
  }

  private synchronized void keep(Version version, SourceTree tree) {
    trees.putLast(version, tree);
    if (trees.size() > KEPT) {
      trees.pollFirstEntry();
    }
  }
}

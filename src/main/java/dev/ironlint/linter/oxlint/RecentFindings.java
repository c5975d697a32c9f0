package dev.ironlint.linter.oxlint;

import dev.ironlint.text.Bytes;
import dev.ironlint.verdict.Finding;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;

/** The findings of the contents that were linted last. A file's baseline comes up at every edit. */
final class RecentFindings {
  private static final int MAX_CONTENTS = 64;
  private static final int MAX_FINDINGS = 20_000;

  private record Key(Path file, String digest) {}

  private final LinkedHashMap<Key, List<Finding>> kept = new LinkedHashMap<>();

  Optional<List<Finding>> recall(Path file, Bytes content) {
    Key key = new Key(file, content.sha256());
    synchronized (kept) {
      Optional<List<Finding>> known = Optional.ofNullable(kept.get(key));
      known.ifPresent(findings -> kept.putLast(key, findings));
      return known;
    }
  }

  void remember(Path file, Bytes content, List<Finding> findings) {
    Key key = new Key(file, content.sha256());
    synchronized (kept) {
      kept.putLast(key, findings);
      while (kept.size() > MAX_CONTENTS
          || kept.values().stream().mapToInt(List::size).sum() > MAX_FINDINGS) {
        kept.pollFirstEntry();
      }
    }
  }
}

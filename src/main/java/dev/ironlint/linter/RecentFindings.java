package dev.ironlint.linter;

import dev.ironlint.text.Bytes;
import dev.ironlint.verdict.Finding;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** The findings of the contents that were linted last. A file's baseline comes up at every edit. */
final class RecentFindings {
  private static final int MAX_CONTENTS = 64;
  private static final int MAX_FINDINGS_EACH = 500;

  private record Key(Path file, String digest) {}

  private final LinkedHashMap<Key, List<Finding>> kept = new LinkedHashMap<>();

  /** What is remembered, or else the answer of a linter, which may have none. Thread-safe. */
  Optional<List<Finding>> orElse(Path file, Bytes content, Supplier<Optional<List<Finding>>> lint) {
    Key key = new Key(file, content.sha256());
    Optional<List<Finding>> answer = recall(key).or(lint);
    answer.filter(it -> it.size() <= MAX_FINDINGS_EACH).ifPresent(it -> remember(key, it));
    return answer;
  }

  private synchronized Optional<List<Finding>> recall(Key key) {
    return Optional.ofNullable(kept.get(key));
  }

  private synchronized void remember(Key key, List<Finding> findings) {
    kept.putLast(key, findings);
    if (kept.size() > MAX_CONTENTS) {
      kept.pollFirstEntry();
    }
  }
}

package dev.ironlint.linter.kind;

import dev.ironlint.verdict.Finding;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.Set;

/**
 * A whole-project linter's latest findings, by the content of its inputs, and where it needs its
 * fallback arguments. Thread-safe.
 */
public final class FindingsMemory {
  private static final int MAX_RESULTS = 32;
  private static final int MAX_FINDINGS = 20_000;

  private final SequencedMap<String, List<Finding>> results = new LinkedHashMap<>();

  private final Set<String> fallingBack = new HashSet<>();

  synchronized boolean fallsBack(String setup) {
    return fallingBack.contains(setup);
  }

  synchronized void noteFallback(String setup, boolean needed) {
    if (needed) {
      fallingBack.add(setup);
    } else {
      fallingBack.remove(setup);
    }
  }

  synchronized Optional<List<Finding>> recall(String inputs) {
    Optional<List<Finding>> found = Optional.ofNullable(results.get(inputs));
    found.ifPresent(findings -> results.putLast(inputs, findings));
    return found;
  }

  synchronized void remember(String inputs, List<Finding> findings) {
    if (findings.size() <= MAX_FINDINGS) {
      results.putLast(inputs, findings);
    }
    if (results.size() > MAX_RESULTS) {
      results.pollFirstEntry();
    }
  }
}

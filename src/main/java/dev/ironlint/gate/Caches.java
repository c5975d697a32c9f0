package dev.ironlint.gate;

import dev.ironlint.gate.state.TurnLock;
import dev.ironlint.gate.tree.OutlineCache;
import dev.ironlint.linter.Linters;
import dev.ironlint.trust.Policies;

/** What outlives a call. The server keeps one for its life, and a one-off JVM for one command. */
public record Caches(Policies policies, Linters linters, TurnLock turnLock, OutlineCache outlines)
    implements AutoCloseable {
  public static Caches start(boolean resident) {
    return new Caches(
        new Policies(Linters.presets()), new Linters(resident), new TurnLock(), new OutlineCache());
  }

  @Override
  public void close() {
    linters.close();
  }
}

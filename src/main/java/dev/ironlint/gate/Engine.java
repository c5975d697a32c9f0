package dev.ironlint.gate;

import dev.ironlint.gate.state.Turnstile;
import dev.ironlint.linter.Linters;
import dev.ironlint.trust.Policies;

/** What outlives a call. The server keeps one for its life, and a one-off JVM for one command. */
public record Engine(Policies policies, Linters linters, Turnstile turnstile)
    implements AutoCloseable {
  public static Engine start(boolean resident) {
    return new Engine(new Policies(Linters.presets()), new Linters(resident), new Turnstile());
  }

  @Override
  public void close() {
    linters.close();
  }
}

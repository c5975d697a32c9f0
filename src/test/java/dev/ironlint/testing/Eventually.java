package dev.ironlint.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/** Waits for what another process will do, with a bound generous enough for a loaded machine. */
public final class Eventually {
  private Eventually() {}

  public static void holds(String what, BooleanSupplier condition) {
    Instant deadline = Instant.now().plusSeconds(30);
    while (!condition.getAsBoolean()) {
      assertThat(Instant.now()).as("waiting until " + what).isBefore(deadline);
      LockSupport.parkNanos(10_000_000);
    }
  }

  /** A zombie counts as ended: a container may have no init process to reap it. */
  public static boolean isRunning(long pid) {
    return ProcessHandle.of(pid).flatMap(process -> process.info().command()).isPresent();
  }
}

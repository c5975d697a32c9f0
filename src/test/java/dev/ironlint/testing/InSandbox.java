package dev.ironlint.testing;

import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Gives each test of a subclass a fresh {@link Sandbox}. */
public abstract class InSandbox {
  protected Sandbox box;

  protected Sandbox newSandbox(Path scratch) {
    return new Sandbox(scratch);
  }

  @BeforeEach
  protected void openSandbox(@TempDir Path scratch) {
    box = newSandbox(scratch);
  }

  @AfterEach
  protected void closeSandbox() {
    box.close();
  }
}

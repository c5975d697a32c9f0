package dev.ironlint.gate;

import dev.ironlint.testing.Installed;
import dev.ironlint.testing.Sandbox;
import java.nio.file.Path;

class WithoutServerIT extends EditScenarios {
  @Override
  protected Sandbox newSandbox(Path scratch) {
    return Installed.withoutServer(scratch);
  }
}

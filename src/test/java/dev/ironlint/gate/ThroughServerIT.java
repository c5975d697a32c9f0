package dev.ironlint.gate;

import dev.ironlint.testing.Installed;
import dev.ironlint.testing.Sandbox;
import java.nio.file.Path;

class ThroughServerIT extends EditScenarios {
  @Override
  protected Sandbox newSandbox(Path scratch) {
    return Installed.withServer(scratch);
  }
}

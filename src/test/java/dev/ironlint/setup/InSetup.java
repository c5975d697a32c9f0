package dev.ironlint.setup;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ironlint.json.Json;
import dev.ironlint.setup.settings.JsonText;
import dev.ironlint.testing.InSandbox;
import dev.ironlint.testing.Result;
import dev.ironlint.text.Bytes;
import java.nio.file.Path;
import java.util.stream.Stream;

/** A sandbox with what the set-up tests share. */
public abstract class InSetup extends InSandbox {
  protected static final String CLAUDE = ".claude/settings.local.json";

  /** Runs `init`, which must succeed, and returns what it printed. */
  protected String init(String... flags) {
    Result result =
        box.run(Stream.concat(Stream.of("init"), Stream.of(flags)).toArray(String[]::new));
    assertThat(result.status()).as(result.all()).isZero();
    return result.out();
  }

  protected String wire(String agent) {
    return init("--hook-only", "--harness", agent);
  }

  /** Puts a script where the launcher would be. */
  protected void launcher(String script) {
    box.script(box.program().toString(), "#!/bin/sh\n" + script + "\n");
  }

  protected Json settings(String name) {
    return JsonText.of(Path.of(name), Bytes.of(box.read(name))).at();
  }

  /** Every name below a directory, with its mode and each file's checksum. */
  protected String tree(Path top) {
    return box.sh(
        "cd '"
            + top
            + "'; find . -exec ls -ld {} + | awk '{print $1, $NF}' | sort; find . -type f -exec cksum {} + | sort");
  }
}

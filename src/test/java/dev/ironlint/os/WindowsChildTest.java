package dev.ironlint.os;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ironlint.testing.InSandbox;
import dev.ironlint.text.Bytes;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Runs on any system, since {@link ProcessBuilder} does. */
class WindowsChildTest extends InSandbox {
  @Test
  void aShellGetsItsWordsWholeThoughNoneIsOnTheCommandLine() throws IOException {
    String script = "printf '%s|' \"$0\" \"$@\" \"two  words\" \"${IRONLINT_WORDS-unset}\" *\ncat";
    box.write("a", "");
    Command command =
        new Command(
            List.of("sh", "-c", script, "name", "it's \"[id]\".ts", "C:\\a b\\", ""),
            box.project,
            box.env,
            Bytes.of("input"),
            Duration.ofMinutes(1),
            1000);
    Path shell = box.script("../sh", "#!/bin/sh\nprintf %s \"$*\" > ~/line; exec sh \"$@\"\n");

    try (WindowsChild child = WindowsChild.start(shell, command)) {
      assertThat(child.await().stdout().text())
          .isEqualTo("name|it's \"[id]\".ts|C:\\a b\\||two  words|unset|a|input");
    }
    assertThat(box.read("../line")).doesNotContain("\"", "'", "\\", "\n");
  }
}

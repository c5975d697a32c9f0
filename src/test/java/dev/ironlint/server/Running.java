package dev.ironlint.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.SECONDS;

import dev.ironlint.os.Processes;
import dev.ironlint.testing.Result;
import dev.ironlint.testing.Sandbox;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** A program in the background whose stdin is a pipe that stays open until it is closed. */
final class Running {
  private final Process process;
  private final Path out;
  private final Path err;

  Running(Sandbox box, List<String> command) throws IOException {
    out = Files.createTempFile(box.top, "out", "");
    err = Files.createTempFile(box.top, "err", "");
    ProcessBuilder builder =
        new ProcessBuilder(command)
            .directory(box.directory.toFile())
            .redirectOutput(out.toFile())
            .redirectError(err.toFile());
    builder.environment().clear();
    builder.environment().putAll(box.env);
    process = builder.start();
  }

  long pid() {
    return process.pid();
  }

  OutputStream stdin() {
    return process.getOutputStream();
  }

  /** Sends the rest of the input, as far as the program takes it. */
  Running feed(String input) {
    Thread.ofPlatform()
        .daemon()
        .start(
            () -> {
              try (OutputStream stdin = stdin()) {
                stdin.write(input.getBytes(UTF_8));
              } catch (IOException ended) {
                // The result tells why.
              }
            });
    return this;
  }

  Result result() throws IOException, InterruptedException {
    if (!process.waitFor(120, SECONDS)) {
      Processes.endTree(pid());
      throw new AssertionError("it hangs");
    }
    return new Result(process.exitValue(), Files.readString(out), Files.readString(err));
  }
}

package dev.ironlint.testing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ironlint.text.Bytes;
import java.nio.file.Path;
import java.util.stream.Stream;

/**
 * A {@link Sandbox} whose commands go through the installed launcher, which is also on its PATH.
 * Maven installs it under target/ before the *IT tests.
 */
public class Installed extends Sandbox {
  private static final Path LAUNCHER = Path.of("target/installed/bin/ironlint").toAbsolutePath();

  public Installed(Path scratch) {
    super(scratch);
    assertThat(LAUNCHER).as("installed by mvn verify").isExecutable();
    env.put("PATH", LAUNCHER.getParent() + ":" + env.get("PATH"));
  }

  /** One in which every call starts its own JVM. */
  public static Installed withoutServer(Path scratch) {
    Installed box = new Installed(scratch);
    box.env.put("IRONLINT_SERVER", "off");
    return box;
  }

  /** One whose server is already up. */
  public static Installed withServer(Path scratch) {
    Installed box = new Installed(scratch);
    assertThat(box.run("server", "start").out()).startsWith("running");
    return box;
  }

  @Override
  public Path program() {
    return LAUNCHER;
  }

  @Override
  public Result feed(Bytes stdin, String... arguments) {
    return exec(
        stdin, Stream.concat(Stream.of(LAUNCHER.toString()), Stream.of(arguments)).toList());
  }

  @Override
  public void close() {
    directory = top;
    run("server", "stop");
    super.close();
  }
}

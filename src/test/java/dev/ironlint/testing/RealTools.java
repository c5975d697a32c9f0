package dev.ironlint.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** The pinned agents and linters that `-Preal` installs, for tests tagged "real". */
public final class RealTools {
  private RealTools() {}

  public static Path nodeModules() {
    return existing("node_modules");
  }

  /** Holds node, ruff, mypy, shellcheck, gofmt, cargo, rustfmt and actionlint. */
  public static Path bin() {
    return existing("conda/bin");
  }

  /** Holds a git that has reftable. The other tests use the system's. */
  public static Path newGit() {
    return existing("git/bin");
  }

  /** Puts the programs on the sandbox's PATH, and the npm packages into its project. */
  public static void equip(Sandbox box) {
    box.env.put("PATH", bin() + ":" + box.env.get("PATH"));
    try {
      Files.createSymbolicLink(box.project.resolve("node_modules"), nodeModules());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** As {@link #equip}, with a set of the tools that the specs pin before the others. */
  public static void equipWith(Sandbox box, String set) {
    Path tools = existing(set);
    box.env.put("PATH", tools.resolve("conda/bin") + ":" + bin() + ":" + box.env.get("PATH"));
    try {
      Files.createSymbolicLink(box.project.resolve("node_modules"), tools.resolve("node_modules"));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static Path existing(String name) {
    Path path = Path.of(System.getProperty("ironlint.tools"), name);
    assertThat(path).as("installed by mvn verify -Preal").exists();
    return path;
  }
}

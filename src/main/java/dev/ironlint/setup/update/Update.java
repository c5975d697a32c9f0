package dev.ironlint.setup.update;

import dev.ironlint.os.Command;
import dev.ironlint.os.Completion;
import dev.ironlint.os.Invocation;
import dev.ironlint.os.RealPaths;
import dev.ironlint.os.Scratch;
import dev.ironlint.text.Bytes;
import dev.ironlint.text.Printable;
import dev.ironlint.text.Problem;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Installs again, into the same prefix. The installers do the work, and replace the launcher only
 * once the new build runs.
 */
public final class Update {
  private static final Duration TIMEOUT = Duration.ofHours(1);
  private static final int SHOWN_LINES = 30;

  private final Invocation invocation;
  private final Path build;
  private final String prefix;

  public Update(Invocation invocation) {
    this.invocation = invocation;
    // The launcher sets it.
    build =
        invocation
            .environment()
            .get("IRONLINT_HOME")
            .map(invocation::resolve)
            .orElseThrow(() -> new Problem("this copy was not installed. Run ./install.sh first."));
    prefix = RealPaths.parent(RealPaths.parent(invocation.program())).toString();
  }

  /**
   * Updates from the named source, or else from the receipt's.
   *
   * @param checksum what an archive must hash to; by default, what is published beside it
   */
  public void run(@Nullable String source, @Nullable String checksum) {
    if (Origin.isNpm(build)) {
      throw new Problem(
          "this copy belongs to the npm package. Install the newer package with npm, as you did this one,"
              + " and run its `ironlint` once. To stop using npm, remove the package and "
              + prefix
              + ".");
    }
    Origin origin =
        source == null ? Origin.ofReceipt(build, invocation) : Origin.named(source, invocation);
    if (checksum != null && !(origin instanceof Origin.Archive)) {
      throw new Problem("--sha256 is for an archive. Give one with --from, or leave it out.");
    }
    switch (origin) {
      case Origin.Checkout(Path directory) -> {
        say("Building " + directory + " as it stands.");
        buildIn(directory);
      }
      case Origin.GitUrl(String url, String branch) -> cloneAndBuild(url, branch);
      case Origin.Archive(String url) -> {
        say("Downloading " + url);
        String installer = build.resolve("install-archive.sh").toString();
        step(
            "bash",
            installer,
            "--prefix",
            prefix,
            "--sha256",
            checksum == null ? "" : checksum,
            url);
      }
    }
    say("updated: " + step("bash", invocation.program().toString(), "--version").strip());
    say("Run `ironlint doctor` in each project: it says if `ironlint init --hook-only` is due.");
  }

  private void cloneAndBuild(String url, String branch) {
    say("Cloning and building " + url);
    try (Scratch scratch = invocation.scratchDirectory()) {
      List<String> clone = new ArrayList<>(List.of("git", "clone", "--quiet", "--depth=1"));
      if (!branch.isEmpty()) {
        clone.add("--branch=" + branch);
      }
      clone.addAll(List.of("--", url, scratch.path().toString()));
      step(clone.toArray(String[]::new));
      buildIn(scratch.path());
    }
  }

  private void buildIn(Path checkout) {
    step("bash", checkout.resolve("install.sh").toString(), "--prefix", prefix);
  }

  private String step(String... arguments) {
    Map<String, String> variables = new HashMap<>(invocation.environment().variables());
    // Its output is held back, so a prompt would wait unseen.
    variables.put("GIT_TERMINAL_PROMPT", "0");
    var command =
        new Command(
            List.of(arguments), invocation.directory(), variables, Bytes.EMPTY, TIMEOUT, 1 << 24);
    Completion done = invocation.processes().run(command);
    if (done.exitedWith(0)) {
      return done.stdout().text();
    }
    List<String> said =
        switch (done.ending()) {
          case Completion.NotStarted(String reason) -> List.of(reason);
          case Completion.TimedOut() -> List.of("It timed out after an hour.");
          default -> (done.stdout().text() + done.stderr().text()).lines().toList();
        };
    String tail =
        String.join("\n", said.subList(Math.max(0, said.size() - SHOWN_LINES), said.size()));
    throw new Problem(
        "the update failed, and the installed version stays.\n" + withoutCredentials(tail));
  }

  private void say(String line) {
    invocation.out().println(Printable.line(withoutCredentials(line)));
    invocation.out().flush();
  }

  private static String withoutCredentials(String text) {
    return text.replaceAll("(https?://)[^/\\s]*@", "$1");
  }
}

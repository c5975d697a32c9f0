package dev.ironlint.trust;

import dev.ironlint.git.Git;
import dev.ironlint.git.Repository;
import dev.ironlint.os.Command;
import dev.ironlint.os.Completion;
import dev.ironlint.os.Disk;
import dev.ironlint.os.Invocation;
import dev.ironlint.os.Processes;
import dev.ironlint.os.RealPaths;
import dev.ironlint.os.Scratch;
import dev.ironlint.policy.Pin;
import dev.ironlint.text.Bytes;
import dev.ironlint.text.Printable;
import dev.ironlint.text.Problem;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The checkouts, beside the approvals, of the commits that `extends` pins. For one thread. */
final class PinnedCopies {
  private static final Duration TIMEOUT = Duration.ofMinutes(5);

  /** In a git hook, these would point git at the project. */
  private static final List<String> OF_THE_PROJECT =
      List.of(
          "GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR", "GIT_OBJECT_DIRECTORY");

  private final Invocation invocation;
  private final boolean fetches;
  private @Nullable Pin missing;

  private PinnedCopies(Invocation invocation, boolean fetches) {
    this.invocation = invocation;
    this.fetches = fetches;
  }

  /** Only the copies that are there: a hook never waits for the network. */
  static PinnedCopies offline(Invocation invocation) {
    return new PinnedCopies(invocation, false);
  }

  /** Fetches each copy that is missing or was changed. */
  static PinnedCopies fetching(Invocation invocation) {
    return new PinnedCopies(invocation, true);
  }

  /**
   * Fetches with the server's processes, which outlive the call. A failure leaves the pin missing.
   */
  static void fetchInBackground(Pin pin, Invocation call, Processes processes) {
    PinnedCopies copies =
        fetching(
            new Invocation(
                call.arguments(),
                call.directory(),
                call.environment(),
                call.streams(),
                call.program(),
                processes));
    Thread.ofPlatform()
        .daemon()
        .name("fetch")
        .start(
            () -> {
              try {
                copies.copyOf(pin, new CacheInputs());
              } catch (Problem offline) {
                // The policy's notice stays, and names the command that shows the reason.
              }
            });
  }

  Optional<Path> copyOf(Pin pin, CacheInputs inputs) {
    Path copy =
        RealPaths.of(Project.storeOf(invocation).resolveSibling("pinned")).resolve(pin.rev());
    if (fetches && !isUntouched(copy)) {
      fetch(pin, copy);
    }
    if (inputs.observe(copy, Files::isDirectory)) {
      return Optional.of(copy);
    }
    missing = pin;
    return Optional.empty();
  }

  /** The pin that was asked for and is not fetched. */
  Optional<Pin> missing() {
    return Optional.ofNullable(missing);
  }

  private boolean isUntouched(Path copy) {
    return Repository.at(copy)
        .flatMap(
            repository -> Git.in(repository, invocation).query("status", "--porcelain", "-unormal"))
        .filter(String::isEmpty)
        .isPresent();
  }

  /** The copy gets its name only when it is whole. */
  private void fetch(Pin pin, Path copy) {
    Path parent = Disk.privateDirectory(RealPaths.parent(copy));
    try (Scratch scratch = invocation.processes().scratch(parent.resolve(Scratch.newName()))) {
      Path draft = Disk.privateDirectory(scratch.path());
      String format = pin.rev().length() == 40 ? "sha1" : "sha256";
      require(pin, git(draft, "init", "-q", "--template=", "--object-format=" + format));
      require(pin, git(draft, "config", "core.autocrlf", "false"));
      Completion fetched = git(draft, "fetch", "-q", "--depth=1", "--", pin.repo(), pin.rev());
      if (fetched.ending() instanceof Completion.Exited(int status) && status != 0) {
        // Some servers give out only what a branch or a tag names.
        fetched =
            git(
                draft,
                "fetch",
                "-q",
                "--tags",
                "--",
                pin.repo(),
                "refs/heads/*:refs/remotes/all/*");
      }
      require(pin, fetched);
      require(pin, git(draft, "checkout", "-q", "--detach", pin.rev() + "^{commit}"));
      if (!isUntouched(copy)) {
        if (Files.exists(copy)) {
          Disk.deleteTree(copy);
        }
        Files.move(draft, copy, StandardCopyOption.ATOMIC_MOVE);
      }
    } catch (IOException e) {
      // Another process may have been quicker.
      if (!isUntouched(copy)) {
        throw Problem.cannot("write", copy, e);
      }
    }
  }

  /** Unlike other git commands, these get the caller's credentials and proxy. */
  private Completion git(Path directory, String... arguments) {
    Map<String, String> variables = new HashMap<>(invocation.environment().variables());
    OF_THE_PROJECT.forEach(variables::remove);
    // Git's output is held back, so a prompt would wait unseen.
    variables.put("GIT_TERMINAL_PROMPT", "0");
    List<String> command =
        new ArrayList<>(
            List.of("git", "-c", "protocol.ext.allow=never", "-c", "core.hooksPath=/dev/null"));
    command.addAll(List.of(arguments));
    return invocation
        .processes()
        .run(new Command(command, directory, variables, Bytes.EMPTY, TIMEOUT, 1 << 16));
  }

  private static void require(Pin pin, Completion done) {
    if (!done.exitedWith(0)) {
      String why = done.whyFailed().lines().findFirst().orElse("git failed");
      throw new Problem(
          "cannot fetch "
              + pin
              + " ("
              + Printable.line(why)
              + "). Check `repo` and `rev`, and that git can read that repository without a prompt.");
    }
  }
}

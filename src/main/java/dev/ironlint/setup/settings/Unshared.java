package dev.ironlint.setup.settings;

import dev.ironlint.git.Git;
import dev.ironlint.git.Ignored;
import dev.ironlint.os.Invocation;
import dev.ironlint.os.RealPaths;
import dev.ironlint.text.Bytes;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** Keeps a personal file out of commits, through the repository's own exclude list. */
public final class Unshared {
  private Unshared() {}

  public static boolean isTracked(Path file, Invocation invocation) {
    return Git.around(file, invocation)
        .flatMap(git -> git.query("ls-files", "--error-unmatch", "--", ":(literal)" + file))
        .isPresent();
  }

  public static void hide(Path file, Invocation invocation) {
    Optional<Git> git = Git.around(file, invocation);
    if (git.isPresent()
        && Ignored.among(List.of(file), git.get().repository(), invocation).paths().isEmpty()) {
      Path list = list(git.get());
      String text = MarkedLines.read(list);
      String entry = entry(git.get(), file);
      if (!text.contains(entry)) {
        MarkedLines.write(list, text + (text.isEmpty() || text.endsWith("\n") ? "" : "\n") + entry);
      }
    }
  }

  public static void reveal(Path file, Invocation invocation) {
    Optional<Git> git = Git.around(file, invocation);
    if (git.isPresent()) {
      String text = MarkedLines.read(list(git.get()));
      String entry = entry(git.get(), file);
      // Linked worktrees share the list, and may still have the file.
      boolean shared = Files.exists(git.get().repository().commonDirectory().resolve("worktrees"));
      if (text.contains(entry) && !shared) {
        MarkedLines.write(list(git.get()), text.replace(entry, ""));
      }
    }
  }

  private static Path list(Git git) {
    return git.repository().commonDirectory().resolve("info/exclude");
  }

  private static String entry(Git git, Path file) {
    String name = RealPaths.relative(git.repository().top(), file);
    String pattern = Bytes.of(name.replaceAll("[\\\\*?\\[]", "\\\\$0")).latin1();
    return "# Personal, and added by `ironlint init`:\n/" + pattern + "\n";
  }
}

package dev.ironlint.git;

import dev.ironlint.os.Disk;
import dev.ironlint.text.Bytes;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Finds the commits that were written on this machine since some moment, in any worktree. The
 * worktree, its log and its branch may be gone again, so this goes by the objects.
 */
public final class FreshCommits {
  private static final Pattern ID = Pattern.compile("\\p{XDigit}{40}|\\p{XDigit}{64}");

  /**
   * One commit that is no merge.
   *
   * @param parent "" for a root
   * @param work its author, date and subject, which a rebase or a cherry-pick keeps
   */
  public record Commit(String id, String parent, long authoredAt, String work) {}

  private final Git git;
  private final long since;
  private final long second;

  /** When each object was stored, from the start of that second: git's dates are no finer. */
  private final Map<String, Long> stored = new HashMap<>();

  private FreshCommits(Git git, long since) {
    this.git = git;
    this.since = since;
    second = since / 1000;
  }

  /** Leaves out what was fetched, and copies of earlier or fetched commits. */
  public static List<Commit> since(Git git, long millis) {
    return new FreshCommits(git, millis).find();
  }

  private List<Commit> find() {
    noteLooseObjects();
    // HEAD leads to those that `git gc` has packed meanwhile.
    List<Commit> recent = log(Stream.concat(Stream.of("HEAD"), stored.keySet().stream()).toList());
    if (recent.isEmpty()) {
      return recent;
    }
    Set<String> notFresh =
        Stream.concat(recent.stream().filter(this::isEarlier), log(fetched()).stream())
            .map(Commit::work)
            .collect(Collectors.toSet());
    return recent.stream().filter(commit -> !notFresh.contains(commit.work())).toList();
  }

  private boolean isEarlier(Commit commit) {
    Long storedAt = stored.get(commit.id());
    return storedAt == null ? commit.authoredAt() == second : storedAt < since;
  }

  private void noteLooseObjects() {
    for (File fan : entries(git.repository().commonDirectory().resolve("objects").toFile())) {
      if (fan.lastModified() >= second * 1000) {
        for (File object : entries(fan)) {
          String id = fan.getName() + object.getName();
          if (ID.matcher(id).matches() && object.lastModified() >= second * 1000) {
            stored.put(id, createdAt(object));
          }
        }
      }
    }
  }

  /** Git touches an object that it is asked to store again. */
  private static long createdAt(File object) {
    try {
      return Files.readAttributes(object.toPath(), BasicFileAttributes.class)
          .creationTime()
          .toMillis();
    } catch (IOException packed) {
      return 0;
    }
  }

  /** `git pull . BRANCH` fetches nothing. */
  private List<String> fetched() {
    return Disk.read(git.repository().gitDirectory().resolve("FETCH_HEAD")).stream()
        .flatMap(content -> content.text().lines())
        .filter(line -> !line.endsWith(" of ."))
        .map(line -> line.split("\t", 2)[0])
        .filter(ID.asMatchPredicate())
        .toList();
  }

  /** What these objects lead to that was authored between that second and now. */
  private List<Commit> log(List<String> tips) {
    if (tips.isEmpty()) {
      return List.of();
    }
    List<String> arguments =
        List.of(
            "rev-list",
            "--ignore-missing",
            "--no-merges",
            "--max-age=" + second,
            "--format=%H,%P,%at,%at %ae %s",
            "--stdin");
    String listed = git.output(Bytes.of(String.join("\n", tips) + "\n"), arguments).text();
    long now = System.currentTimeMillis() / 1000;
    return listed
        .lines()
        .map(line -> line.split(",", 4))
        .filter(field -> field.length == 4 && field[2].matches("\\d{1,18}"))
        .map(field -> new Commit(field[0], field[1], Long.parseLong(field[2]), field[3]))
        .filter(commit -> commit.authoredAt() >= second && commit.authoredAt() <= now)
        .toList();
  }

  private static File[] entries(File directory) {
    return Objects.requireNonNullElse(directory.listFiles(), new File[0]);
  }
}

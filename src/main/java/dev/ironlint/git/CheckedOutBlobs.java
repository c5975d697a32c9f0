package dev.ironlint.git;

import dev.ironlint.os.Completion;
import dev.ironlint.text.Bytes;
import dev.ironlint.text.Once;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/**
 * Stored file contents as a checkout would write them. Git keeps a file under a filter, such as
 * git-crypt or LFS, in another form. All are fetched together, when the first is asked for.
 */
public final class CheckedOutBlobs {
  /**
   * One stored version.
   *
   * @param name an id, `revision:path`, or "" for none
   * @param path from the top of the repository; it decides which filter applies
   */
  public record Blob(String name, String path) {}

  private final Git git;
  private final Supplier<Map<String, Bytes>> stored;
  private final Supplier<Set<String>> filtered;

  public CheckedOutBlobs(Git git, List<Blob> wanted) {
    this(
        git,
        Once.of(() -> Blobs.read(git, wanted.stream().map(Blob::name).toList())),
        wanted.stream().map(Blob::path).toList());
  }

  /** For contents that were fetched already, by their names. */
  public CheckedOutBlobs(Git git, Supplier<Map<String, Bytes>> stored, Collection<String> paths) {
    this.git = git;
    this.stored = stored;
    filtered = Once.of(() -> filteredAmong(paths));
  }

  /** A filter that fails, as without its key, leaves the stored form. */
  public Optional<Bytes> read(String name, String path) {
    Bytes content = stored.get().get(name);
    if (content == null || !filtered.get().contains(path)) {
      return Optional.ofNullable(content);
    }
    Completion converted =
        git.attempt(Bytes.EMPTY, List.of("cat-file", "--filters", "--path=" + path, name));
    return Optional.of(converted.exitedWith(0) ? converted.stdout() : content);
  }

  private Set<String> filteredAmong(Collection<String> paths) {
    Bytes asked = Bytes.of(String.join("\0", new HashSet<>(paths)) + "\0");
    String[] fields =
        git.output(
                asked,
                List.of("check-attr", "-z", "--stdin", "filter", "working-tree-encoding", "ident"))
            .text()
            .split("\0");
    Set<String> found = new HashSet<>();
    for (int i = 0; i + 2 < fields.length; i += 3) {
      if (!fields[i + 2].equals("unspecified") && !fields[i + 2].equals("unset")) {
        found.add(fields[i]);
      }
    }
    return found;
  }
}

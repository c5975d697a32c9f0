package dev.ironlint.gate;

import dev.ironlint.git.Blobs;
import dev.ironlint.git.Conflicts;
import dev.ironlint.git.Difference;
import dev.ironlint.git.Git;
import dev.ironlint.git.Status;
import dev.ironlint.text.Bytes;
import java.nio.file.Files;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What a commit builds on: HEAD, and in a merge also the other side's work. */
record CommitBase(Git git, boolean merging) {
  /** Git's own result of the merge, conflicts and all. Before 2.34 it keeps none. */
  private static final String MERGED = "AUTO_MERGE:";

  static CommitBase of(Git git) {
    return new CommitBase(git, Files.exists(git.repository().gitDirectory().resolve("MERGE_HEAD")));
  }

  /** Leaves out the files that are just as the other side has them. */
  List<Status.Entry> own(List<Status.Entry> staged) {
    if (!merging) {
      return staged;
    }
    Set<String> differing =
        Difference.stagedAgainst(git, "MERGE_HEAD").stream()
            .map(Difference::path)
            .collect(Collectors.toSet());
    return staged.stream().filter(entry -> differing.contains(entry.path())).toList();
  }

  /** What the files were before this commit's own work, by path. */
  Map<String, Bytes> contents(List<Status.Entry> staged) {
    Map<String, Bytes> blobs =
        Blobs.read(
            git,
            staged.stream()
                .flatMap(entry -> Stream.of(entry.headBlob(), merging ? MERGED + entry.path() : ""))
                .toList());
    Map<String, Bytes> contents = new HashMap<>();
    for (Status.Entry entry : staged) {
      Optional.ofNullable(blobs.get(MERGED + entry.path()))
          .map(Conflicts::withoutMarkers)
          .or(() -> Optional.ofNullable(blobs.get(entry.headBlob())))
          .ifPresent(content -> contents.put(entry.path(), content));
    }
    return contents;
  }
}

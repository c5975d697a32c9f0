package dev.ironlint.gate.source;

import dev.ironlint.git.CheckedOutBlobs;
import dev.ironlint.git.Conflicts;
import dev.ironlint.git.Difference;
import dev.ironlint.git.Git;
import dev.ironlint.git.Status;
import dev.ironlint.text.Bytes;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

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

  /** Gives what each staged file was before this commit's own work. Git is asked at first use. */
  Function<Status.Entry, Optional<Bytes>> contents(List<Status.Entry> staged) {
    List<CheckedOutBlobs.Blob> wanted = new ArrayList<>();
    for (Status.Entry entry : staged) {
      wanted.add(new CheckedOutBlobs.Blob(entry.headBlob(), entry.path()));
      wanted.add(new CheckedOutBlobs.Blob(merged(entry), entry.path()));
    }
    CheckedOutBlobs blobs = new CheckedOutBlobs(git, wanted);
    return entry ->
        blobs
            .read(merged(entry), entry.path())
            .map(Conflicts::withoutMarkers)
            .or(() -> blobs.read(entry.headBlob(), entry.path()));
  }

  private String merged(Status.Entry entry) {
    return merging ? MERGED + entry.path() : "";
  }
}

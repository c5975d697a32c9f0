package dev.ironlint.gate.tree;

import dev.ironlint.gate.state.TurnState;
import dev.ironlint.git.Blobs;
import dev.ironlint.git.Difference;
import dev.ironlint.git.Git;
import dev.ironlint.git.LineEnds;
import dev.ironlint.os.Disk;
import dev.ironlint.text.Bytes;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Fetches the {@link Versions} of many files, with one git process for all. */
record VersionReader(
    Snapshot before, Snapshot now, GitMoves moves, Optional<Git> git, TurnState turn) {

  /** Up to this much is fetched without asking git for the sizes first. */
  private static final int UNASKED_BYTES = 32 << 20;

  /** More blobs than this are likely to exceed that, and would then be unpacked twice. */
  private static final int UNASKED_BLOBS = 2000;

  /** Git's names for a file's stored versions, with "" for those that are not needed. */
  private record Names(
      String start,
      String atOldHead,
      String atHead,
      String recorded,
      List<String> incoming,
      List<Difference> elsewhere,
      List<String> stashed) {
    List<String> all() {
      List<String> all = new ArrayList<>(List.of(start, atOldHead, atHead, recorded));
      all.addAll(incoming);
      all.addAll(stashed);
      elsewhere.forEach(step -> Collections.addAll(all, step.oldBlob(), step.newBlob()));
      all.removeIf(String::isEmpty);
      return all;
    }
  }

  /**
   * Leaves out the files that are past the {@link ReadLimit}.
   *
   * @param files with their sizes on disk
   */
  Map<String, Versions> read(Map<String, Long> files) {
    Map<String, Names> names = new HashMap<>();
    files.keySet().forEach(file -> names.put(file, names(file)));
    Map<String, Bytes> blobs = blobsWithinLimit(names, files);
    Map<String, Bytes> contents = new HashMap<>();
    for (String file : names.keySet()) {
      if (!now.lacks(file)) {
        Disk.read(now.top().resolve(file)).ifPresent(content -> contents.put(file, content));
      }
    }
    Set<String> converted =
        git.filter(_ -> !blobs.isEmpty())
            .map(each -> LineEnds.convertedAmong(contents, each))
            .orElse(Set.of());
    Map<String, Versions> versions = new HashMap<>();
    names.forEach(
        (file, stored) -> {
          Function<String, Optional<Bytes>> blob =
              name ->
                  Optional.ofNullable(blobs.get(name))
                      .map(found -> converted.contains(file) ? LineEnds.toCrlf(found) : found);
          versions.put(file, assemble(file, stored, blob, contents.get(file)));
        });
    return versions;
  }

  /** Takes what is too much out of the names. */
  private Map<String, Bytes> blobsWithinLimit(Map<String, Names> names, Map<String, Long> onDisk) {
    List<String> all = allOf(names);
    Optional<Map<String, Bytes>> few =
        git.isEmpty()
            ? Optional.of(Map.of())
            : git.filter(_ -> all.size() <= UNASKED_BLOBS)
                .flatMap(each -> Blobs.readUpTo(UNASKED_BYTES, each, all));
    Map<String, Long> inGit = new HashMap<>();
    few.ifPresentOrElse(
        blobs -> blobs.forEach((name, blob) -> inGit.put(name, (long) blob.size())),
        () -> inGit.putAll(Blobs.sizes(git.orElseThrow(), all)));
    Map<String, LongSummaryStatistics> sizes = new HashMap<>();
    names.forEach(
        (file, stored) ->
            sizes.put(file, sizes(file, onDisk.getOrDefault(file, 0L), stored, inGit)));
    names.keySet().removeAll(ReadLimit.excess(sizes));
    return few.orElseGet(() -> Blobs.read(git.orElseThrow(), allOf(names)));
  }

  /** Of a file's versions. Its baseline, which the checks will ask for, is mostly one of them. */
  private LongSummaryStatistics sizes(
      String file, long onDisk, Names stored, Map<String, Long> inGit) {
    Snapshot.Entry was = before.entries().get(file);
    LongSummaryStatistics sizes =
        ReadLimit.sizes(onDisk, was == null || was.copy() == null ? 0 : was.copy().length());
    stored.all().forEach(name -> sizes.accept(inGit.getOrDefault(name, 0L)));
    sizes.accept(Math.max(0, turn.baselineSize(now.top().resolve(file)) - sizes.getMax()));
    return sizes;
  }

  private static List<String> allOf(Map<String, Names> names) {
    List<String> all = new ArrayList<>();
    names.values().forEach(each -> all.addAll(each.all()));
    return all;
  }

  private Names names(String file) {
    Snapshot.Entry was = before.entries().get(file);
    Snapshot.Entry is = now.entries().get(file);
    Difference recorded = moves.recorded().get(file);
    boolean replaced = moves.replaced().contains(file);
    String headBlob = is == null ? "" : is.headBlob();
    String start;
    if (was != null) {
      start = was.copy() == null && was.stamp().exists() ? was.headBlob() : "";
    } else {
      start = recorded != null ? recorded.oldBlob() : headBlob;
    }
    return new Names(
        start,
        replaced && !before.head().isEmpty() ? before.head() + ":" + file : "",
        replaced ? headBlob : "",
        recorded != null && moves.displaced().contains(file) ? recorded.newBlob() : "",
        moves.incoming().stream().map(commit -> commit + ":" + file).toList(),
        moves.elsewhere().getOrDefault(file, List.of()),
        moves.stashes().stream()
            .flatMap(stash -> Stream.of(stash + ":" + file, stash + "^3:" + file))
            .toList());
  }

  private Versions assemble(
      String file, Names names, Function<String, Optional<Bytes>> blob, @Nullable Bytes content) {
    Snapshot.Entry was = before.entries().get(file);
    Bytes atOldHead = blob.apply(names.atOldHead()).orElse(null);
    Bytes old =
        was != null && was.copy() != null
            ? Pack.read(was.copy(), turn.folder()).orElse(null)
            : blob.apply(names.start()).orElse(null);
    // A reset can move HEAD and leave the disk alone.
    if (was == null
        && atOldHead != null
        && (old == null
            || atOldHead.equals(content)
            || gain(atOldHead, content) < gain(old, content))) {
      old = atOldHead;
    }
    return new Versions(
        old,
        content,
        atOldHead,
        blob.apply(names.atHead()).orElse(null),
        blob.apply(names.recorded()).orElse(null),
        names.incoming().stream().flatMap(name -> blob.apply(name).stream()).toList(),
        names.elsewhere().stream()
            .map(
                step ->
                    new Versions.Step(
                        blob.apply(step.oldBlob()).orElse(null),
                        blob.apply(step.newBlob()).orElse(null)))
            .toList(),
        names.stashed().stream().flatMap(name -> blob.apply(name).stream()).toList());
  }

  private static int gain(@Nullable Bytes from, @Nullable Bytes to) {
    return LineSet.of(to).without(from).lines().size();
  }
}

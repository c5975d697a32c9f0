package dev.ironlint.gate.tree;

import dev.ironlint.gate.state.Ledger;
import dev.ironlint.git.Blobs;
import dev.ironlint.git.Difference;
import dev.ironlint.git.Git;
import dev.ironlint.git.LineEnds;
import dev.ironlint.os.Disk;
import dev.ironlint.text.Bytes;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Fetches the {@link Versions} of many files, with one git process for all. */
record VersionReader(
    Snapshot before, Snapshot now, GitMoves moves, Optional<Git> git, Ledger ledger) {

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

  Map<String, Versions> read(Collection<String> files) {
    Map<String, Names> names = new TreeMap<>();
    Map<String, Bytes> contents = new HashMap<>();
    for (String file : files) {
      names.put(file, names(file));
      if (!now.lacks(file)) {
        Disk.read(now.top().resolve(file)).ifPresent(content -> contents.put(file, content));
      }
    }
    Map<String, Bytes> blobs =
        git.map(
                each ->
                    Blobs.read(
                        each, names.values().stream().flatMap(one -> one.all().stream()).toList()))
            .orElse(Map.of());
    Set<String> converted =
        git.filter(_ -> !blobs.isEmpty())
            .map(each -> LineEnds.convertedAmong(contents, each))
            .orElse(Set.of());
    Map<String, Versions> versions = new TreeMap<>();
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
            ? Pack.read(was.copy(), ledger.folder()).orElse(null)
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

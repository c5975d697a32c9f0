package dev.ironlint.gate.tree;

import dev.ironlint.gate.state.Baselines;
import dev.ironlint.gate.state.SavedVersion;
import dev.ironlint.gate.state.Stamp;
import dev.ironlint.gate.state.TurnState;
import dev.ironlint.gate.state.Version1;
import dev.ironlint.git.FileWalk;
import dev.ironlint.git.Git;
import dev.ironlint.git.ProjectFiles;
import dev.ironlint.git.RefLogs;
import dev.ironlint.git.Repository;
import dev.ironlint.git.Status;
import dev.ironlint.json.Json;
import dev.ironlint.os.Invocation;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * A tree at one moment. In git, only what differs from HEAD is listed; outside it, every file.
 *
 * @param head "" outside git, or before the first commit
 * @param reflogMark how long git's log of HEAD was
 * @param merging what marks a merge or rebase in progress, or ""
 * @param nested the submodules and other repositories in it, whose files are not listed
 */
public record Snapshot(
    Path top,
    long takenAt,
    boolean inGit,
    String head,
    long reflogMark,
    String merging,
    List<String> stashes,
    Map<String, Entry> entries,
    List<Path> nested) {

  static final String UNTRACKED = "??";

  /**
   * One listed file.
   *
   * @param staging git's two letters for it
   * @param copy what was saved of its content, or null
   */
  public record Entry(Stamp stamp, String staging, String headBlob, @Nullable SavedVersion copy) {
    boolean isUnmerged() {
      return staging.equals("UU");
    }

    Entry savedAs(SavedVersion version) {
      return new Entry(stamp, staging, headBlob, version);
    }

    List<Object> toJson() {
      return copy == null
          ? List.of(stamp.encode(), staging, headBlob)
          : List.of(stamp.encode(), staging, headBlob, copy.toJson());
    }

    static Entry fromJson(Json json, TurnState turn) {
      List<Json> field = json.items();
      IntFunction<String> text = index -> field.get(index).text().orElse("");
      SavedVersion copy =
          switch (field.size()) {
            case 3 -> null;
            case 4 -> SavedVersion.fromJson(field.getLast());
            default ->
                Version1.packed(field.subList(3, field.size()), turn.folder(), turn.store())
                    .orElse(null);
          };
      return new Entry(Stamp.decode(text.apply(0)), text.apply(1), text.apply(2), copy);
    }
  }

  /** Lists the files, and saves none of them. */
  public static Snapshot glance(Path top, Invocation invocation) {
    return Repository.at(top)
        .map(repository -> ofRepository(repository, invocation))
        .orElseGet(() -> ofDirectory(top));
  }

  /** Stands for a tree that was not there yet. */
  public static Snapshot ofNothing(Path top, long takenAt) {
    return new Snapshot(top, takenAt, false, "", 0, "", List.of(), Map.of(), List.of());
  }

  /** This tree as if the files with these names were still as HEAD has them. */
  public Snapshot without(Set<String> fileNames) {
    Map<String, Entry> rest = new LinkedHashMap<>(entries);
    rest.keySet().removeIf(name -> fileNames.contains(CommandHints.lastSegment(name)));
    return new Snapshot(top, takenAt, inGit, head, reflogMark, merging, stashes, rest, nested);
  }

  public Json.Obj toJson() {
    Map<String, List<Object>> files = new LinkedHashMap<>();
    entries.forEach((name, entry) -> files.put(name, entry.toJson()));
    return Json.object(
        "top",
        top,
        "taken_at",
        takenAt,
        "git",
        inGit,
        "head",
        head,
        "reflog",
        reflogMark,
        "merging",
        merging,
        "stashes",
        stashes,
        "files",
        files,
        "nested",
        nested);
  }

  public static Snapshot fromJson(Json json, TurnState turn) {
    Map<String, Entry> entries = new LinkedHashMap<>();
    json.get("files")
        .members()
        .forEach((name, entry) -> entries.put(name, Entry.fromJson(entry, turn)));
    return new Snapshot(
        Path.of(json.string("top")),
        json.get("taken_at").whole(0),
        json.get("git").isTrue(),
        json.string("head"),
        json.get("reflog").whole(0),
        json.string("merging"),
        json.get("stashes").strings(),
        entries,
        json.get("nested").strings().stream().map(Path::of).toList());
  }

  boolean beganMergingSince(Snapshot before) {
    return !merging.isEmpty() && !merging.equals(before.merging);
  }

  /** Whether it lists the file as deleted. */
  boolean lacks(String name) {
    Entry entry = entries.get(name);
    return entry != null && !entry.stamp().exists();
  }

  /** On a file system with coarse times, a file written just before may change again unseen. */
  boolean isRacy(Entry entry) {
    boolean coarse = entry.stamp().changedNanos() % 10_000_000 == 0;
    return entry.stamp().changedMillis()
        > takenAt - (coarse ? 2000 : 3 * Baselines.CLOCK_TICK_MILLIS);
  }

  private static Snapshot ofDirectory(Path top) {
    long takenAt = System.currentTimeMillis();
    Map<String, Entry> entries = new LinkedHashMap<>();
    List<Path> nested = new ArrayList<>();
    for (String name : FileWalk.outsideRepositories(top, nested::add)) {
      if (!ProjectFiles.isOurs(name)) {
        entries.put(name, new Entry(Stamp.of(top.resolve(name)), UNTRACKED, "", null));
      }
    }
    return new Snapshot(top, takenAt, false, "", 0, "", List.of(), entries, nested);
  }

  private static Snapshot ofRepository(Repository repository, Invocation invocation) {
    long takenAt = System.currentTimeMillis();
    Path top = repository.top();
    Map<String, Entry> entries = new LinkedHashMap<>();
    List<Path> nested = new ArrayList<>(repository.submodules());
    Git git =
        HiddenIndexEntries.revealedBy(Git.in(repository, invocation), invocation.environment());
    Status status = Status.of(git, "--untracked-files=all", "--no-renames");
    for (Status.Entry entry : status.entries()) {
      Path file = top.resolve(entry.path());
      if (entry.path().endsWith("/")) {
        nested.add(file);
      } else if (!ProjectFiles.isOurs(entry.path())) {
        // What git calls deleted may still be reached through a directory that became a link.
        Stamp stamp = entry.unstaged() == 'D' ? Stamp.ABSENT : Stamp.of(file);
        // A file that left the index but not the disk is listed twice; the first line knows HEAD's.
        entries.putIfAbsent(
            entry.path(),
            new Entry(stamp, "" + entry.staged() + entry.unstaged(), entry.headBlob(), null));
      }
    }
    RefLogs logs = RefLogs.of(git);
    return new Snapshot(
        top,
        takenAt,
        true,
        status.head(),
        logs.headMark(),
        logs.merging(),
        logs.stashes(),
        entries,
        nested);
  }
}

package dev.ironlint.gate.tree;

import dev.ironlint.gate.state.Fingerprint;
import dev.ironlint.gate.state.Ledger;
import dev.ironlint.git.Git;
import dev.ironlint.git.ProjectFiles;
import dev.ironlint.git.Reflog;
import dev.ironlint.git.Repository;
import dev.ironlint.git.Status;
import dev.ironlint.json.Json;
import dev.ironlint.os.Disk;
import dev.ironlint.os.Invocation;
import dev.ironlint.os.Platform;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A tree at one moment. In git, only what differs from HEAD is listed; outside it, every file.
 *
 * @param head "" outside git, or before the first commit
 * @param reflogMark how long git's log of HEAD was
 * @param merging what marks a merge or rebase in progress, or ""
 */
public record Snapshot(
    Path top,
    long takenAt,
    String head,
    long reflogMark,
    String merging,
    List<String> stashes,
    Map<String, Entry> entries) {

  /**
   * One listed file.
   *
   * @param stamp its size and times, or "" if it does not exist
   * @param staging git's two letters for it
   * @param copy where its content was saved, or null
   */
  public record Entry(String stamp, String staging, String headBlob, Pack.@Nullable Slice copy) {}

  private static final List<String> MERGE_MARKS =
      List.of("MERGE_HEAD", "CHERRY_PICK_HEAD", "REVERT_HEAD", "REBASE_HEAD", "SQUASH_MSG");

  /** Also saves the listed files' contents, since git cannot say later what they were. */
  public static Snapshot take(Path top, Ledger ledger, Invocation invocation) {
    Snapshot now = glance(top, invocation);
    Pack.save(now, ledger);
    return now;
  }

  public static Snapshot glance(Path top, Invocation invocation) {
    long takenAt = System.currentTimeMillis();
    Map<String, Entry> entries = new LinkedHashMap<>();
    Optional<Repository> repository =
        Repository.around(top).filter(found -> found.top().equals(top));
    if (repository.isEmpty()) {
      ProjectFiles.below(top, invocation)
          .forEach(name -> entries.put(name, new Entry(stamp(top.resolve(name)), "??", "", null)));
      return new Snapshot(top, takenAt, "", 0, "", List.of(), entries);
    }
    Status status =
        Status.of(Git.in(repository.get(), invocation), "--untracked-files=all", "--no-renames");
    for (Status.Entry entry : status.entries()) {
      if (!ProjectFiles.isOurs(entry.path())) {
        // A file that left the index but not the disk is listed twice; the first line knows HEAD's.
        entries.putIfAbsent(
            entry.path(),
            new Entry(
                stamp(top.resolve(entry.path())),
                "" + entry.staged() + entry.unstaged(),
                entry.headBlob(),
                null));
      }
    }
    Path own = repository.get().gitDirectory();
    String merging =
        MERGE_MARKS.stream()
            .flatMap(mark -> Disk.read(own.resolve(mark)).stream())
            .map(Fingerprint::of)
            .collect(Collectors.joining());
    return new Snapshot(
        top,
        takenAt,
        status.head(),
        Reflog.length(repository.get()),
        merging,
        Reflog.stashes(repository.get()),
        entries);
  }

  public Json.Obj toJson() {
    Map<String, List<Object>> files = new LinkedHashMap<>();
    entries.forEach(
        (name, entry) ->
            files.put(
                name,
                entry.copy() == null
                    ? List.of(entry.stamp(), entry.staging(), entry.headBlob())
                    : List.of(
                        entry.stamp(),
                        entry.staging(),
                        entry.headBlob(),
                        entry.copy().pack(),
                        entry.copy().offset(),
                        entry.copy().length())));
    return Json.object(
        "top",
        top,
        "taken_at",
        takenAt,
        "head",
        head,
        "reflog",
        reflogMark,
        "merging",
        merging,
        "stashes",
        stashes,
        "files",
        files);
  }

  public static Snapshot fromJson(Json json) {
    Map<String, Entry> entries = new LinkedHashMap<>();
    json.get("files")
        .members()
        .forEach(
            (name, fields) -> {
              List<Json> field = fields.items();
              IntFunction<String> text = index -> field.get(index).text().orElse("");
              Pack.Slice copy =
                  field.size() < 6
                      ? null
                      : new Pack.Slice(
                          text.apply(3), (int) field.get(4).whole(0), (int) field.get(5).whole(0));
              entries.put(name, new Entry(text.apply(0), text.apply(1), text.apply(2), copy));
            });
    return new Snapshot(
        Path.of(json.string("top")),
        json.get("taken_at").whole(0),
        json.string("head"),
        json.get("reflog").whole(0),
        json.string("merging"),
        json.get("stashes").items().stream().flatMap(each -> each.text().stream()).toList(),
        entries);
  }

  /** On a file system with coarse times, a file written just before may change again unseen. */
  boolean isRacy(Entry entry) {
    return !entry.stamp().isEmpty()
        && Long.parseLong(entry.stamp().split(" ")[1]) / 1_000_000 > takenAt - 2000;
  }

  static long size(Entry entry) {
    return Long.parseLong(entry.stamp().split(" ")[0]);
  }

  /** The time of the last status change counts too, since `cp -p` and `touch` set the other. */
  private static String stamp(Path file) {
    try {
      boolean posix = Platform.CURRENT != Platform.WINDOWS;
      Map<String, Object> read =
          Files.readAttributes(
              file,
              (posix ? "unix:ctime," : "") + "size,lastModifiedTime,isRegularFile",
              LinkOption.NOFOLLOW_LINKS);
      FileTime modified = (FileTime) Objects.requireNonNull(read.get("lastModifiedTime"));
      FileTime changed = (FileTime) read.getOrDefault("ctime", modified);
      return Objects.equals(read.get("isRegularFile"), true)
          ? read.get("size")
              + " "
              + changed.to(TimeUnit.NANOSECONDS)
              + " "
              + modified.to(TimeUnit.NANOSECONDS)
          : "";
    } catch (IOException missing) {
      return "";
    }
  }
}

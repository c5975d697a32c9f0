package dev.ironlint.guard.config;

import dev.ironlint.change.FileChange;
import dev.ironlint.change.FileView;
import dev.ironlint.guard.ChangeSet;
import dev.ironlint.guard.Objection;
import dev.ironlint.os.Disk;
import dev.ironlint.os.RealPaths;
import dev.ironlint.policy.Guards;
import dev.ironlint.text.Bytes;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Puts a change of some files before the guard. */
public final class Project {
  private Project() {}

  /** Writes the old files to disk, as they are when an agent proposes an edit. */
  static ChangeSet change(Path scratch, Map<String, String> before, Map<String, String> after) {
    return change(scratch, before, after, Map.of());
  }

  public static ChangeSet change(
      Path scratch,
      Map<String, String> before,
      Map<String, String> after,
      Map<String, String> origins) {
    Path root = RealPaths.of(scratch);
    before.forEach((name, content) -> Disk.replace(root.resolve(name), Bytes.of(content)));
    List<FileChange> changes =
        Stream.concat(before.keySet().stream(), after.keySet().stream())
            .distinct()
            .filter(name -> !Objects.equals(before.get(name), after.get(name)))
            .map(
                name ->
                    new FileChange(
                        root.resolve(name),
                        bytes(before.get(name)),
                        bytes(after.get(name)),
                        origins.containsKey(name) ? root.resolve(origins.get(name)) : null))
            .toList();
    List<String> tracked =
        before.keySet().stream().filter(name -> !name.contains("node_modules/")).toList();
    return new ChangeSet(
        root,
        changes,
        FileView.disk(),
        FileView.disk().after(changes),
        () -> tracked,
        _ -> Stream.empty());
  }

  public static List<Objection> review(ChangeSet change) {
    return LintConfigGuard.review(change, Guards.LintConfig.WEAKEN, false);
  }

  /** The strictest answer in lower case, or "ok". */
  public static String answer(List<Objection> objections) {
    return objections.stream()
        .map(Objection::answer)
        .max(Comparator.naturalOrder())
        .map(Guards::word)
        .orElse("ok");
  }

  public static Map<String, String> asOnWindows(Map<String, String> files) {
    Map<String, String> saved = new LinkedHashMap<>(files);
    saved.replaceAll((_, content) -> "\uFEFF" + content.replace("\n", "\r\n"));
    return saved;
  }

  private static @Nullable Bytes bytes(@Nullable String text) {
    return text == null ? null : Bytes.of(text);
  }
}

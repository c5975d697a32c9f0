package dev.ironlint.trust;

import dev.ironlint.git.Git;
import dev.ironlint.git.Reflog;
import dev.ironlint.git.Repository;
import dev.ironlint.os.Completion;
import dev.ironlint.os.Invocation;
import dev.ironlint.os.RealPaths;
import dev.ironlint.text.Bytes;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** What the commits of a repository hold. */
final class CommittedPolicies {
  private final Git git;
  private final CacheInputs inputs;
  private boolean failed;

  CommittedPolicies(Repository repository, CacheInputs inputs, Invocation invocation) {
    this.git = Git.in(repository, invocation);
    this.inputs = inputs;
    watchHead(repository, inputs);
  }

  /** Makes the inputs notice when HEAD, or any packed ref, moves. */
  static void watchHead(Repository repository, CacheInputs inputs) {
    String head = inputs.read(repository.gitDirectory().resolve("HEAD")).orElse(Bytes.EMPTY).text();
    if (head.startsWith("ref:")) {
      inputs.read(repository.commonDirectory().resolve(head.substring("ref:".length()).strip()));
    }
    inputs.watch(Reflog.fileOf(repository));
    inputs.watch(repository.commonDirectory().resolve("packed-refs"));
    inputs.read(repository.commonDirectory().resolve("reftable/tables.list"));
    inputs.read(repository.gitDirectory().resolve("reftable/tables.list"));
  }

  /** Whether git could not answer some question, so that a "no" means nothing. */
  boolean hasFailed() {
    return failed;
  }

  boolean holds(String revision, Path path) {
    return !holding(List.of(revision), path).isEmpty();
  }

  /** The revisions that have a file or directory at the path. */
  Set<String> holding(List<String> revisions, Path path) {
    List<String> ids =
        objectIds(revisions.stream().map(revision -> revision + ":" + nameOf(path)).toList());
    return IntStream.range(0, ids.size())
        .filter(i -> !ids.get(i).isEmpty())
        .mapToObj(revisions::get)
        .collect(Collectors.toSet());
  }

  /** For each file that HEAD holds, whether the working tree has it just so. */
  Map<Path, Boolean> compareWithHead(Collection<Path> files) {
    List<Path> inside =
        files.stream()
            .filter(file -> RealPaths.of(file).startsWith(git.repository().top()))
            .toList();
    List<String> committed =
        objectIds(inside.stream().map(file -> "HEAD:" + nameOf(RealPaths.of(file))).toList());
    List<Path> present = inside.stream().filter(Files::isRegularFile).toList();
    // Hashing applies the same line-ending rules as a commit would.
    List<String> actual =
        answers(present.stream().map(Path::toString).toList(), "hash-object", "--stdin-paths");
    Map<Path, Boolean> same = new HashMap<>();
    for (int i = 0; i < inside.size(); i++) {
      int at = present.indexOf(inside.get(i));
      if (!committed.get(i).isEmpty()) {
        same.put(inside.get(i), at >= 0 && actual.get(at).equals(committed.get(i)));
      }
    }
    return same;
  }

  /** Whether some branch or tag has the file in its history, while HEAD never had it. */
  boolean isOnlyElsewhere(Path file) {
    return !lastChange("--all", file).isEmpty() && lastChange("HEAD", file).isEmpty();
  }

  private String lastChange(String revisions, Path file) {
    return git.query("--literal-pathspecs", "rev-list", "-1", revisions, "--", nameOf(file))
        .orElse("");
  }

  /** "" for each name that git does not find. */
  private List<String> objectIds(List<String> names) {
    return answers(names, "cat-file", "--batch-check=%(objectname)").stream()
        .map(line -> line.contains(" ") ? "" : line)
        .toList();
  }

  /** One line for each question. If git fails, all are empty, and the verdict is not kept. */
  private List<String> answers(List<String> questions, String... arguments) {
    Bytes input =
        Bytes.of(questions.stream().map(line -> line + "\n").collect(Collectors.joining()));
    Completion done = git.attempt(input, List.of(arguments));
    List<String> lines = done.stdout().text().lines().toList();
    if (done.exitedWith(0) && lines.size() == questions.size()) {
      return lines;
    }
    failed = true;
    inputs.spoil();
    return Collections.nCopies(questions.size(), "");
  }

  private String nameOf(Path path) {
    Path top = git.repository().top();
    return path.equals(top) ? "" : RealPaths.relative(top, path);
  }
}

package dev.ironlint.cli;

import dev.ironlint.change.ChangedFile;
import dev.ironlint.change.Content;
import dev.ironlint.gate.ManualRun;
import dev.ironlint.gate.source.Selection;
import dev.ironlint.git.DiffPaths;
import dev.ironlint.git.Git;
import dev.ironlint.os.Invocation;
import dev.ironlint.os.RealPaths;
import dev.ironlint.policy.Policy;
import dev.ironlint.text.Bytes;
import dev.ironlint.text.Problem;
import dev.ironlint.trust.Policies;
import dev.ironlint.trust.PolicyStatus;
import dev.ironlint.trust.TrustedPolicy;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/** Finds the files that `check`'s options pick, and puts them before an audit. */
final class CheckedFiles {
  private final CheckOptions options;
  private final ManualRun run;
  private final Policies policies;
  private final Invocation invocation;
  private final Map<Path, String> spellings = new HashMap<>();

  CheckedFiles(CheckOptions options, ManualRun run, Policies policies, Invocation invocation) {
    this.options = options;
    this.run = run;
    this.policies = policies;
    this.invocation = invocation;
  }

  /** Returns the directory that the report names files from. */
  Path check() {
    return options.file != null ? checkFile(options.file) : checkMany();
  }

  /** A file is shown as the caller spelled it. */
  String nameOf(Path file, Path root) {
    String spelled = spellings.get(file);
    return spelled != null ? spelled : RealPaths.relative(root, file);
  }

  private Path checkFile(String spelled) {
    Path file = invocation.resolve(spelled);
    if (Files.isDirectory(file)) {
      throw new Problem(
          "--file needs a file, but "
              + file
              + " is a directory. Leave it out to check the project.");
    }
    spellings.put(file, spelled);
    PolicyStatus status =
        run.governing(RealPaths.parent(file))
            .or(() -> run.governing(invocation.directory()))
            .orElseThrow(() -> noPolicy(RealPaths.parent(file)));
    TrustedPolicy trusted = run.require(status);
    Path root = trusted.policy().root();
    if (!file.startsWith(root) && Files.exists(file) && !options.allowExternal) {
      throw new Problem(
          file
              + " is outside the project at "
              + root
              + ". Pass --allow-external-paths to check it all the same.");
    }
    Bytes content =
        options.content == null
            ? read(file)
            : options.content.equals("-") ? Stdins.read(invocation) : Bytes.of(options.content);
    run.checkFile(
        trusted,
        ChangedFile.whole(file, Content.of(content), options.content == null),
        options.event());
    return root;
  }

  private Path checkMany() {
    Path here = RealPaths.of(invocation.directory());
    Optional<Git> git = Git.around(here, invocation);
    Path top = git.map(found -> found.repository().top()).orElse(here);
    Optional<Path> ownRoot = run.governing(here).map(status -> run.require(status).policy().root());
    boolean ungoverned =
        ownRoot.isEmpty() && policies.approvedRootsBelow(top, invocation).isEmpty();
    // In a repository, the files may yet lead to a policy further down.
    if (ungoverned && git.isEmpty()) {
      throw noPolicy(here);
    }
    Supplier<Git> repository =
        () ->
            git.orElseThrow(
                () ->
                    new Problem(
                        here + " is not in a git repository, which --staged and --since need."));
    Path root = ownRoot.orElse(here);
    if (options.diff != null) {
      checkDiff(options.diff, List.of(top, here, root));
    } else if (options.staged) {
      run.checkStaged(repository.get());
    } else if (options.since != null) {
      run.checkAll(top, Selection.since(options.since, repository.get()));
    } else {
      run.checkAll(root, Selection.everything(root, invocation));
    }
    if (ungoverned && run.verdict().results().isEmpty()) {
      if (!options.staged) {
        throw noPolicy(here);
      }
      // The git hook also runs on a branch from before the policy.
      run.warnings().add("nothing was checked: this checkout has no " + Policy.FILE_NAME + ".");
    }
    return root;
  }

  /**
   * Git's diffs name files from the top of the repository, and others' from where they were made.
   */
  private void checkDiff(String source, List<Path> bases) {
    Bytes diff =
        source.equals("-") ? Stdins.read(invocation) : read(invocation.directory().resolve(source));
    List<ChangedFile> subjects = new ArrayList<>();
    for (String name : DiffPaths.in(diff, source.equals("-") ? "stdin" : source)) {
      Optional<Path> file =
          bases.stream()
              .map(base -> base.resolve(name))
              .filter(Files::isRegularFile)
              .findFirst()
              .map(RealPaths::of);
      if (file.isEmpty()) {
        run.warnings().add("skipping file " + name + ": it is not in the working tree");
      } else {
        spellings.put(file.get(), name);
        subjects.add(ChangedFile.whole(file.get()));
      }
    }
    run.checkFiles(subjects, options.event());
  }

  /** Unlike a project's files, one that is named may be a pipe, such as /dev/stdin. */
  private static Bytes read(Path file) {
    try (InputStream in = Files.newInputStream(file)) {
      return Stdins.read(in);
    } catch (IOException e) {
      throw Problem.cannot("read", file, e);
    }
  }

  private static Problem noPolicy(Path directory) {
    return ConfigOption.noPolicy(Policy.FILE_NAME, directory);
  }
}

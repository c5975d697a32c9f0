package dev.ironlint.trust;

import dev.ironlint.git.Git;
import dev.ironlint.git.Repository;
import dev.ironlint.os.Invocation;
import dev.ironlint.os.RealPaths;
import dev.ironlint.policy.Pin;
import dev.ironlint.policy.Policy;
import dev.ironlint.policy.PolicySource;
import dev.ironlint.policy.ToolDefaults;
import dev.ironlint.text.Bytes;
import dev.ironlint.text.Once;
import dev.ironlint.text.Problem;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** Tells whether the policy on disk is one that the followed ref holds, or held. */
final class FollowedVersions {
  private static final int MAX_EARLIER = 100;

  private final Project project;
  private final Map<String, ToolDefaults> presets;
  private final CacheInputs inputs;
  private final Invocation invocation;
  private final Git git;
  private final FollowedRef followed;

  private FollowedVersions(
      Project project,
      Map<String, ToolDefaults> presets,
      CacheInputs inputs,
      Invocation invocation,
      FollowedRef followed) {
    this.project = project;
    this.presets = presets;
    this.inputs = inputs;
    this.invocation = invocation;
    this.followed = followed;
    Repository repository = project.repository().orElseThrow();
    git = Git.in(repository, invocation);
    CommittedPolicies.watchHead(repository, inputs);
    inputs.read(repository.commonDirectory().resolve(followed.ref()));
    inputs.read(repository.commonDirectory().resolve("config"));
  }

  /** Empty if the project follows nothing. */
  static Optional<FollowedVersions> of(
      Project project,
      Map<String, ToolDefaults> presets,
      CacheInputs inputs,
      Invocation invocation) {
    return project
        .repository()
        .flatMap(repository -> inputs.read(FollowedRef.fileFor(repository, invocation)))
        .flatMap(FollowedRef::parse)
        .map(followed -> new FollowedVersions(project, presets, inputs, invocation, followed));
  }

  /** Why a policy is not the followed one, as the end of a message. */
  String explanation() {
    String name = followed.shortName();
    return followed.hasItsSource(git)
        ? " What " + name + " holds counts as approved, once it is fetched."
        : " "
            + name
            + " is no longer followed, because its remote changed. A person can run `ironlint trust --follow "
            + name
            + "`.";
  }

  boolean isNewest(String commit) {
    return commit.equals(followed.ref());
  }

  /**
   * The commit of the followed ref that holds this very policy.
   *
   * @param unapproved the shared names that differ from the last approval. The ref cannot vouch for
   *     a file outside git.
   */
  Optional<String> commitOf(PolicyContents disk, Collection<String> unapproved) {
    Map<String, String> hashes = disk.hashes(project);
    Supplier<Map<String, String>> meanings = Once.of(() -> disk.meanings(project));
    return firstThat(
        disk.files().keySet(),
        commit -> {
          CommitFiles tree = filesOf(commit, PinnedCopies.offline(invocation));
          Version held = read(tree).approved(project, invocation);
          return held.differingFrom(hashes, meanings).stream()
                  .allMatch(
                      name ->
                          hashes.containsKey(name)
                              && held.hashes().containsKey(name)
                              && tree.isCheckedOut(project.pathOf(name)))
              && unapproved.stream()
                  .filter(hashes::containsKey)
                  .map(project::pathOf)
                  .allMatch(tree::decides);
        });
  }

  /**
   * The last approved policy, if the one on disk is the followed ref's and only waits for a pinned
   * commit. Scripts run from the disk, so each must be as it was approved or as that ref has it.
   *
   * @param read the policy files on disk that led to the pin
   */
  Optional<PolicyContents> untilFetched(Pin pin, Set<Path> read, Version last, PolicyTree disk) {
    PolicySource keptTexts =
        file ->
            Optional.ofNullable(last.texts().get(project.sharedName(disk.located(file))))
                .map(Bytes::of);
    PolicyContents earlier;
    try {
      earlier =
          PolicyContents.take(
              project, presets, last.hashes().keySet(), new HashSet<>(), disk, keptTexts);
    } catch (Problem notKept) {
      return Optional.empty();
    }
    Set<Path> vouched = new HashSet<>(read);
    vouched.removeIf(
        file ->
            disk.read(file)
                .map(Bytes::sha256)
                .equals(Optional.ofNullable(last.hashes().get(project.sharedName(file)))));
    last.differingFrom(earlier.hashes(project)).forEach(name -> vouched.add(project.pathOf(name)));
    return firstThat(
            read,
            commit -> {
              PinnedCopies pins = PinnedCopies.offline(invocation);
              CommitFiles tree = filesOf(commit, pins);
              try {
                read(tree);
                return false;
              } catch (Problem invalid) {
                return pins.missing().equals(Optional.of(pin))
                    && vouched.stream().allMatch(tree::isCheckedOut);
              }
            })
        .map(_ -> earlier);
  }

  /** Tries the ref's newest commit, and then, if HEAD passes, its earlier versions of the files. */
  private Optional<String> firstThat(Set<Path> files, Predicate<String> test) {
    Predicate<String> passes =
        commit -> {
          try {
            return test.test(commit);
          } catch (Problem unreadable) {
            inputs.spoil();
            return false;
          }
        };
    if (!followed.hasItsSource(git)) {
      return Optional.empty();
    }
    if (passes.test(followed.ref())) {
      return Optional.of(followed.ref());
    }
    return passes.test("HEAD")
        ? commitsThatChanged(files).stream().filter(passes).findFirst()
        : Optional.empty();
  }

  /** Only first parents: a step of a merged branch was never the team's policy. */
  private List<String> commitsThatChanged(Set<Path> files) {
    Set<Path> paths = new TreeSet<>(git.repository().submodules());
    for (Path file : files) {
      paths.addAll(List.of(file, RealPaths.of(file), file.resolveSibling(Policy.SCRIPTS)));
    }
    List<String> arguments =
        new ArrayList<>(
            List.of(
                "--no-replace-objects",
                "--literal-pathspecs",
                "rev-list",
                "--first-parent",
                "--max-count=" + MAX_EARLIER,
                followed.ref(),
                "--"));
    paths.stream()
        .filter(path -> path.startsWith(project.top()))
        .forEach(path -> arguments.add(RealPaths.relative(project.top(), path)));
    return git.query(arguments.toArray(String[]::new)).orElse("").lines().toList();
  }

  private CommitFiles filesOf(String commit, PinnedCopies pins) {
    return new CommitFiles(git, commit, new DiskFiles(inputs, pins, invocation), invocation);
  }

  private PolicyContents read(CommitFiles tree) {
    return PolicyContents.whole(project, presets, tree);
  }
}

package dev.ironlint.guard.self.attempts;

import dev.ironlint.git.Git;
import dev.ironlint.git.Repository;
import dev.ironlint.guard.self.switches.FollowedRefFiles;
import dev.ironlint.guard.self.switches.GitConfig;
import dev.ironlint.guard.self.switches.ProtectedFile;
import dev.ironlint.os.Invocation;
import dev.ironlint.os.RealPaths;
import dev.ironlint.policy.Policy;
import dev.ironlint.shell.Argument;
import dev.ironlint.shell.Options;
import dev.ironlint.shell.effects.FileEffect;
import dev.ironlint.shell.effects.GitCall;
import dev.ironlint.text.Printable;
import dev.ironlint.trust.FollowedRef;
import dev.ironlint.trust.Policies;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Keeps an agent from approving its own policy through the ref that `ironlint trust --follow`
 * names. Only the configured fetch may move that ref. One instance sees a command's steps in order.
 */
final class FollowedRefMoves {
  private static final String FETCH_OPTIONS =
      "-j -o -s -X --jobs --depth --deepen --refmap --upload-pack --server-option --shallow-since --shallow-exclude --negotiation-tip --filter --strategy --strategy-option";

  private static final Set<String> JUDGED =
      Set.of("fetch", "pull", "push", "remote", "config", "update-ref", "symbolic-ref");

  /** After these, what a push would send cannot be told beforehand. */
  private static final Set<String> MOVING_BRANCHES =
      Set.of(
          "merge",
          "rebase",
          "reset",
          "cherry-pick",
          "revert",
          "am",
          "apply",
          "stash",
          "restore",
          "checkout",
          "switch",
          "branch",
          "update-ref",
          "mv",
          "rm");

  private final Invocation invocation;

  /** The files that earlier steps write. */
  private final List<Path> written = new ArrayList<>();

  private boolean committed;
  private boolean movedBranches;

  /** What an earlier step checks out, and whether it makes that branch. */
  private String checkedOut = "HEAD";

  private boolean isNewBranch;

  FollowedRefMoves(Invocation invocation) {
    this.invocation = invocation;
  }

  void note(FileEffect effect) {
    written.add(effect.target().resolve(effect.directory()).normalize());
  }

  @Nullable String refusal(GitCall call, Map<String, String> environment) {
    String refusal =
        !JUDGED.contains(call.subcommand())
            ? null
            : Repository.around(
                    Argument.isKnown(call.directory())
                        ? RealPaths.of(call.directory())
                        : invocation.directory())
                .flatMap(
                    repository ->
                        FollowedRef.of(repository, invocation)
                            .map(
                                followed ->
                                    judge(
                                        call,
                                        environment,
                                        followed,
                                        Git.in(repository, invocation))))
                .orElse(null);
    note(call);
    return refusal;
  }

  private void note(GitCall call) {
    committed |= call.subcommand().equals("commit");
    movedBranches |= MOVING_BRANCHES.contains(call.subcommand());
    if (call.subcommand().equals("checkout") || call.subcommand().equals("switch")) {
      Options options = Options.of(call.arguments(), "-b -B -c -C");
      List<Argument> made = options.values("-b", "-B", "-c", "-C");
      if (!made.isEmpty() || options.operands().size() == 1) {
        isNewBranch = !made.isEmpty();
        checkedOut =
            isNewBranch ? made.getFirst().text() : options.operand(0).replaceFirst("^-$", "@{-1}");
      }
    }
  }

  private @Nullable String judge(
      GitCall call, Map<String, String> environment, FollowedRef followed, Git git) {
    List<String> settings = new ArrayList<>(call.settings());
    environment.forEach(
        (name, value) -> {
          if (name.startsWith("GIT_CONFIG_KEY_")) {
            settings.add(value + "=" + environment.get(name.replace("_KEY_", "_VALUE_")));
          }
        });
    List<String> words = Argument.texts(Options.of(call.arguments(), "-m").operands());
    boolean redirected =
        settings.stream()
            .map(setting -> setting.split("=", 2))
            .anyMatch(
                setting -> GitConfig.repoints(followed, setting[0], setting[setting.length - 1]));
    return switch (call.subcommand()) {
      case "fetch", "pull" ->
          redirected
              ? FollowedRefFiles.repointing(followed)
              : inFetch(Options.of(call.arguments(), FETCH_OPTIONS), followed, git);
      case "push" ->
          redirected
              ? FollowedRefFiles.repointing(followed)
              : inPush(Options.of(call.arguments(), "-o --push-option --repo"), followed, git);
      case "config" -> {
        List<String> change = call.configChange();
        yield !change.isEmpty() && GitConfig.repoints(followed, change.getFirst(), change.getLast())
            ? FollowedRefFiles.repointing(followed)
            : null;
      }
      case "remote" -> inRemote(Options.of(call.arguments(), "-t -m"), followed, git);
      default -> {
        boolean writes =
            words.size() > (call.subcommand().equals("symbolic-ref") ? 1 : 0)
                || call.arguments().contains(Argument.of("--stdin"));
        String ref = words.isEmpty() ? Argument.HOLE : words.getFirst();
        boolean mayBeIt =
            ref.contains(Argument.HOLE)
                || ref.equals(followed.ref())
                || (call.subcommand().equals("update-ref")
                    && git.query("symbolic-ref", "-q", "--", ref)
                        .equals(Optional.of(followed.ref())));
        yield writes && mayBeIt ? moving(followed) : null;
      }
    };
  }

  private static @Nullable String inRemote(Options options, FollowedRef followed, Git git) {
    boolean changes =
        List.of("set-url", "rename", "remove", "rm", "add", "set-branches")
                .contains(options.operand(0))
            && !options.has("--push");
    if ((changes && Argument.texts(options.operandsFrom(1)).contains(followed.remote()))
        || options.has("--mirror")) {
      return FollowedRefFiles.repointing(followed);
    }
    return options.operand(0).equals("update") && !followed.hasItsSource(git)
        ? repointed(followed)
        : null;
  }

  private static @Nullable String inFetch(Options options, FollowedRef followed, Git git) {
    List<String> refspecs = new ArrayList<>(Argument.texts(options.operandsFrom(1)));
    refspecs.addAll(Argument.texts(options.values("--refmap")));
    for (String refspec : refspecs) {
      Optional<String> source = FollowedRef.sourceOf(followed.ref(), refspec);
      boolean asConfigured =
          options.operand(0).equals(followed.remote())
              && source
                  .filter(
                      name ->
                          followed.branch().equals(name)
                              || followed.branch().equals("refs/heads/" + name))
                  .isPresent();
      if (source.isPresent() && !asConfigured) {
        return moving(followed);
      }
    }
    if (options.has("--upload-pack")) {
      return FollowedRefFiles.repointing(followed);
    }
    return followed.hasItsSource(git) ? null : repointed(followed);
  }

  private @Nullable String inPush(Options options, FollowedRef followed, Git git) {
    if (options.has("--dry-run", "-n")) {
      return null;
    }
    List<String> refspecs = Argument.texts(options.operandsFrom(1));
    if (refspecs.stream()
        .anyMatch(refspec -> FollowedRef.sourceOf(followed.ref(), refspec).isPresent())) {
      return moving(followed);
    }
    String remote = options.operand(0);
    Optional<String> url = git.query("remote", "get-url", "--push", "--", remote);
    if (!remote.equals(followed.remote())
        && url.isPresent()
        && !url.equals(git.query("remote", "get-url", "--", followed.remote()))) {
      return null;
    }
    for (String refspec : refspecs.isEmpty() ? implied(options, followed, git) : refspecs) {
      Optional<String> source =
          FollowedRef.sourceOf(followed.branch(), inFull(refspec, followed, git));
      if (source.isPresent()) {
        boolean forced =
            refspec.startsWith("+")
                || options.has("-f", "--force", "--force-with-lease", "--mirror");
        String refusal = inPushOf(source.get(), forced, followed, git);
        if (refusal != null) {
          return refusal;
        }
      }
    }
    return null;
  }

  /** What a push without a refspec sends, as far as it concerns the followed branch. */
  private List<String> implied(Options options, FollowedRef followed, Git git) {
    if (options.has("--all", "--branches", "--mirror")) {
      return List.of(followed.branch());
    }
    List<String> configured =
        git.query("config", "--get-all", "remote." + followed.remote() + ".push")
            .orElse("")
            .lines()
            .toList();
    if (!configured.isEmpty() || options.has("--tags")) {
      return configured;
    }
    String branch = currentBranch(followed, git);
    return git.query("rev-parse", "--symbolic-full-name", branch + "@{push}")
            .equals(Optional.of(followed.ref()))
        ? List.of(branch + ":" + followed.branch())
        : List.of("HEAD");
  }

  /**
   * A refspec with its target spelled out. A target that is not known may be the followed branch.
   */
  private String inFull(String refspec, FollowedRef followed, Git git) {
    String[] sides = refspec.replaceFirst("^\\+", "").split(":", 2);
    String target = sides[sides.length - 1];
    if (target.equals("HEAD")
        || target.equals("@")
        || (sides.length == 1 && target.contains(Argument.HOLE))) {
      // An unknown word is nearly always `$(git branch --show-current)`.
      return "HEAD:" + currentBranch(followed, git);
    }
    return sides[0] + ":" + (target.contains(Argument.HOLE) ? followed.branch() : target);
  }

  private String currentBranch(FollowedRef followed, Git git) {
    if (isNewBranch || followed.branch().equals("refs/heads/" + checkedOut)) {
      return checkedOut;
    }
    // What git does not know as a revision may be a file, which leaves the branch as it is.
    return git.query("rev-parse", "--verify", "-q", "--abbrev-ref", checkedOut)
        .or(() -> git.query("rev-parse", "--abbrev-ref", "HEAD"))
        .orElse("HEAD");
  }

  private @Nullable String inPushOf(String source, boolean forced, FollowedRef followed, Git git) {
    if (movedBranches || source.contains(Argument.HOLE)) {
      return "IronLint must see what a push to "
          + followed.shortName()
          + " holds, because the policy there counts as approved."
          + " Run that push as a command of its own, and name the branch.";
    }
    // Without force, a push only adds to what the remote has.
    String range = followed.ref() + (forced ? ".." : "...") + source;
    List<String> names =
        new ArrayList<>(source.isEmpty() ? List.of(Policy.FILE_NAME) : changed(git, range));
    List<Path> files = new ArrayList<>();
    if (committed) {
      names.addAll(changed(git, "HEAD"));
      names.addAll(git.fields("ls-files", "-z", "--others", "--exclude-standard"));
      files.addAll(written);
    }
    Path top = git.repository().top();
    names.forEach(name -> files.add(top.resolve(name)));
    return files.stream()
        .filter(Policies.partsIn(git.repository(), invocation))
        .findFirst()
        .map(
            file ->
                "This push would put a change to "
                    + Printable.line(RealPaths.relative(top, file))
                    + " on "
                    + followed.shortName()
                    + ", where it counts as an approved policy. Push it to another branch, for a person to review and merge.")
        .orElse(null);
  }

  /** Nothing, for a revision that git does not know: the push then fails too. */
  private static List<String> changed(Git git, String range) {
    return List.of(
            git.query("diff", "-z", "--name-only", "--no-renames", range, "--")
                .orElse("")
                .split("\0"))
        .stream()
        .filter(name -> !name.isEmpty())
        .toList();
  }

  private static String moving(FollowedRef followed) {
    return "The policy on "
        + followed.shortName()
        + " counts as approved, so only its configured fetch may move that ref. Use `git fetch "
        + Printable.line(followed.remote())
        + "`. "
        + ProtectedFile.ASK;
  }

  private static String repointed(FollowedRef followed) {
    return "The policy on "
        + followed.shortName()
        + " counts as approved, but its remote has changed since. Before you fetch, the user must run `ironlint trust --follow "
        + followed.shortName()
        + "` again, or `ironlint untrust`.";
  }
}

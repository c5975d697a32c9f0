package dev.ironlint.cli;

import dev.ironlint.change.Subject;
import dev.ironlint.gate.Audit;
import dev.ironlint.gate.Engine;
import dev.ironlint.gate.NotInForce;
import dev.ironlint.gate.Selection;
import dev.ironlint.git.DiffPaths;
import dev.ironlint.git.Git;
import dev.ironlint.os.Invocation;
import dev.ironlint.os.RealPaths;
import dev.ironlint.policy.Policy;
import dev.ironlint.report.ProgressBar;
import dev.ironlint.report.VerdictReport;
import dev.ironlint.text.Bytes;
import dev.ironlint.text.Printable;
import dev.ironlint.text.Problem;
import dev.ironlint.trust.Standing;
import dev.ironlint.trust.TrustedPolicy;
import dev.ironlint.verdict.Verdict;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    description = "Run the checks: on the whole project, one file, a diff, the index or a branch.")
final class CheckCommand implements Subcommand {
  @Mixin private final CheckOptions options = new CheckOptions();
  @Mixin private final ConfigOption config = new ConfigOption();

  @Option(
      names = "--format",
      paramLabel = "human|json|sarif|github",
      description = "Default: human.")
  private VerdictReport.Format format = VerdictReport.Format.HUMAN;

  @Option(names = "--explain", description = "Say on stderr what each check did.")
  private boolean explain;

  @Option(names = "--require-match", description = "Exit 2 if no check ran.")
  private boolean requireMatch;

  /** Files are shown as the caller spelled them. */
  private final Map<Path, String> spellings = new HashMap<>();

  /**
   * Reads the forms that editors and git hooks call, which spares them picocli's start-up. Anything
   * else, a mistake included, is left to picocli.
   */
  static Optional<Subcommand> inUsualForm(List<String> arguments) {
    CheckCommand command = new CheckCommand();
    Set<String> seen = new HashSet<>();
    for (Iterator<String> words = arguments.iterator(); words.hasNext(); ) {
      String option = words.next();
      boolean taken =
          option.equals("--staged") || (words.hasNext() && command.take(option, words.next()));
      if (!taken || !seen.add(option)) {
        return Optional.empty();
      }
    }
    command.options.staged = seen.contains("--staged");
    return Optional.of(command);
  }

  private boolean take(String option, String value) {
    switch (option) {
      case "--file" -> options.file = value;
      case "--content" -> options.content = value;
      case "--config" -> config.give(value);
      case "--format" -> {
        format = VerdictReport.Format.JSON;
        return value.equals("json");
      }
      default -> {
        return false;
      }
    }
    return value.equals("-") || !value.startsWith("-");
  }

  @Override
  public boolean wantsJson() {
    return format == VerdictReport.Format.JSON;
  }

  @Override
  public int run(Invocation invocation, Engine engine) {
    options.validate();
    Path named = config.isGiven() ? config.find(invocation) : null;
    Audit audit;
    Path root;
    try (ProgressBar bar = new ProgressBar(invocation)) {
      audit =
          new Audit(
              new Audit.Options(named, Set.copyOf(options.checks), options.force),
              engine,
              invocation,
              bar::show);
      root =
          options.file != null
              ? checkFile(options.file, audit, invocation)
              : checkMany(audit, engine, invocation);
    } catch (NotInForce e) {
      return Cli.fail(invocation, wantsJson(), Problem.describe(e), Exit.of(e));
    }
    Verdict verdict = audit.verdict();
    audit
        .warnings()
        .forEach(warning -> invocation.err().println("WARNING: " + Printable.block(warning)));
    new VerdictReport(
            verdict,
            root,
            file ->
                spellings.containsKey(file) ? spellings.get(file) : RealPaths.relative(root, file))
        .print(format, explain, invocation);
    if (requireMatch && verdict.ranNothing()) {
      invocation.err().println("error: no check matched, and --require-match is set");
      return Exit.BLOCKED;
    }
    return switch (verdict.status()) {
      case PASS -> Exit.OK;
      case BLOCK -> Exit.BLOCKED;
      case INTERNAL_ERROR -> Exit.COULD_NOT_CHECK;
    };
  }

  private Path checkFile(String spelled, Audit audit, Invocation invocation) {
    Path file = invocation.resolve(spelled);
    if (Files.isDirectory(file)) {
      throw new Problem(
          "--file needs a file, but "
              + file
              + " is a directory. Leave it out to check the project.");
    }
    spellings.put(file, spelled);
    Standing standing =
        audit
            .governing(RealPaths.parent(file))
            .or(() -> audit.governing(invocation.directory()))
            .orElseThrow(() -> noPolicy(RealPaths.parent(file)));
    TrustedPolicy trusted = audit.require(standing);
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
    audit.checkFile(
        trusted,
        new Subject(file, () -> content, options.content == null, Optional::empty),
        options.event());
    return root;
  }

  private Path checkMany(Audit audit, Engine engine, Invocation invocation) {
    Path here = RealPaths.of(invocation.directory());
    Optional<Git> git = Git.around(here, invocation);
    Path top = git.map(found -> found.repository().top()).orElse(here);
    Optional<Path> ownRoot =
        audit.governing(here).map(standing -> audit.require(standing).policy().root());
    boolean ungoverned =
        ownRoot.isEmpty() && engine.policies().approvedRootsBelow(top, invocation).isEmpty();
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
      checkDiff(options.diff, audit, List.of(top, here, root), invocation);
    } else if (options.staged) {
      audit.checkStaged(repository.get());
    } else if (options.since != null) {
      audit.checkAll(top, Selection.since(options.since, repository.get()));
    } else {
      audit.checkAll(root, Selection.everything(root, invocation));
    }
    if (ungoverned && audit.verdict().results().isEmpty()) {
      if (!options.staged) {
        throw noPolicy(here);
      }
      // The git hook also runs on a branch from before the policy.
      audit.warnings().add("nothing was checked: this checkout has no " + Policy.FILE_NAME + ".");
    }
    return root;
  }

  /**
   * Git's diffs name files from the top of the repository, and others' from where they were made.
   */
  private void checkDiff(String source, Audit audit, List<Path> bases, Invocation invocation) {
    Bytes diff =
        source.equals("-") ? Stdins.read(invocation) : read(invocation.directory().resolve(source));
    List<Subject> subjects = new ArrayList<>();
    for (String name : DiffPaths.in(diff, source.equals("-") ? "stdin" : source)) {
      Optional<Path> file =
          bases.stream()
              .map(base -> base.resolve(name))
              .filter(Files::isRegularFile)
              .findFirst()
              .map(RealPaths::of);
      if (file.isEmpty()) {
        audit.warnings().add("skipping file " + name + ": it is not in the working tree");
      } else {
        spellings.put(file.get(), name);
        subjects.add(Subject.whole(file.get()));
      }
    }
    audit.checkFiles(subjects, options.event());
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
    return new Problem(
        "no "
            + Policy.FILE_NAME
            + " in "
            + directory
            + " or above. Run `ironlint init` to make one.");
  }
}

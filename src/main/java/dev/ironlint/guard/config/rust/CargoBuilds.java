package dev.ironlint.guard.config.rust;

import dev.ironlint.guard.ChangeSet;
import dev.ironlint.guard.config.scripts.Weight;
import dev.ironlint.guard.config.source.BrokenConfig;
import dev.ironlint.guard.config.source.ProjectPaths;
import dev.ironlint.guard.verdicts.runners.ProjectVersion;
import dev.ironlint.guard.verdicts.tasks.GitlabJobs;
import dev.ironlint.guard.verdicts.tasks.TaskCommand;
import dev.ironlint.guard.verdicts.tasks.Tasks;
import dev.ironlint.guard.verdicts.tasks.Workflows;
import dev.ironlint.text.Once;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/** How a project builds its crates once a change is made, as its manifests and its CI say. */
public final class CargoBuilds {
  private static final String MANIFEST = "Cargo.toml";
  private static final List<String> COMPILING =
      List.of("build", "check", "clippy", "test", "bench");
  private static final Pattern DENIES = Pattern.compile("(?<!\\S)(-D|--deny)[ =]*warnings(?!\\S)");
  private static final Pattern PICKS_PACKAGES =
      Pattern.compile("-p|--(package|exclude|manifest-path)(=.*)?");
  private static final Pattern PICKS_TARGETS =
      Pattern.compile("--(lib|doc|bins?|tests?|examples?|bench(es)?)(=.*)?");
  private static final Pattern BUILD_FILE =
      Pattern.compile("(.*/)?(Cargo\\.toml|build\\.rs|\\.cargo/config(\\.toml)?|Makefile|.*\\.sh)");

  /** By a crate's directory, the arguments that compile it. The rest of a crate needs none. */
  private static final Map<String, List<String>> TARGETS =
      Map.of(
          "tests", List.of("test", "--tests", "--all-targets"),
          "examples", List.of("test", "--examples", "--all-targets"),
          "benches", List.of("bench", "--benches", "--all-targets"));

  private final ProjectVersion project;
  private final Supplier<List<TaskCommand>> runs = Once.of(this::runsInCi);

  public CargoBuilds(ChangeSet change) {
    project = ProjectVersion.after(change);
  }

  /** Whether CI is sure to fail if a lint warns in a file, or in a manifest's crate. */
  public boolean failOnWarning(String lint, String file) {
    List<TaskCommand> compiling = runs.get().stream().filter(run -> compiles(run, file)).toList();
    List<TaskCommand> clippy =
        compiling.stream().filter(run -> run.command().arguments().contains("clippy")).toList();
    // `warnings` stands for Clippy's too, wherever that runs.
    boolean needsClippy =
        lint.startsWith("clippy::") || (lint.equals("warnings") && !clippy.isEmpty());
    return !lint.startsWith("rustdoc::")
        && (needsClippy ? clippy : compiling).stream().anyMatch(CargoBuilds::deniesWarnings);
  }

  /** Whether a manifest gives this as the oldest Rust that it supports, or CI uses it. */
  public boolean use(String version) {
    String number = Pattern.quote(version.replaceFirst("\\.0$", "")) + "(\\.0)?(?![\\w.])";
    return says(name -> name.endsWith(MANIFEST), "rust-version\\s*=\\s*[\"']" + number)
        || says(CargoBuilds::isCi, "(?<![\\w.])" + number);
  }

  /** Whether some build sets a `cfg`. None sets a name that is misspelt in the code. */
  public boolean set(String cfg) {
    return says(
        name -> isCi(name) || BUILD_FILE.matcher(name).matches(),
        "(--cfg|rustc-cfg)[\\s=,\"']+" + Pattern.quote(cfg) + "\\b");
  }

  private boolean says(Predicate<String> files, String regex) {
    Pattern outsideComments = Pattern.compile("(?m)^(?![ \\t]*//)[^#\\n]*?" + regex);
    return project.names().stream()
        .filter(files)
        .anyMatch(name -> outsideComments.matcher(project.anyText(name)).find());
  }

  private static boolean isCi(String name) {
    return Workflows.isWorkflow(name) || name.equals(GitlabJobs.FILE);
  }

  private List<TaskCommand> runsInCi() {
    try {
      return new Tasks(project)
              .collect(
                  tasks -> {
                    Workflows.run(tasks, false);
                    GitlabJobs.run(tasks);
                  })
              .stream()
              .filter(run -> run.caller().weight() == Weight.SURE)
              .filter(run -> run.command().program().equals("cargo"))
              .filter(run -> !Collections.disjoint(run.command().arguments(), COMPILING))
              .toList();
    } catch (BrokenConfig unreadable) {
      return List.of();
    }
  }

  private boolean compiles(TaskCommand run, String file) {
    List<String> arguments = run.command().arguments();
    String start = run.caller().directory();
    String crate =
        ProjectPaths.upFrom(ProjectPaths.directory(file)).stream()
            .filter(directory -> project.has(ProjectPaths.join(directory, MANIFEST)))
            .findFirst()
            .orElse("");
    String top = project.anyText(ProjectPaths.join(start, MANIFEST));
    boolean everyMember =
        arguments.contains("--workspace")
            || arguments.contains("--all")
            || !(top.contains("[package]") || top.contains("default-members"));
    // A flag that picks targets takes the place of the subcommand's own choice.
    List<String> choices =
        arguments.stream().anyMatch(PICKS_TARGETS.asMatchPredicate())
            ? arguments.stream().filter(word -> word.startsWith("--")).toList()
            : arguments;
    return run.caller().admits(file)
        && (everyMember ? ProjectPaths.isBelow(file, start) : crate.equals(start))
        && arguments.stream().noneMatch(PICKS_PACKAGES.asMatchPredicate())
        && TARGETS.entrySet().stream()
            .filter(target -> ProjectPaths.isBelow(file, ProjectPaths.join(crate, target.getKey())))
            .noneMatch(target -> Collections.disjoint(choices, target.getValue()));
  }

  private static boolean deniesWarnings(TaskCommand run) {
    String flags = run.caller().variables().getOrDefault("RUSTFLAGS", "");
    return DENIES.matcher(run.line() + " " + flags).find();
  }
}

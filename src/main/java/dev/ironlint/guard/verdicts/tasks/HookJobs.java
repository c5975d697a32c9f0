package dev.ironlint.guard.verdicts.tasks;

import dev.ironlint.guard.config.scripts.Weight;
import dev.ironlint.guard.config.source.Opaque;
import dev.ironlint.guard.config.source.ProjectPaths;
import dev.ironlint.guard.config.source.Values;
import dev.ironlint.guard.self.switches.Lefthook;
import dev.ironlint.guard.verdicts.runners.PathSyntax;
import dev.ironlint.guard.verdicts.runners.ProjectVersion;
import dev.ironlint.json.Json;
import dev.ironlint.shell.syntax.Quoting;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Reads what pre-commit, lefthook, husky, simple-git-hooks and lint-staged run before a commit or a
 * push.
 */
public final class HookJobs {
  private static final String PRE_COMMIT = ".pre-commit-config.yaml";
  private static final String MANIFEST = "package.json";
  private static final List<String> HOOKS = List.of("pre-commit", "pre-push");
  private static final Pattern LEFTHOOK =
      Pattern.compile("(\\.config/)?\\.?lefthook\\.(ya?ml|jsonc?|toml)");
  private static final Pattern LEFTHOOK_LOCAL =
      Pattern.compile("\\.?lefthook-local\\.(ya?ml|jsonc?|toml)");
  private static final Pattern LINT_STAGED =
      Pattern.compile("\\.lintstagedrc(\\.\\w+)?|lint-staged\\.config\\.\\w+");

  /** The commands of the hooks of pre-commit that are not named after theirs. */
  private static final Map<String, String> COMMANDS =
      Map.of(
          "ruff", "ruff check",
          "ruff-check", "ruff check",
          "ruff-format", "ruff format --check",
          "black", "black --check",
          "isort", "isort --check",
          "prettier", "prettier --check",
          "biome-check", "biome check",
          "clippy", "cargo clippy",
          "go-vet", "go vet");

  private static final Pattern NAMED_AFTER_COMMAND =
      Pattern.compile("mypy|pyright|flake8|pylint|bandit|eslint|oxlint|stylelint|golangci-lint");

  private final Tasks tasks;
  private final ProjectVersion project;

  private HookJobs(Tasks tasks) {
    this.tasks = tasks;
    project = tasks.project();
  }

  public static boolean isConfig(String path) {
    return path.equals(PRE_COMMIT)
        || path.matches("\\.(husky|githooks)/pre-(commit|push)")
        || Stream.of(LEFTHOOK, LEFTHOOK_LOCAL, LINT_STAGED)
            .anyMatch(name -> name.matcher(path).matches());
  }

  public static void run(Tasks tasks) {
    HookJobs jobs = new HookJobs(tasks);
    jobs.preCommit();
    Json manifest = tasks.project().data(MANIFEST);
    jobs.lintStaged(manifest.get("lint-staged"), MANIFEST);
    for (String hook : HOOKS) {
      for (String key : List.of("simple-git-hooks.", "husky.hooks.")) {
        tasks.shell(Values.at(manifest, key + hook).text().orElse(""), start(MANIFEST));
      }
      List.of(".husky/", ".githooks/")
          .forEach(directory -> tasks.shellFile(directory + hook, List.of(), Caller.ROOT.asHook()));
    }
    for (String path : tasks.project().names()) {
      if (LEFTHOOK.matcher(path).matches()) {
        jobs.lefthook(path);
      } else if (LINT_STAGED.matcher(path).matches()) {
        jobs.lintStaged(tasks.project().data(path), path);
      }
    }
  }

  private static Caller start(String file) {
    return Caller.ROOT.through(file).asHook();
  }

  private void preCommit() {
    Json config = project.data(PRE_COMMIT);
    Caller all = withRegexes(config, start(PRE_COMMIT));
    for (Json repository : config.get("repos").items()) {
      for (Json hook : repository.get("hooks").items()) {
        List<String> stages =
            Values.strings(hook.has("stages") ? hook.get("stages") : config.get("default_stages"));
        String id = hook.string("id");
        String command =
            hook.get("entry")
                .text()
                .orElse(
                    NAMED_AFTER_COMMAND.matcher(id).matches()
                        ? id
                        : COMMANDS.getOrDefault(id, "hook " + Quoting.word(id)));
        tasks.shell(
            command + " " + Quoting.line(Values.strings(hook.get("args"))),
            withRegexes(hook, all)
                .unless(
                    !stages.isEmpty()
                        && stages.stream()
                            .noneMatch(stage -> stage.matches("(pre-)?(commit|push)")),
                    "its `stages`"));
      }
    }
  }

  private static Caller withRegexes(Json holder, Caller outer) {
    Caller caller = outer;
    for (String key : List.of("files", "exclude")) {
      if (holder.has(key)) {
        Predicate<String> matches = PathSyntax.REGEX.matcher("", holder.string(key));
        caller =
            caller.filtered(
                key + ": " + holder.string(key), key.equals("files") ? matches : matches.negate());
      }
    }
    return caller;
  }

  /** A personal config is laid over the team's. */
  private void lefthook(String path) {
    Json config = project.data(path);
    Caller caller = start(path);
    for (String local : project.names()) {
      if (LEFTHOOK_LOCAL.matcher(local).matches() && project.has(local)) {
        config = Values.merge(config, project.data(local));
        caller = caller.through(local);
      }
    }
    for (String hook : HOOKS) {
      lefthookJob(
          "", config.get(hook), Values.strings(config.get(hook).get("exclude_tags")), caller);
    }
  }

  private void lefthookJob(String name, Json job, List<String> excluded, Caller outer) {
    boolean conditional =
        job.has("only") || job.get("skip").items().stream().anyMatch(Json.Obj.class::isInstance);
    Caller caller =
        outer
            .unless(job.get("skip").isTrue(), "`skip`")
            .unless(
                excluded.contains(name)
                    || Values.strings(job.get("tags")).stream().anyMatch(excluded::contains),
                "`exclude_tags`")
            .atMost(conditional ? Weight.CONDITIONAL : Weight.SURE, "`skip` or `only`");
    for (String key : List.of("glob", "exclude")) {
      List<String> patterns = Values.strings(job.get(key));
      Predicate<String> matches =
          patterns.stream()
              .map(glob -> PathSyntax.ANYWHERE.matcher("", glob))
              .reduce(_ -> false, Predicate::or);
      caller =
          patterns.isEmpty()
              ? caller
              : caller.filtered(
                  key + ": " + patterns, key.equals("glob") ? matches : matches.negate());
    }
    caller = job.has("root") ? caller.in(ProjectPaths.join("", job.string("root"))) : caller;
    tasks.shell(job.string("run").replaceAll("\\{(\\w*files|\\d)}", ""), caller);
    for (Map.Entry<String, Json> child : Lefthook.children(job)) {
      lefthookJob(child.getKey(), child.getValue(), excluded, caller);
    }
  }

  private void lintStaged(Json config, String path) {
    config
        .members()
        .forEach(
            (glob, commands) -> {
              if (Opaque.isKey(glob) || Values.list(commands).stream().anyMatch(Opaque::is)) {
                tasks.shell("hook " + Quoting.word(Opaque.term(commands)), start(path));
              } else {
                Caller caller = start(path).filtered(glob, PathSyntax.ANYWHERE.matcher("", glob));
                Values.strings(commands).forEach(command -> tasks.shell(command, caller));
              }
            });
  }
}

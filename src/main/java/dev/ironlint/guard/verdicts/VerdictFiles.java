package dev.ironlint.guard.verdicts;

import dev.ironlint.guard.config.source.ProjectPaths;
import dev.ironlint.guard.verdicts.runners.Runner;
import dev.ironlint.guard.verdicts.tasks.GitlabJobs;
import dev.ironlint.guard.verdicts.tasks.HookJobs;
import dev.ironlint.guard.verdicts.tasks.Makefile;
import dev.ironlint.guard.verdicts.tasks.PythonTasks;
import dev.ironlint.guard.verdicts.tasks.Tasks;
import dev.ironlint.guard.verdicts.tasks.Workflows;
import dev.ironlint.text.Bytes;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** Tells by its name whether a file may decide a verdict. Every edit passes through here. */
final class VerdictFiles {
  private static final Set<String> SOURCE =
      Set.of(
          "js jsx mjs cjs ts tsx mts cts vue svelte py pyi java kt go rs rb c h cpp cs php css scss html md mdx sql"
              .split(" "));

  private static final List<String> RUNNERS =
      List.of("jest.", "jest-", "vitest.", "vitest-", "playwright.", "mocha.");

  /** Compiled only once a file is not plainly source. */
  private static final class Names {
    static final Pattern UNREAD_CI =
        Pattern.compile(
            "Jenkinsfile|\\.circleci/.*\\.ya?ml|\\.buildkite/.*|\\.gitlab/.*\\.ya?ml|\\.?(travis|azure-pipelines|bitbucket-pipelines|drone|woodpecker|appveyor|cirrus)[\\w.-]*\\.ya?ml|Taskfile\\.ya?ml|tox\\.toml|(.*/)?(karma\\.conf|cypress\\.config|vitest\\.workspace)\\.\\w+");
    static final Pattern MANIFEST =
        Pattern.compile("package\\.json|pyproject\\.toml|.*requirements.*\\.(txt|in)");
  }

  private VerdictFiles() {}

  static boolean isPlainSource(String path) {
    String name = ProjectPaths.last(path);
    return SOURCE.contains(ProjectPaths.extension(name))
        && !name.startsWith(".")
        && !name.contains("conf")
        && !name.equals("noxfile.py")
        && !isPreset(name);
  }

  /** A module that is named after a runner, as `jest.base.js` is. */
  private static boolean isPreset(String name) {
    return RUNNERS.stream().anyMatch(name::startsWith)
        && !name.contains(".test.")
        && !name.contains(".spec.");
  }

  /** Whether a runner's config may take settings from it. */
  static boolean mayBeImported(String path) {
    return !isPlainSource(path) && ProjectPaths.extension(path).matches("[cm]?[jt]s");
  }

  static boolean isConfig(String path) {
    return !isPlainSource(path) && Runner.isConfigName(ProjectPaths.last(path));
  }

  static boolean isTaskFile(String path, Bytes content) {
    if (isPlainSource(path)) {
      return false;
    }
    String name = ProjectPaths.last(path);
    return name.equals("package.json")
        || name.matches("action\\.ya?ml|.*\\.(mk|sh)")
        || Makefile.NAMES.contains(name)
        || Makefile.JUST_NAMES.contains(name)
        || PythonTasks.isTaskFile(name)
        || Workflows.isWorkflow(path)
        || path.equals(GitlabJobs.FILE)
        || HookJobs.isConfig(path)
        || (!name.contains(".") && Tasks.isShellScript(content.latin1()));
  }

  static boolean isUnread(String path) {
    return Names.UNREAD_CI.matcher(path).matches();
  }

  static boolean isManifest(String path) {
    return Names.MANIFEST.matcher(ProjectPaths.last(path)).matches();
  }
}

package dev.ironlint.linter.maven;

import dev.ironlint.change.ChangedFile;
import dev.ironlint.linter.kind.Formatter;
import dev.ironlint.linter.run.LintResult;
import dev.ironlint.linter.run.LinterRun;
import dev.ironlint.linter.run.Output;
import dev.ironlint.linter.spec.Specs;
import dev.ironlint.os.RealPaths;
import dev.ironlint.text.Bytes;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** google-java-format, in the version and style that the pom gives fmt-maven-plugin. */
public final class GoogleJavaFormat extends Formatter {
  private static final List<String> COMPILER_PACKAGES =
      List.of("api", "code", "file", "main", "parser", "tree", "util");

  /** These versions reflow no strings, and know no option against it. */
  private static final Pattern OLD_JAR = Pattern.compile("google-java-format-1\\.[0-7]\\.jar");

  public GoogleJavaFormat() {
    super(Specs.named("google-java-format"));
  }

  /** Java files outside the plugin's directories, such as test data, must stay as they are. */
  @Override
  public LintResult lint(LinterRun run, List<ChangedFile> subjects) {
    MavenPlugin plugin = MavenPlugin.of(run);
    List<String> roots = new ArrayList<>(plugin.items("additionalSourceDirectories"));
    for (String name : List.of("sourceDirectory", "testSourceDirectory")) {
      String own = plugin.setting(name, name);
      roots.add(own.isEmpty() ? plugin.project().textAt("build", name) : own);
    }
    Predicate<ChangedFile> covered =
        file ->
            roots.stream()
                .anyMatch(
                    root -> file.path().startsWith(run.directory().resolve(root).normalize()));
    return super.lint(run, subjects.stream().filter(covered).toList());
  }

  @Override
  protected Output format(LinterRun run, Path file, Bytes content) {
    return MavenPlugin.java(run).feed(arguments(run, tool().commands().stdin()), file, content);
  }

  @Override
  protected Output list(LinterRun run, List<Path> files) {
    return MavenPlugin.java(run)
        .execute(arguments(run, tool().commands().args()), files, Bytes.EMPTY);
  }

  @Override
  public List<String> fixArguments(LinterRun run, List<Path> files) {
    String names =
        files.stream().map(RealPaths::name).map(Pattern::quote).collect(Collectors.joining("|"));
    return Stream.concat(
            tool().fix().stream().map(it -> it.replace("{plugin}", MavenPlugin.of(run).name())),
            Stream.of("-DfilesNamePattern=" + names))
        .toList();
  }

  private static List<String> arguments(LinterRun run, List<String> options) {
    MavenPlugin plugin = MavenPlugin.of(run);
    List<String> all = new ArrayList<>();
    COMPILER_PACKAGES.forEach(
        it -> all.add("--add-exports=jdk.compiler/com.sun.tools.javac." + it + "=ALL-UNNAMED"));
    all.add("com.google.googlejavaformat.java.Main");
    if (plugin.setting("style", "style").equalsIgnoreCase("aosp")) {
      all.add("--aosp");
    }
    if (plugin.setting("skipSortingImports", "skipSortingImports").equals("true")) {
      all.add("--skip-sorting-imports");
    }
    if (!plugin.setting("skipReflowingLongStrings", "skipReflowingLongStrings").equals("false")
        && plugin.classPath().stream().noneMatch(OLD_JAR.asPredicate())) {
      all.add("--skip-reflowing-long-strings");
    }
    all.addAll(options);
    return plugin.arguments(all);
  }

  /** The plugin picks files by their name alone, in whatever package. */
  @Override
  public void repair(LinterRun run, List<Path> files) {
    repairEach(run, files);
  }
}

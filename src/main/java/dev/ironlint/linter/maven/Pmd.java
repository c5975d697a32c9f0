package dev.ironlint.linter.maven;

import dev.ironlint.linter.kind.FileLinter;
import dev.ironlint.linter.run.LintResult;
import dev.ironlint.linter.run.LinterRun;
import dev.ironlint.linter.spec.LinterSpec;
import dev.ironlint.linter.spec.Specs;
import dev.ironlint.text.Bytes;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** PMD 7, in the version and with the rule sets that the pom names. */
public final class Pmd extends FileLinter {
  private static final String DEFAULT_RULES = "rulesets/java/maven-pmd-plugin-default.xml";
  private static final Pattern CORE = Pattern.compile("pmd-core-(\\d.*)\\.jar$");

  @Override
  public LinterSpec tool() {
    return Specs.named("pmd");
  }

  @Override
  protected LintResult files(LinterRun run, List<Path> files) {
    MavenPlugin plugin = MavenPlugin.of(run);
    List<Path> covered =
        plugin.covered(run, files, plugin.setting("includeTests", "").equals("true"));
    if (covered.isEmpty() || plugin.setting("skip", "pmd.skip").equals("true")) {
      return LintResult.CLEAN;
    }
    String version =
        plugin.classPath().stream()
            .flatMap(jar -> CORE.matcher(jar).results())
            .map(match -> match.group(1))
            .findFirst()
            .filter(it -> !it.matches("[0-6]\\..*"))
            .orElseThrow(
                () ->
                    run.failure("IronLint needs PMD 7, which maven-pmd-plugin has had since 3.22"));
    List<String> arguments = new ArrayList<>(tool().commands().args());
    for (String rules :
        plugin.items("rulesets").isEmpty() ? List.of(DEFAULT_RULES) : plugin.items("rulesets")) {
      arguments.add(
          "--rulesets="
              + MavenPlugin.file(run, rules)
                  .map(Path::toString)
                  .orElse(rules.replaceFirst("^/", "")));
    }
    Stream.of(
            plugin.setting("failurePriority", "pmd.failurePriority"),
            plugin.setting("minimumPriority", "minimumPriority"))
        .filter(it -> it.matches("[1-5]"))
        .min(Comparator.naturalOrder())
        .ifPresent(priority -> arguments.add("--minimum-priority=" + priority));
    arguments.add("--");
    MavenPlugin withCommandLine =
        plugin.with(run, "net.sourceforge.pmd", "pmd-cli", version, "pmd-languages-deps");
    return LintResult.of(
        MavenPlugin.java(run)
            .execute(withCommandLine.arguments(arguments), covered, Bytes.EMPTY)
            .findings());
  }
}

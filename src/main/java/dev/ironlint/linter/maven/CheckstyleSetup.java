package dev.ironlint.linter.maven;

import dev.ironlint.linter.run.LinterRun;
import dev.ironlint.os.RealPaths;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;

/**
 * What maven-checkstyle-plugin would give Checkstyle, in the form that its command line takes.
 *
 * @param config the project's config, with the pom's suppressions file as a filter
 * @param properties the values of the config's ${...}
 */
public record CheckstyleSetup(MavenPlugin plugin, Path config, Path properties) {
  private static final String DOCTYPE =
      "<!DOCTYPE module PUBLIC \"-//Puppy Crawl//DTD Check Configuration 1.3//EN\""
          + " \"https://checkstyle.org/dtds/configuration_1_3.dtd\">";

  /** A cache would pass a file by its name and time, whatever content it is given. */
  private static final Pattern CACHE =
      Pattern.compile("<property\\s+name=\"(cacheFile|haltOnException)\"[^>]*/>");

  public static CheckstyleSetup of(LinterRun run) {
    MavenPlugin plugin = MavenPlugin.of(run);
    String location = plugin.setting("configLocation", "checkstyle.config.location");
    String config =
        plugin.settings().stream()
            .flatMap(it -> it.at("checkstyleRules", "module"))
            .findFirst()
            .map(inline -> DOCTYPE + MavenPlugin.xml(inline))
            .orElseGet(() -> plugin.read(run, location.isEmpty() ? "sun_checks.xml" : location));
    StringBuilder properties = new StringBuilder(property("basedir", run.directory()));
    MavenPlugin.file(run, location)
        .ifPresent(file -> properties.append(property("config_loc", RealPaths.parent(file))));
    String header = plugin.setting("headerLocation", "checkstyle.header.file");
    if (config.contains("checkstyle.header.file")) {
      String text = plugin.read(run, header.isEmpty() ? "LICENSE.txt" : header);
      properties.append(property("checkstyle.header.file", plugin.stored(text, ".txt")));
    }
    String added = "<property name=\"haltOnException\" value=\"false\"/>";
    String suppressions =
        plugin.setting("suppressionsLocation", "checkstyle.suppressions.location");
    if (!suppressions.isEmpty()) {
      Path file = plugin.stored(plugin.read(run, suppressions), ".xml");
      String name =
          plugin.setting("suppressionsFileExpression", "checkstyle.suppression.expression");
      properties.append(property(name.isEmpty() ? "checkstyle.suppressions.file" : name, file));
      added +=
          "<module name=\"SuppressionFilter\"><property name=\"file\" value=\""
              + MavenPlugin.escaped(file.toString())
              + "\"/></module>";
    }
    String more = plugin.setting("propertiesLocation", "checkstyle.properties.location");
    properties.append(more.isEmpty() ? "" : plugin.read(run, more) + "\n");
    properties.append(plugin.setting("propertyExpansion", "").replace("\\", "\\\\"));
    String plain = CACHE.matcher(config).replaceAll("");
    int end = Math.max(0, plain.lastIndexOf("</module>"));
    return new CheckstyleSetup(
        plugin,
        plugin.stored(plain.substring(0, end) + added + plain.substring(end), ".xml"),
        plugin.stored(properties.toString(), ".properties"));
  }

  /** Those of the files that the plugin would check. */
  public List<Path> covered(LinterRun run, List<Path> files) {
    return plugin.setting("skip", "checkstyle.skip").equals("true")
        ? List.of()
        : plugin.covered(
            run, files, plugin.setting("includeTestSourceDirectory", "").equals("true"));
  }

  /** Whether the build fails on a finding that Checkstyle itself only warns of. */
  public boolean warningsFail() {
    return plugin
        .setting("violationSeverity", "checkstyle.violationSeverity")
        .matches("warning|info");
  }

  private static String property(String name, Path value) {
    return name + "=" + value.toString().replace("\\", "\\\\") + "\n";
  }
}

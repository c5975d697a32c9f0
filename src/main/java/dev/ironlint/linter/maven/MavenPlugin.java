package dev.ironlint.linter.maven;

import dev.ironlint.git.ProjectCopy;
import dev.ironlint.glob.Glob;
import dev.ironlint.json.JsonSyntaxException;
import dev.ironlint.json.XmlElement;
import dev.ironlint.linter.run.LinterFailure;
import dev.ironlint.linter.run.LinterRun;
import dev.ironlint.linter.run.Output;
import dev.ironlint.linter.warm.LastingCache;
import dev.ironlint.os.Disk;
import dev.ironlint.os.Environment;
import dev.ironlint.os.RealPaths;
import dev.ironlint.os.Scratch;
import dev.ironlint.text.Bytes;
import dev.ironlint.text.Problem;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/**
 * The plugin that brings a Java tool, as one module of a project sets it up. Maven is asked once
 * for each state of the poms, and its answers are kept in the user's cache.
 *
 * @param name its group and artifact, as a command line gives them
 * @param project the module's effective pom
 * @param settings the plugin's configurations, of which the first that has a setting decides
 * @param classPath the plugin with its dependencies, and with those that the pom gives it
 * @param cache holds these answers, and whatever else follows from them
 */
public record MavenPlugin(
    String name,
    XmlElement project,
    List<XmlElement> settings,
    List<String> classPath,
    Path cache) {
  private static final String HELP =
      "org.apache.maven.plugins:maven-help-plugin:3.5.1:effective-pom";
  private static final String CLASS_PATH =
      "org.apache.maven.plugins:maven-dependency-plugin:3.8.1:build-classpath";

  /** Stands for the project's top in the cache, which a copy of the project shares. */
  private static final String TOP = "${ironlint.top}";

  /** For a run whose binary is Maven and whose directory is the module's. */
  public static MavenPlugin of(LinterRun run) {
    List<String> coordinates = List.of(run.tool().commands().plugin().split(":"));
    Path cache = cacheOf(run);
    String pom =
        answer(
                cache.resolve("effective-pom.xml"),
                run,
                file -> List.of("-N", HELP, "-Doutput=" + file))
            .replace(TOP, escaped(run.top().toString()));
    XmlElement project = parse(run, pom);
    List<XmlElement> declared =
        Stream.of(
                project.at("build", "plugins", "plugin"),
                project.at("build", "pluginManagement", "plugins", "plugin"))
            .flatMap(plugins -> plugins)
            .filter(plugin -> plugin.textAt("artifactId").equals(coordinates.get(1)))
            .toList();
    List<XmlElement> settings =
        declared.stream()
            .flatMap(
                it ->
                    Stream.concat(
                        it.at("executions", "execution", "configuration"), it.at("configuration")))
            .toList();
    // A plugin may have changed its group between versions.
    String group = first(declared, "groupId").orElse(coordinates.get(0));
    String version = first(declared, "version").orElse(coordinates.get(2));
    String dependencies =
        declared.stream()
                .limit(1)
                .flatMap(it -> it.at("dependencies", "dependency"))
                .map(MavenPlugin::xml)
                .collect(Collectors.joining())
            + dependency(group, coordinates.get(1), version, "");
    return new MavenPlugin(
        group + ":" + coordinates.get(1),
        project,
        settings,
        resolve(run, cache, dependencies),
        cache);
  }

  private static Optional<String> first(List<XmlElement> declared, String name) {
    return declared.stream().map(it -> it.textAt(name)).filter(it -> !it.isEmpty()).findFirst();
  }

  /** A setting of the plugin, or else the property that stands for it, or else "". */
  public String setting(String name, String property) {
    return Stream.concat(
            settings.stream().map(it -> it.textAt(name)),
            Stream.of(project.textAt("properties", property)))
        .filter(value -> !value.isEmpty())
        .findFirst()
        .orElse("");
  }

  /** The items of a setting that is a list, or a text with commas. */
  public List<String> items(String name) {
    return settings.stream()
        .flatMap(it -> it.at(name))
        .limit(1)
        .flatMap(
            list ->
                list.children().isEmpty()
                    ? Stream.of(list.text().split(","))
                    : list.children().stream().map(XmlElement::text))
        .map(String::strip)
        .filter(item -> !item.isEmpty())
        .toList();
  }

  /** The files that the plugin looks at: those in its source directories, less its excludes. */
  public List<Path> covered(LinterRun run, List<Path> files, boolean tests) {
    List<String> roots = new ArrayList<>(items("sourceDirectories"));
    if (roots.isEmpty()) {
      roots.add(project.textAt("build", "sourceDirectory"));
    }
    if (tests) {
      roots.add(project.textAt("build", "testSourceDirectory"));
    }
    List<Glob> includes = globs("includes");
    List<Glob> excludes = globs("excludes");
    Predicate<String> wanted =
        name ->
            (includes.isEmpty() || includes.stream().anyMatch(glob -> glob.matches(name)))
                && excludes.stream().noneMatch(glob -> glob.matches(name));
    return files.stream()
        .filter(
            file ->
                roots.stream()
                    .map(root -> run.directory().resolve(root).normalize())
                    .anyMatch(
                        root ->
                            file.startsWith(root) && wanted.test(RealPaths.relative(root, file))))
        .toList();
  }

  private List<Glob> globs(String name) {
    return items(name).stream()
        .map(pattern -> pattern.replace("\\/", "/"))
        .map(pattern -> Glob.compile(pattern.endsWith("/") ? pattern + "**" : pattern))
        .toList();
  }

  /** The file that a setting names, from the module or from one around it. */
  public static Optional<Path> file(LinterRun run, String location) {
    return run.upwards().stream()
        .map(directory -> directory.resolve(location.replaceFirst("^file:(//)?", "")).normalize())
        .filter(Files::isRegularFile)
        .findFirst();
  }

  /** The text that a setting names: a file, or a resource of the plugin or its dependencies. */
  public String read(LinterRun run, String location) {
    Optional<Bytes> own = file(run, location).flatMap(Disk::read);
    if (own.isPresent()) {
      return own.get().textWithoutBom();
    }
    for (String jar : classPath) {
      try (ZipFile zip = new ZipFile(jar)) {
        ZipEntry entry = zip.getEntry(location.replaceFirst("^/", ""));
        if (entry != null) {
          return Bytes.wrap(zip.getInputStream(entry).readAllBytes()).textWithoutBom();
        }
      } catch (IOException e) {
        throw Problem.cannot("read", Path.of(jar), e);
      }
    }
    throw run.failure(
        location + " is neither a file of the project nor in the plugin's dependencies");
  }

  /** A file in the cache that holds a text. */
  public Path stored(String text, String extension) {
    Path file = cache.resolve(Bytes.of(text).sha256() + extension);
    if (!Files.exists(file)) {
      Disk.replace(file, Bytes.of(text));
    }
    return file;
  }

  /** The same plugin with one more artifact, less the dependency of it that is named. */
  public MavenPlugin with(
      LinterRun run, String group, String artifact, String version, String excluded) {
    List<String> all = new ArrayList<>(classPath);
    all.addAll(resolve(run, cache, dependency(group, artifact, version, excluded)));
    return new MavenPlugin(name, project, settings, all.stream().distinct().toList(), cache);
  }

  /** The same run with the project's Java in place of Maven. */
  public static LinterRun java(LinterRun run) {
    Environment environment = run.job().invocation().environment();
    return run.using(
        environment
            .get("JAVA_HOME")
            .map(home -> Path.of(home, "bin", "java"))
            .or(() -> environment.which("java", run.directory()))
            .orElseThrow(
                () ->
                    new LinterFailure(
                        LinterFailure.NOT_FOUND, "java is not on PATH. Install a JDK.")));
  }

  /** The arguments of `java` for a main class, which come after the options of a short run. */
  public List<String> arguments(List<String> mainAndMore) {
    List<String> all = new ArrayList<>(List.of("-XX:TieredStopAtLevel=1"));
    all.addAll(options());
    all.addAll(mainAndMore);
    return all;
  }

  /** The options of `java` for a run of any length. */
  List<String> options() {
    String path = String.join(File.pathSeparator, classPath).replace("\\", "\\\\");
    return List.of(
        "-XX:+UseSerialGC", "-Dfile.encoding=UTF-8", "@" + stored("-cp \"" + path + "\"", ".args"));
  }

  public static String xml(XmlElement element) {
    StringBuilder text = new StringBuilder("<" + element.name());
    element
        .attributes()
        .forEach((name, value) -> text.append(" " + name + "=\"" + escaped(value) + "\""));
    text.append('>').append(escaped(element.text()));
    element.children().forEach(child -> text.append(xml(child)));
    return text + "</" + element.name() + ">";
  }

  public static String escaped(String text) {
    return text.replace("&", "&amp;").replace("<", "&lt;").replace("\"", "&quot;");
  }

  private static Path cacheOf(LinterRun run) {
    StringBuilder poms = new StringBuilder(ProjectCopy.behind(run.directory()).toString());
    for (Path directory : run.upwards()) {
      Stream.of("pom.xml", ".mvn/maven.config", "parent/pom.xml")
          .map(directory::resolve)
          .filter(file -> file.toFile().isFile())
          .forEach(file -> poms.append(Disk.read(file).orElse(Bytes.EMPTY).sha256()));
    }
    return LastingCache.named(run.job().invocation(), "maven", poms.toString());
  }

  private static String dependency(String group, String artifact, String version, String excluded) {
    return "<dependency><groupId>%s</groupId><artifactId>%s</artifactId><version>%s</version>%s</dependency>"
        .formatted(
            group,
            artifact,
            escaped(version),
            excluded.isEmpty()
                ? ""
                : "<exclusions><exclusion><groupId>*</groupId><artifactId>"
                    + excluded
                    + "</artifactId></exclusion></exclusions>");
  }

  private static List<String> resolve(LinterRun run, Path cache, String dependencies) {
    Path pom = cache.resolve(Bytes.of(dependencies).sha256().substring(0, 16) + ".xml");
    Path answer = pom.resolveSibling(RealPaths.name(pom) + ".classpath");
    Function<Path, List<String>> question =
        file -> {
          Disk.replace(
              pom,
              Bytes.of(
                  "<project><modelVersion>4.0.0</modelVersion><groupId>dev.ironlint</groupId>"
                      + "<artifactId>tool</artifactId><version>1</version><dependencies>"
                      + dependencies
                      + "</dependencies></project>"));
          return List.of("-f", pom.toString(), CLASS_PATH, "-Dmdep.outputFile=" + file);
        };
    Supplier<List<String>> jars =
        () ->
            Stream.of(answer(answer, run, question).strip().split(File.pathSeparator))
                .filter(it -> it.endsWith(".jar"))
                .toList();
    List<String> known = jars.get();
    // Someone may have emptied Maven's repository since.
    return known.stream().allMatch(jar -> new File(jar).exists()) || !answer.toFile().delete()
        ? known
        : jars.get();
  }

  /** What Maven writes to a file when it gets the arguments for that file. */
  private static String answer(Path kept, LinterRun run, Function<Path, List<String>> arguments) {
    Optional<Bytes> known = kept.toFile().exists() ? Disk.read(kept) : Optional.empty();
    if (known.isPresent()) {
      return known.get().text();
    }
    try (Scratch scratch = run.job().invocation().scratchDirectory()) {
      Path file = scratch.path().resolve("answer");
      List<String> all = new ArrayList<>(List.of("-q", "-B"));
      all.addAll(arguments.apply(file));
      Output output = run.execute(all, List.of(), Bytes.EMPTY);
      String text =
          Disk.read(file).filter(_ -> output.status() == 0).orElseThrow(output::failure).text();
      String shared =
          RealPaths.name(kept).endsWith(".xml")
              ? text.replace(escaped(run.top().toString()), TOP)
              : text;
      Disk.replace(kept, Bytes.of(shared));
      return shared;
    }
  }

  private static XmlElement parse(LinterRun run, String pom) {
    try {
      XmlElement top = XmlElement.parse(pom);
      return top.at("project").findFirst().filter(_ -> top.name().equals("projects")).orElse(top);
    } catch (JsonSyntaxException e) {
      throw run.failure("the effective pom does not parse: " + e.getMessage());
    }
  }
}

package dev.ironlint.linter.kind;

import dev.ironlint.change.ChangedFile;
import dev.ironlint.change.Content;
import dev.ironlint.git.ProjectFiles;
import dev.ironlint.json.JsonReader;
import dev.ironlint.json.JsonWriter;
import dev.ironlint.linter.run.LintJob;
import dev.ironlint.linter.run.Linter;
import dev.ironlint.linter.run.LinterRun;
import dev.ironlint.linter.run.Locator;
import dev.ironlint.linter.spec.LinterSpec;
import dev.ironlint.linter.warm.LastingCache;
import dev.ironlint.os.Disk;
import dev.ironlint.os.RealPaths;
import dev.ironlint.os.Scratch;
import dev.ironlint.text.Bytes;
import dev.ironlint.text.Problem;
import dev.ironlint.verdict.Finding;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Keeps a changed dependency from excusing what it breaks. A project's baseline is checked with the
 * packages that are installed now, so it has those findings too, and they would pass for old.
 */
final class ChangedPackages {
  private static final Pattern NAME = Pattern.compile("[a-z][\\w-]*(?:\\.[a-z][\\w-]*)*");
  private static final Pattern IMPORTED =
      Pattern.compile(
          "(?m)(?:\\b(?:from|import|require)\\s*\\(?\\s*['\"](?:node:|@[\\w.-]+/)?|^\\s*(?:from|import) +(?!.*['\"{]))(\\w[\\w-]*)");

  private static final Pattern PACKAGE_SECTION =
      Pattern.compile("(?i).*dependencies|overrides|resolutions|pnpm|workspaces|catalogs?");

  private ChangedPackages() {}

  /** A changed manifest stands for every project below it, each of which may use its packages. */
  static List<ChangedFile> subjects(LintJob job, Linter linter, Predicate<Path> isSource) {
    Map<Path, ChangedFile> subjects = new LinkedHashMap<>();
    Locator locator = new Locator(job, linter.tool());
    for (ChangedFile subject : job.subjects()) {
      Path directory = RealPaths.parent(subject.path());
      if (!isManifest(linter.tool(), subject.path())) {
        subjects.put(subject.path(), subject);
      } else if (subject.hasBaseline() && Files.isDirectory(directory)) {
        Set<Locator.Place> seen = new HashSet<>();
        for (String name : ProjectFiles.below(directory, job.invocation())) {
          Path file = directory.resolve(name);
          if (isSource.test(file)
              && linter.isReady(locator, file)
              && seen.add(locator.place(RealPaths.parent(file)))) {
            subjects.putIfAbsent(file, ChangedFile.whole(file));
          }
        }
      }
    }
    return List.copyOf(subjects.values());
  }

  private static boolean isManifest(LinterSpec spec, Path file) {
    return spec.manifests().contains(RealPaths.name(file));
  }

  /** Notes what a project finds with the packages that it has now. The note holds only hashes. */
  static void note(LinterRun run, List<Finding> findings) {
    Bytes hashes =
        Bytes.of(
            findings.stream()
                .map(finding -> hash(run, finding))
                .sorted()
                .collect(Collectors.joining("\n")));
    try {
      place(run, Map.of())
          .filter(note -> !Disk.read(note).equals(Optional.of(hashes)))
          .ifPresent(note -> Disk.replace(note, hashes));
    } catch (Problem unwritable) {
      // Without a note, a later change of packages is judged by the imports.
    }
  }

  /**
   * Those findings of the baseline that the old packages had as well. If no run with them was
   * noted, a finding counts as new in a file that imports a package whose entry changed.
   */
  static List<Finding> surelyOld(LinterRun run, List<Finding> old) {
    Map<Path, Content> before = new HashMap<>();
    Set<String> names = new HashSet<>();
    for (ChangedFile subject : run.job().subjects()) {
      if (isManifest(run.tool(), subject.path()) && subject.baseline().exists()) {
        before.put(subject.path(), subject.baseline());
        names.addAll(changedNames(subject));
      }
    }
    if (names.isEmpty()) {
      return old;
    }
    Optional<Set<String>> noted =
        place(run, before)
            .flatMap(Disk::read)
            .map(it -> it.text().lines().collect(Collectors.toSet()));
    Map<Path, Boolean> exposed = new HashMap<>();
    return old.stream()
        .filter(
            finding ->
                noted
                    .map(hashes -> hashes.contains(hash(run, finding)))
                    .orElseGet(
                        () ->
                            !exposed.computeIfAbsent(
                                finding.file(), file -> importsAny(file, names))))
        .toList();
  }

  /** Where the findings under some manifests are noted; nowhere for a copy of the project. */
  private static Optional<Path> place(LinterRun run, Map<Path, Content> instead) {
    if (run.tool().manifests().isEmpty() || Scratch.isScratch(run.top().toString())) {
      return Optional.empty();
    }
    String manifests =
        run.upwards().stream()
            .flatMap(directory -> run.tool().manifests().stream().map(directory::resolve))
            .map(file -> instead.getOrDefault(file, Content.onDisk(file)).bytes().sha256())
            .collect(Collectors.joining());
    try {
      return Optional.of(LastingCache.forTool(run, manifests).resolve("findings"));
    } catch (Problem noCache) {
      return Optional.empty();
    }
  }

  private static Set<String> changedNames(ChangedFile manifest) {
    Set<String> old = entries(manifest.path(), manifest.baseline().bytes());
    Set<String> now = entries(manifest.path(), manifest.current().bytes());
    return Stream.concat(old.stream(), now.stream())
        .filter(line -> old.contains(line) != now.contains(line))
        .flatMap(line -> NAME.matcher(line.toLowerCase(Locale.ROOT)).results())
        .map(name -> name.group().replace('_', '-').replaceFirst("^types-", ""))
        .collect(Collectors.toSet());
  }

  /** A script may name a package too, and an entry gains a comma when another follows it. */
  private static Set<String> entries(Path manifest, Bytes content) {
    Stream<String> entries =
        manifest.endsWith("package.json")
            ? JsonReader.settingsOrEmpty(Optional.of(content)).members().entrySet().stream()
                .filter(section -> PACKAGE_SECTION.matcher(section.getKey()).matches())
                .flatMap(section -> section.getValue().members().entrySet().stream())
                .map(entry -> entry.getKey() + " " + JsonWriter.compact(entry.getValue()))
            : content.text().lines().map(line -> line.strip().replaceFirst(",$", ""));
    return entries.collect(Collectors.toSet());
  }

  private static boolean importsAny(Path file, Set<String> names) {
    return IMPORTED
        .matcher(Disk.read(file).orElse(Bytes.EMPTY).text())
        .results()
        .anyMatch(it -> names.contains(it.group(1).toLowerCase(Locale.ROOT).replace('_', '-')));
  }

  /** A failing test's message may differ from run to run. */
  private static String hash(LinterRun run, Finding finding) {
    boolean isTest = run.tool().kind() == LinterSpec.Kind.TESTS;
    return Bytes.of(
            finding.file() + "\0" + finding.rule() + "\0" + (isTest ? "" : finding.message()))
        .sha256();
  }
}

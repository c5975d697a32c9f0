package dev.ironlint.linter.tools;

import dev.ironlint.change.ChangedFile;
import dev.ironlint.git.ProjectCopy;
import dev.ironlint.git.ProjectFiles;
import dev.ironlint.json.Json;
import dev.ironlint.json.JsonWriter;
import dev.ironlint.linter.run.Jsonc;
import dev.ironlint.linter.run.LintJob;
import dev.ironlint.linter.run.Locator;
import dev.ironlint.os.Disk;
import dev.ironlint.os.Invocation;
import dev.ironlint.os.RealPaths;
import dev.ironlint.text.Bytes;
import dev.ironlint.verdict.Finding;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The packages of an npm, pnpm, Yarn or Bun workspace; none in any other project. */
record Workspace(Path top, List<Member> members) {
  static final String MANIFEST = "package.json";
  private static final Pattern BUILT =
      Pattern.compile("\"(?:\\./)?(dist|build|lib|out)/[^\"]*\\.(?:[cm]?js|d\\.[cm]?ts)\"");
  private static final Pattern SOURCE = Pattern.compile("(?<!\\.d)\\.[cm]?tsx?\"");

  record Member(Path directory, Json manifest) {
    String name() {
      return manifest.string("name");
    }

    boolean dependsOn(Member other) {
      return Stream.of("dependencies", "devDependencies", "peerDependencies")
          .anyMatch(kind -> manifest.get(kind).has(other.name()));
    }

    /**
     * The directory of build output through which others import it, unless they get its sources.
     */
    Optional<Path> output() {
      String entries =
          Stream.of("types", "typings", "main", "exports")
              .map(key -> JsonWriter.compact(manifest.get(key)))
              .collect(Collectors.joining());
      Matcher built = BUILT.matcher(entries);
      return built.find() && !SOURCE.matcher(entries).find()
          ? Optional.of(directory.resolve(built.group(1)))
          : Optional.empty();
    }

    /** Whether its build is newer than those of the files that are its own. */
    boolean isBuiltAfter(List<ChangedFile> files) {
      long built = output().map(it -> newest(it)).orElse(0L);
      return files.stream()
          .map(ChangedFile::path)
          .allMatch(it -> !it.startsWith(directory) || newest(it) < built);
    }
  }

  static Workspace around(Path directory, Path top, Invocation invocation) {
    for (Path root : Locator.upwards(directory, top)) {
      if (Files.exists(root.resolve("pnpm-workspace.yaml"))
          || Jsonc.read(root.resolve(MANIFEST)).has("workspaces")) {
        return new Workspace(
            top,
            ProjectFiles.below(root, invocation).stream()
                .filter(name -> name.endsWith(MANIFEST) && !name.contains("node_modules/"))
                .map(root::resolve)
                .map(file -> new Member(RealPaths.parent(file), Jsonc.read(file)))
                .toList());
      }
    }
    return new Workspace(top, List.of());
  }

  /**
   * The directories of the other packages that see a job's changes, directly or not.
   *
   * @param seesChange whether a package, given by its directory, sees the change all the same where
   *     it imports a build that was not among the changes
   */
  static List<Path> dependents(LintJob job, Path top, BiPredicate<Path, Member> seesChange) {
    List<Path> changed =
        job.subjects().stream().filter(ChangedFile::hasBaseline).map(ChangedFile::path).toList();
    return changed.isEmpty()
        ? List.of()
        : around(RealPaths.parent(changed.getFirst()), top, job.invocation())
            .dependents(changed, seesChange);
  }

  private List<Path> dependents(List<Path> changed, BiPredicate<Path, Member> seesChange) {
    List<Member> reached =
        changed.stream()
            .flatMap(it -> owner(it).stream())
            .distinct()
            .collect(Collectors.toCollection(ArrayList::new));
    int own = reached.size();
    for (int i = 0; i < reached.size(); i++) {
      Member used = reached.get(i);
      boolean builtOnly =
          used.output()
              .filter(out -> changed.stream().noneMatch(it -> it.startsWith(out)))
              .isPresent();
      for (Member user : members) {
        if (user.dependsOn(used)
            && !reached.contains(user)
            && isLinked(used, user)
            && (!builtOnly || seesChange.test(user.directory(), used))) {
          reached.add(user);
        }
      }
    }
    return reached.stream().skip(own).map(Member::directory).toList();
  }

  /** Says once for each package that a finding may come from its missing or outdated build. */
  List<Finding> hintAtStaleBuilds(List<Finding> findings) {
    List<Finding> hinted = new ArrayList<>(findings);
    Map<Path, String> texts = new HashMap<>();
    for (Member used :
        members.stream().filter(it -> !it.name().isEmpty() && it.output().isPresent()).toList()) {
      Pattern imported = Pattern.compile("['\"]" + Pattern.quote(used.name()) + "['\"/]");
      IntStream.range(0, findings.size())
          .filter(i -> !owner(findings.get(i).file()).equals(Optional.of(used)))
          .filter(
              i ->
                  imported
                      .matcher(
                          texts.computeIfAbsent(
                              findings.get(i).file(),
                              file -> Disk.read(file).orElse(Bytes.EMPTY).text()))
                      .find())
          .boxed()
          .min(Comparator.comparing(i -> findings.get(i).file()))
          .stream()
          .filter(
              _ -> newest(used.directory().resolve("src")) > newest(used.output().orElseThrow()))
          .forEach(i -> hinted.set(i, withHint(hinted.get(i), used)));
    }
    return hinted;
  }

  private Finding withHint(Finding finding, Member used) {
    String hint =
        " (This may come from %s, which is missing or older than its sources. Build %s first.)"
            .formatted(RealPaths.relative(top, used.output().orElseThrow()), used.name());
    return finding.withMessage(finding.message() + hint);
  }

  /** In a copy of the project every source is new, so the times are the working tree's. */
  private static long newest(Path entry) {
    return newest(ProjectCopy.behind(entry).toFile());
  }

  private static long newest(File entry) {
    File[] below = Files.isSymbolicLink(entry.toPath()) ? null : entry.listFiles();
    return below == null
        ? entry.lastModified()
        : Stream.of(below).mapToLong(Workspace::newest).max().orElse(0);
  }

  /** A package that is not installed cannot be checked, and one from a registry is no sibling. */
  private boolean isLinked(Member used, Member user) {
    return Locator.upwards(user.directory(), top).stream()
        .map(directory -> directory.resolve("node_modules").resolve(used.name()))
        .filter(Files::exists)
        .findFirst()
        .filter(link -> !RealPaths.of(link).toString().contains("node_modules"))
        .isPresent();
  }

  private Optional<Member> owner(Path file) {
    return members.stream()
        .filter(it -> file.startsWith(it.directory()))
        .max(Comparator.comparingInt(it -> it.directory().getNameCount()));
  }
}

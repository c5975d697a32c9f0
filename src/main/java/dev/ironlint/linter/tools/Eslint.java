package dev.ironlint.linter.tools;

import dev.ironlint.change.ChangedFile;
import dev.ironlint.change.Content;
import dev.ironlint.json.Json;
import dev.ironlint.linter.kind.FileLinter;
import dev.ironlint.linter.mirror.Mirror;
import dev.ironlint.linter.run.LintResult;
import dev.ironlint.linter.run.LinterFailure;
import dev.ironlint.linter.run.LinterRun;
import dev.ironlint.linter.run.Locator;
import dev.ironlint.linter.run.Output;
import dev.ironlint.linter.spec.LinterSpec;
import dev.ironlint.linter.spec.Specs;
import dev.ironlint.linter.warm.Overlays;
import dev.ironlint.linter.warm.Question;
import dev.ironlint.linter.warm.Workers;
import dev.ironlint.os.Disk;
import dev.ironlint.os.RealPaths;
import dev.ironlint.text.Bytes;
import dev.ironlint.verdict.Finding;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** ESLint, with a flat or a legacy config. */
public final class Eslint extends FileLinter {
  private static final int ERROR = 2;

  /** For more files than this, the command line's start hardly counts. */
  private static final int MAX_WARM_FILES = 300;

  private static final int MAX_IMPORTERS = 100;
  private static final Pattern TYPED_RULE = Pattern.compile("typescript|^ts/");

  private static final String UNTYPED = "untyped";
  private static final List<String> MARKS = List.of("@deprecated", "@internal");

  private final Workers workers;

  public Eslint(Workers workers) {
    this.workers = workers;
  }

  @Override
  public LinterSpec tool() {
    return Specs.named("eslint");
  }

  @Override
  public Path projectOf(Path config, Path top) {
    return LegacyEslint.project(config, top, tool());
  }

  /** ESLint reads its suppressions only where it starts, which may be above a nested config. */
  @Override
  public LintResult lint(LinterRun given, List<ChangedFile> changed) {
    boolean legacy = LegacyEslint.isConfig(given.config().orElseThrow());
    Path start =
        given.upwards().stream()
            .filter(EslintSuppressions::liesIn)
            .findFirst()
            .orElseGet(() -> legacy ? LegacyEslint.start(given) : given.directory());
    LinterRun run = (legacy ? given.setting("ESLINT_USE_FLAT_CONFIG", "false") : given).in(start);
    // Only in a mirror does a worktree's config find the main checkout's plugins.
    List<ChangedFile> subjects =
        run.borrowsPackages() ? changed.stream().map(ChangedFile::offDisk).toList() : changed;
    LintResult result = EslintSuppressions.apply(start, subjects, super.lint(run, subjects));
    if (legacy) {
      result = LegacyEslint.withoutForeignFiles(result, file -> printedConfig(run, file));
    }
    return run.job().event().takesSet()
        ? LintResult.merged(List.of(result, inImporters(run, subjects)))
        : result;
  }

  /** A function that becomes async leaves a floating promise in a caller that nobody touched. */
  private LintResult inImporters(LinterRun run, List<ChangedFile> subjects) {
    boolean mayBeTyped =
        run.upwards().stream()
            .flatMap(
                directory ->
                    Stream.of("typescript", "typescript-eslint", "@typescript-eslint")
                        .map(directory.resolve("node_modules")::resolve))
            .anyMatch(Files::exists);
    Map<ChangedFile, DeclarationChange> retyped =
        declarationChanges(
            run,
            subjects.stream()
                .filter(
                    it ->
                        mayBeTyped
                            && ImportSearch.isTyped(it.path())
                            && it.baseline().exists()
                            && it.current().exists())
                .toList());
    retyped.values().removeIf(DeclarationChange::isEmpty);
    if (retyped.isEmpty()) {
      return LintResult.CLEAN;
    }
    Locator locator = new Locator(run.job(), tool());
    Set<Path> changed =
        run.job().subjects().stream().map(ChangedFile::path).collect(Collectors.toSet());
    List<Path> importers =
        ImportSearch.of(
                List.copyOf(retyped.keySet()),
                run,
                text -> retyped.values().stream().anyMatch(it -> it.reaches(text)))
            .stream()
            .filter(file -> !changed.contains(file))
            .filter(
                file ->
                    locator
                        .place(RealPaths.parent(file))
                        .config()
                        .map(it -> projectOf(it, run.top()))
                        .equals(run.config()))
            .toList();
    List<ChangedFile> linted =
        importers.stream()
            .limit(MAX_IMPORTERS)
            .map(ChangedFile::whole)
            .map(it -> it.measuredAgainst(it.current()))
            .toList();
    Map<Path, List<Finding>> found =
        current(run, linted)
            .keeping(it -> it.fails() && TYPED_RULE.matcher(it.rule()).find())
            .byFile();
    LintResult added =
        LintResult.of(
            againstBaselines(
                run, linted.stream().filter(it -> found.containsKey(it.path())).toList(), found));
    return importers.size() <= MAX_IMPORTERS
        ? added
        : added.remarking(
            "eslint checked %d of the %d files that import the change."
                .formatted(MAX_IMPORTERS, importers.size()));
  }

  /** A worker can tell which declarations are as they were, or that no rule uses types. */
  private Map<ChangedFile, DeclarationChange> declarationChanges(
      LinterRun run, List<ChangedFile> files) {
    Map<ChangedFile, DeclarationChange> changes = new LinkedHashMap<>();
    files.forEach(file -> changes.put(file, DeclarationChange.UNKNOWN));
    if (files.isEmpty() || !workers.serve(run)) {
      return changes;
    }
    try {
      // One changed file's types may be inferred from another's, so all go back together.
      List<String> before = declarations(run, files, ChangedFile::baseline);
      List<String> after = declarations(run, files, ChangedFile::current);
      for (int i = 0; i < files.size(); i++) {
        changes.put(files.get(i), DeclarationChange.between(before.get(i), after.get(i)));
      }
    } catch (LinterFailure noAnswer) {
      // Every importer is linted.
    }
    return changes;
  }

  /** Those of each file, with all of them in one version. Empty where a mark was left out. */
  private List<String> declarations(
      LinterRun run, List<ChangedFile> files, Function<ChangedFile, Content> version) {
    Map<Path, Bytes> contents = new HashMap<>();
    List<Question> questions = new ArrayList<>();
    for (ChangedFile file : files) {
      Bytes content = version.apply(file).bytes();
      contents.put(file.path(), content);
      questions.add(new Question(List.of("--declarations"), file.path().toString(), content));
    }
    List<Output> answers = workers.ask(run, questions, Overlays.of(contents));
    List<String> declarations = new ArrayList<>();
    for (int i = 0; i < answers.size(); i++) {
      String emitted = answers.get(i).stdout();
      String source = questions.get(i).content().text();
      // A project may have comments or internal declarations left out.
      boolean whole =
          emitted.equals(UNTYPED)
              || MARKS.stream().allMatch(mark -> emitted.contains(mark) || !source.contains(mark));
      declarations.add(whole ? emitted : "");
    }
    return declarations;
  }

  private Output printedConfig(LinterRun run, Path file) {
    List<String> option = List.of("--print-config");
    try {
      return workers
          .ask(run, List.of(new Question(option, file.toString(), Bytes.EMPTY)), Overlays.NONE)
          .getFirst();
    } catch (LinterFailure noAnswer) {
      return run.execute(option, List.of(file), Bytes.EMPTY);
    }
  }

  @Override
  protected LintResult files(LinterRun run, List<Path> files) {
    if (!workers.serve(run) || files.size() > MAX_WARM_FILES) {
      return commandLine(run, files);
    }
    Map<Path, Bytes> contents = new LinkedHashMap<>();
    files.forEach(file -> contents.put(file, Disk.read(file).orElse(Bytes.EMPTY)));
    return workers.orElse(
        run, () -> warm(run, contents, contents), cold -> commandLine(cold, files));
  }

  @Override
  protected LintResult contents(LinterRun run, Map<Path, Bytes> contents) {
    return among(run, contents, contents);
  }

  /** Typed rules must see the other changed files as they were, too. */
  @Override
  protected LintResult asBefore(LinterRun run, Map<Path, Bytes> baselines) {
    Map<Path, Bytes> overlays = new HashMap<>();
    for (ChangedFile other : run.job().subjects()) {
      if (other.path().startsWith(run.top()) && other.baseline().exists()) {
        overlays.put(
            Objects.requireNonNullElse(other.movedFrom(), other.path()), other.baseline().bytes());
      }
    }
    overlays.putAll(baselines);
    return among(run, baselines, overlays);
  }

  /** All findings of some contents, in a project that has these and maybe more as overlays. */
  private LintResult among(LinterRun run, Map<Path, Bytes> contents, Map<Path, Bytes> overlays) {
    return workers.orElse(
        run,
        () -> warm(run, contents, overlays),
        cold -> {
          // On standard input, rules that resolve imports see the real tree. But typed rules reject
          // a file that does not exist.
          Map.Entry<Path, Bytes> first = contents.entrySet().iterator().next();
          return overlays.size() == 1 && Files.exists(first.getKey()) && !cold.borrowsPackages()
              ? read(cold.feed(tool().commands().stdin(), first.getKey(), first.getValue()))
              : Mirror.linked(
                  cold, overlays, mirror -> onDisk(mirror, List.copyOf(contents.keySet())));
        });
  }

  private LintResult warm(LinterRun run, Map<Path, Bytes> contents, Map<Path, Bytes> overlays) {
    List<Question> questions =
        contents.entrySet().stream().map(it -> Question.about(it.getKey(), it.getValue())).toList();
    return LintResult.merged(
        workers.ask(run, questions, Overlays.of(overlays)).stream().map(Eslint::read).toList());
  }

  private LintResult commandLine(LinterRun run, List<Path> files) {
    List<String> options = tool().commands().args();
    return read(
        EslintSuppressions.ignoring(
            run,
            more ->
                run.execute(
                    Stream.concat(options.stream(), more.stream()).toList(), files, Bytes.EMPTY)));
  }

  private static LintResult read(Output output) {
    List<Finding> findings = new ArrayList<>();
    for (Json result : output.json("[").items()) {
      for (Json message : result.get("messages").items()) {
        findings.add(
            new Finding(
                output.file(result.string("filePath")),
                Output.number(message, "line"),
                Output.number(message, "column"),
                message.get("fatal").isTrue() ? SYNTAX : message.string("ruleId"),
                message.string("message"),
                Output.number(message, "severity") == ERROR));
      }
    }
    // With no place and no rule, a warning says that the file is ignored, and an error that the
    // parser is set up wrongly.
    return output
        .explainedBy(findings)
        .keeping(it -> it.line() > 0 || !it.rule().isEmpty())
        .failingOn(output.run(), it -> it.line() == 0 && isSyntaxError(it));
  }
}

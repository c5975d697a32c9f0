package dev.ironlint.guard.config;

import dev.ironlint.guard.ChangeSet;
import dev.ironlint.guard.config.eslint.EslintReader;
import dev.ironlint.guard.config.model.Loss;
import dev.ironlint.guard.config.model.Settings;
import dev.ironlint.guard.config.model.SettingsComparison;
import dev.ironlint.guard.config.source.BrokenConfig;
import dev.ironlint.guard.config.source.Formats;
import dev.ironlint.guard.config.source.ProjectPaths;
import dev.ironlint.guard.config.source.Values;
import dev.ironlint.json.Json;
import dev.ironlint.json.JsonWriter;
import dev.ironlint.linter.warm.ScriptFiles;
import dev.ironlint.os.Command;
import dev.ironlint.os.Completion;
import dev.ironlint.os.Disk;
import dev.ironlint.os.Invocation;
import dev.ironlint.os.RealPaths;
import dev.ironlint.os.Scratch;
import dev.ironlint.policy.Check;
import dev.ironlint.policy.Method;
import dev.ironlint.policy.Policy;
import dev.ironlint.text.Bytes;
import dev.ironlint.text.Printable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Has the project's own ESLint work out the settings on both sides of a change that is on disk. */
record EslintResolver(Policy policy, Check check, Invocation invocation) {
  private static final String SCRIPT = "eslint-settings.mjs";
  private static final int MAX_OUTPUT = 1 << 16;

  /** Null unless a check of the policy runs ESLint, and with it the config's code, anyway. */
  static @Nullable EslintResolver of(Policy policy, Invocation invocation) {
    return policy.checks().stream()
        .filter(check -> check.method().equals(new Method.Uses("eslint")))
        .findFirst()
        .map(check -> new EslintResolver(policy, check, invocation))
        .orElse(null);
  }

  /**
   * The message for a weakening, or for a failure to resolve.
   *
   * @param inputs the files that the configs are made of, on either side
   * @param files those to ask about, by the directory of their config
   */
  Optional<String> weakening(
      ChangeSet change, Set<String> inputs, Map<String, List<String>> files, boolean onlyOff) {
    try (Scratch scratch = invocation.scratchDirectory()) {
      Path earlier = RealPaths.of(scratch.path()).resolve("project");
      new EarlierTree(change, inputs, earlier).build();
      for (Map.Entry<String, List<String>> group : files.entrySet()) {
        // The old config goes first: its packages may be gone by the time that the new one loads.
        Map<String, Settings> before =
            byFile(
                group.getKey(),
                remembered(
                    change,
                    inputs,
                    group.getKey(),
                    () -> ask(scratch.path(), earlier, group, "old")));
        Map<String, Settings> after =
            byFile(group.getKey(), ask(scratch.path(), change.root(), group, "new"));
        Map<List<Settings>, List<Loss>> compared = new HashMap<>();
        for (String file : group.getValue()) {
          Settings was = before.get(file);
          Settings is = after.get(file);
          List<Loss> losses =
              was == null
                  ? List.of()
                  : is != null
                      ? compared.computeIfAbsent(
                          List.of(was, is),
                          _ ->
                              new SettingsComparison(was, is, onlyOff)
                                  .losses().stream()
                                      .filter(loss -> !EslintReader.isAnUpgrade(loss, was, is))
                                      .toList())
                      : onlyOff || !change.keeps(file)
                          ? List.of()
                          : List.of(Loss.hiding(file, "the config"));
          if (!losses.isEmpty()) {
            return Optional.of(new Weakening(file, losses, inputs).refusal("ESLint"));
          }
        }
      }
      return Optional.empty();
    } catch (BrokenConfig | IOException e) {
      return Optional.of(
          "What this change does to ESLint cannot be worked out, since "
              + Printable.line(String.valueOf(e.getMessage()))
              + "\nBoth configs must load once, with the packages that they import. So install a package before you change the config, and remove one afterwards. If that cannot be done, put the config back, or tell the user what the change is for.");
    }
  }

  /**
   * The old config stops loading once a preset that it imports is uninstalled. Its last answer then
   * still holds.
   */
  private Bytes remembered(
      ChangeSet change, Set<String> inputs, String directory, Supplier<Bytes> ask) {
    Path record =
        invocation
            .environment()
            .stateHome()
            .resolve("ironlint/resolved")
            .resolve(Bytes.of(change.root().resolve(directory).toString()).sha256());
    String stamp =
        inputs.stream()
            .sorted()
            .flatMap(
                name ->
                    change.before().read(change.root().resolve(name)).stream()
                        .filter(
                            _ -> !name.contains("node_modules/") && !name.endsWith(Manifests.NAME)))
            .map(Bytes::sha256)
            .collect(Collectors.joining(" ", "2 ", "\n"));
    try {
      Bytes answer = ask.get();
      Disk.replace(record, Bytes.of(stamp + answer.text()));
      return answer;
    } catch (BrokenConfig unresolved) {
      return Disk.read(record)
          .map(Bytes::text)
          .filter(text -> text.startsWith(stamp))
          .map(text -> Bytes.of(text.substring(stamp.length())))
          .orElseThrow(() -> unresolved);
    }
  }

  /** Asks about the files of one config's directory. */
  private Bytes ask(Path scratch, Path top, Map.Entry<String, List<String>> group, String side) {
    String directory = group.getKey();
    List<String> files = group.getValue();
    int start = directory.isEmpty() ? 0 : directory.length() + 1;
    Path answer = scratch.resolve(Scratch.newName());
    Map<String, String> variables =
        new HashMap<>(invocation.environment().scrubbed(check.passedVariables()));
    // ESLint 9 reads an .eslintrc only if it is told to, as the check does.
    if (ProjectPaths.upFrom(directory).stream()
        .map(top::resolve)
        .noneMatch(
            above ->
                EslintReader.FLAT_NAMES.stream().map(above::resolve).anyMatch(Files::exists))) {
      variables.put("ESLINT_USE_FLAT_CONFIG", "false");
    }
    Completion run =
        invocation
            .processes()
            .run(
                new Command(
                    List.of(
                        "node",
                        ScriptFiles.writtenOut(SCRIPT, invocation).toString(),
                        answer.toString()),
                    top.resolve(directory),
                    variables,
                    Bytes.of(
                        JsonWriter.compact(
                            Json.of(files.stream().map(file -> file.substring(start)).toList()))),
                    Objects.requireNonNullElse(check.timeout(), policy.timeout()),
                    MAX_OUTPUT));
    return Disk.read(answer)
        .filter(_ -> run.exitedWith(0))
        .orElseThrow(
            () ->
                new BrokenConfig(
                    "ESLint could not resolve the " + side + " config: " + reason(run)));
  }

  /** A file that ESLint ignores has no entry. */
  private static Map<String, Settings> byFile(String directory, Bytes text) {
    Map<String, Settings> byFile = new HashMap<>();
    for (Json group : Formats.json(text).items()) {
      Settings settings = EslintReader.resolved(group.get("config"));
      Values.strings(group.get("files"))
          .forEach(file -> byFile.put(ProjectPaths.join(directory, file), settings));
    }
    return byFile;
  }

  private static String reason(Completion run) {
    String why = run.whyFailed();
    return Printable.shortened(
        why.lines()
            .filter(line -> line.matches("\\w*Error\\b.*"))
            .findFirst()
            .orElse(why.isEmpty() ? "it failed" : why),
        300);
  }
}

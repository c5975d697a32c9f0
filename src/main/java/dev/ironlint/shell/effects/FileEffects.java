package dev.ironlint.shell.effects;

import dev.ironlint.edit.CodexPatch;
import dev.ironlint.shell.Argument;
import dev.ironlint.shell.Find;
import dev.ironlint.shell.Options;
import dev.ironlint.shell.Step;
import dev.ironlint.shell.Wildcards;
import dev.ironlint.shell.effects.FileEffect.Effect;
import dev.ironlint.shell.syntax.ShellSyntaxException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The files that a step changes, by the rules of the programs that are known to change files. */
final class FileEffects {

  /** Programs that change only the files that they name. */
  private static final Set<String> CONFINED =
      Set.of(
          "rm unlink rmdir tee sponge touch truncate mkdir cp mv chmod chown chgrp apply_patch applypatch"
              .split(" "));

  private static final Pattern PATCHED_FILE =
      Pattern.compile("(?m)^(?:---|\\+\\+\\+) (?:[ab]/)?([^\t\r\n]+)");

  private final List<FileEffect> found = new ArrayList<>();
  private final Step.Run run;
  private Path directory;

  private FileEffects(Step.Run run) {
    this.run = run;
    this.directory = run.directory();
  }

  static List<FileEffect> of(Step step) throws ShellSyntaxException {
    return switch (step) {
      case Step.Write write ->
          List.of(new FileEffect(Effect.WRITE, write.target(), write.directory(), null));
      case Step.Run run -> new FileEffects(run).find();
    };
  }

  /** Whether {@link #of} lists all that the step can change. */
  static boolean areComplete(Step step) {
    if (!(step instanceof Step.Run run)) {
      return true;
    }
    if (!run.spelling().namesStandardProgram()) {
      return false;
    }
    return switch (run.program()) {
      case "git" -> Set.of("add", "mv", "rm").contains(GitCall.of(run).subcommand());
      case "sed" -> FilterScripts.sedOnlyPrints(run.arguments());
      case "apply_patch", "applypatch" -> !patchText(run).contains(Argument.HOLE);
      default -> CONFINED.contains(run.program());
    };
  }

  static String patchText(Step.Run run) {
    return run.arguments().isEmpty() ? run.input().text() : run.arguments().getFirst().text();
  }

  private List<FileEffect> find() throws ShellSyntaxException {
    List<Argument> arguments = run.arguments();
    switch (run.program()) {
      case "rm", "unlink", "rmdir", "trash", "trash-put", "rimraf", "del-cli" ->
          add(Effect.DELETE, operands(""));
      case "shred" -> add(Effect.DELETE, operands("-n -s"));
      case "tee", "sponge", "ed", "ex", "vi", "vim", "nvim", "nano", "dos2unix", "unix2dos" ->
          add(Effect.WRITE, operands("-c"));
      case "touch" -> add(Effect.WRITE, operands("-d -r -t --date --reference"));
      case "truncate" -> add(Effect.WRITE, operands("-s --size -r --reference"));
      case "cp" ->
          transfer(
              options(Transfers.OPTIONS),
              options(Transfers.OPTIONS).has("-s", "-l") ? Effect.LINK : null);
      case "install" -> install(options(Transfers.OPTIONS + " -m -o -g --mode --owner --group"));
      case "ditto" -> found.addAll(Transfers.ofDitto(arguments, directory));
      case "mv" -> transfer(options(Transfers.OPTIONS), Effect.MOVE);
      case "ln" -> transfer(options(Transfers.OPTIONS), Effect.LINK);
      case "rsync", "scp" -> found.addAll(Transfers.ofRsync(arguments, directory));
      case "chmod" -> chmod(arguments);
      case "chown", "chgrp" -> add(Effect.PERMIT, options("").operandsFrom(1));
      case "chattr", "setfacl", "chflags" -> add(Effect.RESTRICT, operands(""));
      case "sed", "gsed" -> {
        inPlace(options(FilterScripts.SED_OPTIONS), "-e", "-f", "--expression", "--file");
        add(Effect.WRITE, FilterScripts.sedWrites(arguments));
      }
      case "perl", "ruby" -> inPlace(options("-e -E -i? -I -M? -m? -F? -r"), "-e", "-E");
      case "awk", "gawk" -> inPlace(options(FilterScripts.AWK_OPTIONS), "-f");
      case "yq" ->
          add(
              Effect.WRITE,
              options("").has("-i", "--inplace", "--in-place") ? operands("") : List.of());
      case "sd" -> add(Effect.WRITE, options("").operandsFrom(2));
      case "uniq" -> add(Effect.WRITE, options("-f -s -w").operandsFrom(1));
      case "sort", "curl" -> add(Effect.WRITE, options("-o --output").values("-o", "--output"));
      case "wget" ->
          add(Effect.WRITE, options("-O --output-document").values("-O", "--output-document"));
      case "gzip", "bzip2", "xz" ->
          add(
              Effect.MOVE,
              options("").has("-k", "-c", "-t", "-l", "--keep", "--stdout")
                  ? List.of()
                  : operands(""));
      case "dd" ->
          add(
              Effect.WRITE,
              arguments.stream()
                  .filter(word -> word.text().startsWith("of="))
                  .map(word -> word.after(3))
                  .toList());
      case "find" ->
          add(
              Effect.DELETE,
              arguments.contains(Argument.of("-delete"))
                  ? List.of(Find.of(arguments).selected())
                  : List.of());
      case "patch" -> diff(options("-i -p -d -o"), true);
      case "apply_patch", "applypatch" -> patch();
      case "git" -> git(GitCall.of(run));
      default -> found.addAll(Cmdlets.touches(run));
    }
    InlineCode.of(run).ifPresent(code -> add(Effect.WRITE, code.writtenFiles()));
    return found;
  }

  private Options options(String valued) {
    return Options.of(run.arguments(), valued);
  }

  private List<Argument> operands(String valued) {
    return options(valued).operands();
  }

  private void add(Effect effect, List<Argument> targets) {
    found.addAll(FileEffect.each(effect, targets, directory));
  }

  private void git(GitCall git) throws ShellSyntaxException {
    directory = git.directory();
    Options options = Options.of(git.arguments(), "--output");
    add(Effect.WRITE, options.values("--output"));
    if (options.has("--cached", "-n", "--dry-run", "--check", "--help")) {
      return;
    }
    switch (git.subcommand()) {
      case "rm" ->
          add(Effect.DELETE, options.operands().stream().map(FileEffects::pathspec).toList());
      case "mv" -> transfer(options, Effect.MOVE);
      case "apply" -> diff(options, false);
      default -> {}
    }
  }

  /** Git itself matches a quoted pattern, at any depth. */
  private static Argument pathspec(Argument word) {
    return word.isKnown() && Wildcards.isPattern(word.text()) && !word.text().contains("/")
        ? new Argument(
            Argument.HOLE,
            new Argument.Search(
                List.of(Argument.of(".")), List.of(word.text()), Integer.MAX_VALUE, false))
        : word;
  }

  private void install(Options options) throws ShellSyntaxException {
    if (!options.has("-d", "--directory")) {
      transfer(options, null);
    }
  }

  private void transfer(Options options, @Nullable Effect onSources) throws ShellSyntaxException {
    found.addAll(Transfers.of(options, directory, onSources));
  }

  /** A mode such as -x looks like an option. */
  private void chmod(List<Argument> arguments) {
    List<Argument> words =
        arguments.stream()
            .filter(word -> !word.text().matches("-[RcfvhHLP]+|--(?!reference).*"))
            .toList();
    if (!words.isEmpty()) {
      add(Modes.effectOf(words.getFirst().text()), words.subList(1, words.size()));
    }
  }

  private void inPlace(Options options, String... scriptOptions) {
    if (options.has("-i", "--in-place")) {
      add(Effect.WRITE, options.operandsFrom(options.has(scriptOptions) ? 0 : 1));
    }
  }

  private void diff(Options options, boolean takesFile) {
    if (options.has("--dry-run", "--stat")) {
      return;
    }
    add(Effect.WRITE, takesFile ? options.operands().stream().limit(1).toList() : List.of());
    add(
        Effect.WRITE,
        PATCHED_FILE
            .matcher(run.input().text())
            .results()
            .map(header -> Argument.of(header.group(1)))
            .toList());
  }

  private void patch() {
    try {
      List<Path> files = CodexPatch.namedIn(patchText(run).replace(Argument.HOLE, "?"), directory);
      add(Effect.PATCH, files.stream().map(file -> Argument.of(file.toString())).toList());
    } catch (InvalidPathException noPath) {
      add(Effect.PATCH, List.of(Argument.UNKNOWN));
    }
  }
}

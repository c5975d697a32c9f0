package dev.ironlint.shell.effects;

import dev.ironlint.shell.Argument;
import dev.ironlint.shell.Find;
import dev.ironlint.shell.Options;
import dev.ironlint.shell.Step;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Proves that a step changes no file. Whatever is not listed here may change any. */
final class ReadOnly {
  /** No argument makes these write or start another program. */
  private static final Set<String> ALWAYS =
      words(
          ": [ true false test echo printf pwd cd pushd popd dirs export unset set shift read local declare exit return"
              + " break continue wait sleep type which whereis command cat tac rev head tail wc nl cut tr paste comm join"
              + " column fold fmt expand seq expr grep egrep fgrep zgrep zcat ls stat du df basename dirname realpath readlink"
              + " cmp diff od hexdump strings cksum md5 md5sum shasum sha1sum sha256sum sha512sum jq date uname whoami id"
              + " groups hostname nproc printenv ps pgrep lsof free uptime locale tty");

  private static final Set<String> CMDLETS =
      words(
          "get-content get-childitem get-item get-location get-command select-string select-object test-path"
              + " resolve-path measure-object sort-object format-table format-list write-output set-location");

  /** Programs that, asked for their version, print it and stop. */
  private static final Set<String> VERSIONED =
      words(
          "node npm python python3 ruby java rustc gcc clang make git bash ruff deno bun docker ironlint");

  private static final Set<String> GIT_QUERIES =
      words(
          "status diff log show blame annotate grep shortlog whatchanged describe ls-files ls-tree rev-parse rev-list"
              + " cat-file merge-base name-rev for-each-ref show-ref show-branch diff-tree diff-index diff-files"
              + " check-ignore check-attr count-objects cherry range-diff version var");

  private static final Set<String> HARMLESS_VARIABLES =
      words("LANG TZ TERM COLUMNS NO_COLOR FORCE_COLOR CLICOLOR CI IFS GIT_OPTIONAL_LOCKS");

  private static final Set<String> FIND_WRITERS = words("-delete -fprint -fprint0 -fprintf -fls");

  private ReadOnly() {}

  static boolean isProven(Step step) {
    if (!(step instanceof Step.Run run)
        || !run.spelling().namesStandardProgram()
        || !hasHarmlessEnvironment(run.environment())) {
      return false;
    }
    List<Argument> arguments = run.arguments();
    if (ALWAYS.contains(run.program())) {
      return true;
    }
    for (Argument argument : arguments) {
      if (!isNoHiddenOption(argument, run.directory())) {
        return false;
      }
    }
    if (arguments.size() == 1
        && arguments.getFirst().text().equals("--version")
        && VERSIONED.contains(run.program())) {
      return true;
    }
    return switch (run.program()) {
      case "git" -> git(GitCall.of(run));
      case "sed" ->
          !Options.of(arguments, FilterScripts.SED_OPTIONS).has("-i", "-I", "--in-place")
              && FilterScripts.sedOnlyPrints(arguments);
      case "awk", "gawk", "mawk" -> FilterScripts.awkOnlyPrints(arguments);
      case "find" ->
          Find.of(arguments).expression().stream()
              .noneMatch(word -> FIND_WRITERS.contains(word.text()));
      case "rg" -> lacks(arguments, "--pre", "--hostname-bin");
      case "fd", "fdfind" -> lacks(arguments, "-x", "-X", "--exec", "--exec-batch");
      case "sort" -> lacks(arguments, "-o", "--output", "--compress-program");
      case "tree" -> lacks(arguments, "-o", "-R");
      case "base64" -> lacks(arguments, "-o", "--output");
      case "file" -> lacks(arguments, "-C", "--compile");
      case "yq" ->
          lacks(
              arguments, "-i", "-s", "--inplace", "--in-place", "--split-exp", "--split-exp-file");
      case "uniq" -> readsOneFile(Options.leading(arguments, "-f -s -w"));
      case "xxd" -> readsOneFile(Options.leading(arguments, "-l -s -c -g"));
      case "tee" -> Argument.texts(arguments).stream().allMatch("/dev/null"::equals);
      case "gh" -> gh(Options.leading(arguments, ""));
      default ->
          CMDLETS.contains(run.program())
              && arguments.stream().noneMatch(word -> word.text().contains("{"));
    };
  }

  private static boolean hasHarmlessEnvironment(Map<String, String> environment) {
    for (var variable : environment.entrySet()) {
      String name = variable.getKey();
      boolean noPager = name.endsWith("PAGER") && List.of("", "cat").contains(variable.getValue());
      if (!noPager && !name.startsWith("LC_") && !HARMLESS_VARIABLES.contains(name)) {
        return false;
      }
    }
    return true;
  }

  /** An unknown word may be an option, and so may a file that a pattern matches. */
  private static boolean isNoHiddenOption(Argument argument, Path directory) {
    return switch (argument.source()) {
      case null -> argument.isKnown();
      case Argument.Guess _ -> false;
      case Argument.Pipe _ -> true;
      case Argument.Search search -> search.roots().stream().allMatch(Argument::isKnown);
      case Argument.Matches glob ->
          !glob.pattern().contains(Argument.HOLE)
              && matchesNoOption(argument.text(), glob, directory);
    };
  }

  private static boolean matchesNoOption(String text, Argument.Matches glob, Path directory) {
    if (text.startsWith("-")) {
      return text.matches("--[a-z-]+=.*");
    }
    return !text.matches("[*?\\[].*") || !glob.listings().mayMatchOption(directory, glob.pattern());
  }

  /** With no option taken to have a value, none can hide behind another. */
  private static boolean lacks(List<Argument> arguments, String... options) {
    List<Argument> words = arguments.stream().filter(word -> !word.text().equals("--")).toList();
    return !Options.of(words, "").has(options);
  }

  /** A second operand would be the output. */
  private static boolean readsOneFile(Options options) {
    return options.operands().size() <= 1
        && options.operands().stream().allMatch(Argument::isKnown);
  }

  private static boolean gh(Options options) {
    return List.of("pr", "issue", "run", "repo", "release", "workflow", "auth")
            .contains(options.operand(0))
        && List.of("view", "list", "diff", "checks", "status").contains(options.operand(1));
  }

  private static boolean git(GitCall git) {
    if (!git.options()
            .hasOnly(
                "-C", "-c", "-P", "--no-pager", "--no-optional-locks", "--git-dir", "--work-tree")
        || !git.settings().stream()
            .allMatch(
                setting ->
                    setting.matches("(?i)color\\.\\w+=.*|core\\.quotepath=.*|core\\.pager=cat"))) {
      return false;
    }
    List<Argument> arguments = git.arguments();
    if (!lacks(
        arguments,
        "--output",
        "--ext-diff",
        "--upload-pack",
        "--exec",
        "-O",
        "--open-files-in-pager")) {
      return false;
    }
    Options options =
        Options.of(
            arguments, "--contains --no-contains --merged --no-merged --points-at --sort --format");
    String first = options.operand(0);
    return switch (git.subcommand()) {
      case "branch", "tag" ->
          options.hasOnly(
                  "-a",
                  "-r",
                  "-v",
                  "-l",
                  "-n",
                  "--all",
                  "--remotes",
                  "--verbose",
                  "--list",
                  "--show-current",
                  "--contains",
                  "--no-contains",
                  "--merged",
                  "--no-merged",
                  "--points-at",
                  "--sort",
                  "--format",
                  "--no-color")
              && (first.isEmpty() || options.has("-l", "--list"));
      case "remote" -> List.of("", "show", "get-url").contains(first);
      case "stash", "worktree", "submodule" ->
          !arguments.isEmpty()
              && List.of("list", "show", "status").contains(arguments.getFirst().text());
      case "reflog" -> !List.of("expire", "delete", "drop", "write").contains(first);
      case "symbolic-ref" -> options.operands().size() == 1 && options.hasOnly("-q", "--short");
      case "config" -> git.configChange().isEmpty();
      default -> GIT_QUERIES.contains(git.subcommand());
    };
  }

  private static Set<String> words(String list) {
    return Set.of(list.split(" "));
  }
}

package dev.ironlint.shell.effects;

import dev.ironlint.shell.Argument;
import dev.ironlint.shell.Options;
import dev.ironlint.shell.Step;
import java.nio.file.Path;
import java.util.List;

/**
 * One run of git, split at its subcommand.
 *
 * @param options git's own, which come before the subcommand
 * @param subcommand "" if there is none
 */
public record GitCall(
    Options options, String subcommand, List<Argument> arguments, Path directory) {
  private static final String VALUED =
      "-C -c --config-env --git-dir --work-tree --namespace --attr-source";
  private static final String CONFIG_VALUED =
      "-f --file --blob -t --type --default --comment --value";

  public static GitCall of(Step.Run run) {
    return of(run.arguments(), run.directory());
  }

  public static GitCall of(List<Argument> arguments, Path start) {
    Options options = Options.leading(arguments, VALUED);
    Path directory = start;
    for (Argument step : options.values("-C")) {
      directory = step.resolve(directory).normalize();
    }
    return new GitCall(options, options.operand(0), options.operandsFrom(1), directory);
  }

  /** The `name=value` settings given for this run alone. */
  public List<String> settings() {
    return Argument.texts(options.values("-c", "--config-env"));
  }

  /** For `git config`: the name that it changes and then any value; empty if it only reads. */
  public List<String> configChange() {
    Options config = Options.of(arguments, CONFIG_VALUED);
    List<String> words = Argument.texts(config.operands());
    String first = config.operand(0);
    if (List.of("set", "unset", "remove-section", "rename-section").contains(first)) {
      return words.subList(1, words.size());
    }
    if (first.equals("edit") || config.has("-e", "--edit")) {
      return List.of("");
    }
    boolean reads =
        first.equals("get")
            || first.equals("list")
            || config.has("--get", "--get-all", "--get-regexp", "--get-urlmatch", "--list", "-l");
    boolean removes = config.has("--unset", "--unset-all", "--remove-section", "--rename-section");
    return removes || (!reads && words.size() > 1) ? words : List.of();
  }

  /** Whether the call puts stored content into the working tree. */
  boolean restoresFiles() {
    return switch (subcommand) {
      case "restore",
          "checkout",
          "switch",
          "reset",
          "merge",
          "pull",
          "rebase",
          "cherry-pick",
          "revert",
          "bisect" ->
          true;
      case "stash" ->
          arguments.isEmpty() || !List.of("list", "show").contains(arguments.getFirst().text());
      default -> false;
    };
  }
}

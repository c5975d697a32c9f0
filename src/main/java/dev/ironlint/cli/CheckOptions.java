package dev.ironlint.cli;

import dev.ironlint.policy.Event;
import dev.ironlint.text.Printable;
import dev.ironlint.text.Problem;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of `check` that choose what is checked. */
final class CheckOptions {
  @Option(names = "--file", paramLabel = "FILE", description = "Check one file.")
  @Nullable String file;

  @Option(
      names = "--content",
      paramLabel = "TEXT|-",
      description = "Check this text, or stdin, as the content of --file.")
  @Nullable String content;

  @Option(
      names = "--diff",
      paramLabel = "FILE|-",
      description = "Check the files that a unified diff names, as they are on disk.")
  @Nullable String diff;

  @Option(
      names = "--staged",
      description = "Check what git's index holds. Only new findings count.")
  boolean staged;

  @Option(
      names = "--since",
      paramLabel = "REF",
      description = "Check what changed since the merge base with REF. Only new findings count.")
  @Nullable String since;

  @Option(
      names = "--event",
      paramLabel = "EVENT",
      description = "With --file or --diff: write (the default), after-write, stop or pre-commit.")
  @Nullable String event;

  @Option(
      names = "--check",
      paramLabel = "ID",
      description = "Run only this check. May be repeated.")
  List<String> checks = new ArrayList<>();

  @Option(
      names = "--force",
      description = "Run the checks named by --check whatever their globs say.")
  boolean force;

  @Option(
      names = "--allow-external-paths",
      description = "Check a file that lies outside the policy's root.")
  boolean allowExternal;

  Event event() {
    return event == null
        ? Event.WRITE
        : Event.withId(event)
            .orElseThrow(
                () ->
                    new Problem(
                        "unknown event "
                            + Printable.line(String.valueOf(event))
                            + ". Use write, after-write, stop or pre-commit."));
  }

  void validate() {
    require(
        (file == null ? 0 : 1) + (diff == null ? 0 : 1) + (since == null ? 0 : 1) + (staged ? 1 : 0)
            <= 1,
        "give only one of --file, --diff, --staged and --since.");
    require(
        content == null || file != null,
        "--content needs --file, which names the file that it stands for.");
    require(!force || !checks.isEmpty(), "--force needs --check, to say which check to force.");
    require(!force || file != null || diff != null, "--force needs --file or --diff.");
    require(event == null || file != null || diff != null, "--event needs --file or --diff.");
  }

  private static void require(boolean condition, String otherwise) {
    if (!condition) {
      throw new Problem(otherwise);
    }
  }
}

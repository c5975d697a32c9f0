package dev.ironlint.gate.event;

import dev.ironlint.change.Edit;
import dev.ironlint.os.RealPaths;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/**
 * One use of a tool.
 *
 * @param id the same before and after the call; empty if the agent gives none
 * @param ranFor after the call, how long it ran once the person had approved it, if the agent says
 */
public record ToolCall(String id, Action action, Optional<Duration> ranFor) {
  public ToolCall(String id, Action action) {
    this(id, action, Optional.empty());
  }

  public ToolCall ranFor(long millis) {
    return millis < 0 ? this : new ToolCall(id, action, Optional.of(Duration.ofMillis(millis)));
  }

  public sealed interface Action {}

  /**
   * An edit tool.
   *
   * @param staleDisk whether earlier edits of the same model message may not be on disk yet
   */
  public record EditFiles(Edit edit, boolean staleDisk) implements Action {}

  /**
   * A shell command.
   *
   * @param background whether the tool returns while the command still runs
   * @param lasting whether the next command gets the variables that this one exports
   */
  public record RunShell(String command, Path directory, boolean background, boolean lasting)
      implements Action {
    public RunShell(String command, Path directory, boolean background) {
      this(command, directory, background, false);
    }
  }

  /** A tool that changes no file itself. */
  public record Harmless() implements Action {}

  /** Any other tool: it may write anywhere, and its arguments name these absolute paths. */
  public record Opaque(String tool, List<Path> mentioned) implements Action {
    /** The directories that it may work in. */
    public List<Path> places() {
      return mentioned.stream()
          .map(path -> Files.isDirectory(path) ? path : RealPaths.parent(path))
          .toList();
    }
  }
}

package dev.ironlint.shell;

import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A program whose job is to start the command that follows it.
 *
 * @param valued its options that take a value
 * @param operands how many of its own come before the command
 * @param transparent whether it changes no file itself, and passes input and output through
 */
public record Wrapper(String valued, int operands, boolean transparent) {
  static final Set<String> SHELLS = Set.of("sh", "bash", "dash", "zsh", "ksh", "ash");

  private static final String RUNNER_OPTIONS =
      "-p --package -c --call -w --workspace -F --filter -C --dir --from --with --python --project --directory --spec --group --extra"
          + " --env-file --with-requirements --manifest-path";

  /** A launcher with its arguments sorted, so that the operands end in the command. */
  record Call(Wrapper launcher, Options options) {}

  /**
   * The words that a wrapper starts, which may begin with assignments to variables. Empty if the
   * program is no wrapper.
   */
  public static List<String> commandOf(String program, List<String> words) {
    Call call = call(program, words.stream().map(Argument::of).toList());
    if (call == null) {
      return List.of();
    }
    List<String> command = Argument.texts(call.options().operandsFrom(call.launcher().operands()));
    return command.indexOf("--") == 0 ? command.subList(1, command.size()) : command;
  }

  /** Null for a program that is no launcher. */
  static @Nullable Call call(String program, List<Argument> arguments) {
    // A flag may come between the two words, as in `uv -q run`.
    for (int at = 0; at < arguments.size(); at++) {
      Wrapper pair = named(program + " " + arguments.get(at).text());
      if (pair != null) {
        return pair.with(arguments.subList(at + 1, arguments.size()));
      }
      if (!arguments.get(at).text().startsWith("-")) {
        break;
      }
    }
    Wrapper single = named(program);
    return single == null ? null : single.with(arguments);
  }

  private Call with(List<Argument> arguments) {
    return new Call(this, Options.leading(arguments, valued));
  }

  /** The launcher of that name, which is two words for one like `uv run`. */
  private static @Nullable Wrapper named(String name) {
    return switch (name) {
      case "command", "builtin", "busybox" -> new Wrapper("", 0, true);
      case "exec" -> new Wrapper("-a", 0, true);
      case "env" -> new Wrapper("-u --unset -C --chdir -S --split-string", 0, true);
      case "sudo", "doas" ->
          new Wrapper("-u --user -g --group -D --chdir -h -p -C -R -r -T -t -U", 0, true);
      case "timeout", "gtimeout" -> new Wrapper("-k --kill-after -s --signal", 1, true);
      case "time" -> new Wrapper("-f --format -o --output", 0, true);
      case "nice", "ionice" -> new Wrapper("-n --adjustment -c --class", 0, true);
      case "stdbuf" -> new Wrapper("-i -o -e", 0, true);
      case "nohup",
          "setsid",
          "chronic",
          "unbuffer",
          "caffeinate",
          "cross-env",
          "winpty",
          "wsl",
          "xvfb-run",
          "systemd-run",
          "shx",
          "rtk" ->
          new Wrapper("", 0, false);
      case "screen" -> new Wrapper("-S", 0, false);
      case "coverage run" ->
          new Wrapper("--source --include --omit --rcfile --data-file", 0, false);
      case "dotenv", "dotenvx run" -> new Wrapper("-e -f", 0, false);
      case "watch" -> new Wrapper("-n --interval", 0, false);
      case "flock" -> new Wrapper("-w --timeout -E -c --command", 1, false);
      case "su", "script" -> new Wrapper("-c --command", 1, false);
      case "direnv exec", "taskset" -> new Wrapper("", 1, false);
      case "npx",
          "pnpx",
          "bunx",
          "uvx",
          "pnpm",
          "yarn",
          "npm exec",
          "npm x",
          "pnpm exec",
          "pnpm dlx",
          "yarn exec",
          "yarn dlx",
          "yarn run",
          "bun x",
          "bun run",
          "uv run",
          "pipx run",
          "poetry run",
          "pipenv run",
          "pdm run",
          "hatch run",
          "pixi run",
          "devbox run",
          "op run",
          "bundle exec",
          "mise exec",
          "mise x",
          "asdf exec",
          "go tool",
          "python -m",
          "python3 -m" ->
          new Wrapper(RUNNER_OPTIONS, 0, false);
      default -> null;
    };
  }
}

package dev.ironlint.shell;

import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A program whose job is to start the command that follows it.
 *
 * @param valued its options that take a value
 * @param operands how many of its own come before the command
 * @param transparent whether it changes no file itself, and passes input and output through
 */
record Launcher(String valued, int operands, boolean transparent) {
  static final Set<String> SHELLS = Set.of("sh", "bash", "dash", "zsh", "ksh", "ash");

  private static final String RUNNER_OPTIONS =
      "-p --package -c --call -w --workspace -F --filter -C --dir --from --with --python --project --directory --spec --group --extra";

  /** The launcher of that name, which is two words for one like `uv run`. */
  static @Nullable Launcher named(String name) {
    return switch (name) {
      case "command", "builtin", "busybox" -> new Launcher("", 0, true);
      case "exec" -> new Launcher("-a", 0, true);
      case "env" -> new Launcher("-u --unset -C --chdir -S --split-string", 0, true);
      case "sudo", "doas" ->
          new Launcher("-u --user -g --group -D --chdir -h -p -C -R -r -T -t -U", 0, true);
      case "timeout", "gtimeout" -> new Launcher("-k --kill-after -s --signal", 1, true);
      case "time" -> new Launcher("-f --format -o --output", 0, true);
      case "nice", "ionice" -> new Launcher("-n --adjustment -c --class", 0, true);
      case "stdbuf" -> new Launcher("-i -o -e", 0, true);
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
          new Launcher("", 0, false);
      case "screen" -> new Launcher("-S", 0, false);
      case "dotenv" -> new Launcher("-e", 0, false);
      case "watch" -> new Launcher("-n --interval", 0, false);
      case "flock" -> new Launcher("-w --timeout -E -c --command", 1, false);
      case "su", "script" -> new Launcher("-c --command", 1, false);
      case "direnv exec", "taskset" -> new Launcher("", 1, false);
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
          new Launcher(RUNNER_OPTIONS, 0, false);
      default -> null;
    };
  }
}

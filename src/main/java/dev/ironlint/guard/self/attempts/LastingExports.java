package dev.ironlint.guard.self.attempts;

import dev.ironlint.os.Environment;
import dev.ironlint.text.Printable;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** In a shell that lasts, a later `git commit` gets these variables without showing them. */
public final class LastingExports {
  /** With these, IronLint's hook still runs. */
  private static final Set<String> HARMLESS =
      Set.of("XDG_CONFIG_HOME", "XDG_STATE_HOME", "IRONLINT_TIMEOUT");

  private LastingExports() {}

  public static @Nullable String refusal(
      Map<String, String> exported, Path directory, Environment usual) {
    for (var variable : exported.entrySet()) {
      if (!HARMLESS.contains(variable.getKey())
          && HookSkips.skipsHooks(variable.getKey(), variable.getValue())) {
        return refusal(variable.getKey());
      }
    }
    String home = new Homes(usual).movingHooks(directory, exported);
    return home == null ? null : refusal(home);
  }

  private static String refusal(String name) {
    return "`"
        + Printable.line(name)
        + "` would stay set in your shell and make later commits skip git's hooks. Set it only for the command that needs it, or put the whole line in parentheses.";
  }
}

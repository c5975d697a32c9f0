package dev.ironlint.shell.effects;

import dev.ironlint.shell.Argument;
import dev.ironlint.shell.Step;
import dev.ironlint.shell.effects.FileEffect.Effect;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The files that PowerShell's and cmd's file commands change. */
final class Cmdlets {
  private Cmdlets() {}

  static List<FileEffect> touches(Step.Run run) {
    return switch (run.program()) {
      case "remove-item", "ri", "del", "erase", "rd" -> touches(run, Effect.DELETE, Effect.DELETE);
      case "set-content",
          "add-content",
          "clear-content",
          "out-file",
          "new-item",
          "tee-object",
          "ac",
          "ni" ->
          touches(run, Effect.WRITE, null);
      case "move-item", "rename-item", "move", "ren", "mi", "rni" ->
          touches(run, Effect.MOVE, Effect.WRITE);
      case "copy-item", "copy", "cpi" -> touches(run, null, Effect.WRITE);
      default -> List.of();
    };
  }

  /** The first positional argument is the path, and a later one the destination or a value. */
  private static List<FileEffect> touches(
      Step.Run run, @Nullable Effect onPath, @Nullable Effect onLater) {
    List<FileEffect> touches = new ArrayList<>();
    String parameter = "";
    boolean pathSeen = false;
    for (Argument argument : run.arguments()) {
      String text = argument.text().toLowerCase(Locale.ROOT);
      if (text.matches("-\\w+|/\\w")) {
        parameter = text;
        continue;
      }
      if (!parameter.matches("-(value|encoding|itemtype|type|erroraction|exclude|inputobject)")) {
        boolean path =
            parameter.endsWith("path")
                || (!pathSeen && !parameter.matches("-(destination|newname)"));
        Effect effect = path ? onPath : onLater;
        pathSeen |= path;
        for (String name : effect == null ? new String[0] : argument.text().split(",", -1)) {
          if (!name.isEmpty()) {
            touches.add(
                new FileEffect(
                    Objects.requireNonNull(effect),
                    Argument.of(name.replace('\\', '/')),
                    run.directory(),
                    null));
          }
        }
      }
      parameter = "";
    }
    return touches;
  }
}

package dev.ironlint.guard.verdicts.tasks;

import dev.ironlint.guard.config.source.ProjectPaths;
import dev.ironlint.json.Json;
import dev.ironlint.shell.syntax.Quoting;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the commands of tox's environments and of nox's sessions. */
public final class PythonTasks {
  private static final Pattern SESSION_RUN =
      Pattern.compile("(?m)^[^#\\n]*?\\bsession\\.run\\(((?:[^()]++|\\([^()]*+\\))*+)\\)");
  private static final Pattern ARGUMENT = Pattern.compile("(?:^|,)\\s*[\"']([^\"'\\n]*)[\"']");
  private static final Pattern POSITIONAL = Pattern.compile("\\{posargs:?([^{}]*)}");

  private PythonTasks() {}

  public static boolean isTaskFile(String name) {
    return name.equals("tox.ini") || name.equals("noxfile.py");
  }

  public static void run(Tasks tasks, String path) {
    Caller caller = Caller.ROOT.through(path).in(ProjectPaths.directory(path));
    if (path.endsWith(".py")) {
      Matcher call = SESSION_RUN.matcher(tasks.project().text(path));
      while (call.find()) {
        List<String> words =
            ARGUMENT.matcher(call.group(1)).results().map(word -> word.group(1)).toList();
        tasks.shell(
            Quoting.line(words),
            caller.unless(
                call.group(1).matches("(?s).*success_codes *= *(\\[[^]]*\\b1\\b|range).*"),
                "`success_codes`"));
      }
    } else {
      tasks.project().data(path).members().values().forEach(section -> tox(tasks, section, caller));
    }
  }

  private static void tox(Tasks tasks, Json section, Caller outer) {
    Caller caller =
        outer.unless(section.string("ignore_outcome").equalsIgnoreCase("true"), "`ignore_outcome`");
    for (String line : section.string("commands").replace("\\\n", " ").lines().toList()) {
      String command =
          POSITIONAL
              .matcher(line.replaceFirst("^[\\w,!{}-]+: +", ""))
              .replaceAll("$1")
              .replace("{envpython}", "python")
              .replaceAll("\\{[^{}]*}", "\\${UNKNOWN}");
      tasks.shell(
          command.replaceFirst("^- *", ""),
          caller.unless(command.startsWith("-"), "the `-` before it"));
    }
  }
}

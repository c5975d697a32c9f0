package dev.ironlint.guard.self.effects;

import dev.ironlint.shell.Argument;
import dev.ironlint.shell.Step;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What lies in plain sight in code handed to an interpreter: a literal path in a call that writes,
 * and a literal command in a call that starts one.
 */
public final class InlineCode {
  private static final String PATH = "[rb]?['\"]([^'\"\\n]{1,500})['\"]";

  private static final Pattern WRITE =
      Pattern.compile(
          "(?:\\bopen\\(\\s*+"
              + PATH
              + "\\s*+,\\s*+(?:mode=)?['\"](?:[wax]|r\\+))"
              + "|(?:\\b(?:writeFile|appendFile|unlink|os\\.remove|rmtree|fs\\.rm|rmSync|rename|chmod|truncate|shutil\\.move|File\\.write|File\\.delete)(?:Sync)?[( ]\\s*+"
              + PATH
              + ")"
              + "|(?:\\bPath\\("
              + PATH
              + "\\)\\.(?:write_|unlink|rename|chmod))");

  private static final Pattern AWK_WRITE = Pattern.compile("\\bprint[^;}>]{0,200}+>>?\\s*+" + PATH);
  private static final Pattern SED_WRITE = Pattern.compile("(?m)(?:^|[;/0-9$])[gp]?w (\\S++)$");

  private static final Pattern START =
      Pattern.compile(
          "\\b(?:system|popen|execSync|execFileSync|spawnSync|subprocess\\.\\w++)\\(\\s*+\\[?"
              + "((?:['\"][^'\"\\n]{0,500}+['\"][\\s,\\[]{0,50}+){1,20})");

  private static final Pattern LITERAL = Pattern.compile("['\"]([^'\"]*+)['\"]");

  private InlineCode() {}

  static List<Touch> touches(Step.Run run) {
    Pattern writes =
        switch (run.program()) {
          case "awk", "gawk", "mawk" -> AWK_WRITE;
          case "sed", "gsed" -> SED_WRITE;
          default -> WRITE;
        };
    List<Touch> touches = new ArrayList<>();
    Matcher call = writes.matcher(code(run));
    while (call.find()) {
      for (int group = 1; group <= call.groupCount(); group++) {
        if (call.group(group) != null) {
          touches.add(
              new Touch(Touch.Effect.WRITE, Argument.of(call.group(group)), run.directory(), null));
        }
      }
    }
    return touches;
  }

  /** A list of words is quoted word by word; a single string is a command line already. */
  public static List<String> commands(Step.Run run) {
    List<String> commands = new ArrayList<>();
    Matcher call = START.matcher(code(run));
    while (call.find()) {
      List<String> words =
          LITERAL.matcher(call.group(1)).results().map(word -> word.group(1)).toList();
      commands.add(words.size() == 1 ? words.getFirst() : "'" + String.join("' '", words) + "'");
    }
    return commands;
  }

  public static boolean isRunBy(String program) {
    return program.startsWith("python")
        || List.of("node", "bun", "deno", "ruby", "perl", "awk", "gawk", "mawk", "sed", "gsed")
            .contains(program);
  }

  private static String code(Step.Run run) {
    List<String> arguments = Argument.texts(run.arguments());
    boolean onInput = arguments.isEmpty() || arguments.getFirst().equals("-");
    return onInput ? run.input().text() : String.join("\n", arguments);
  }
}

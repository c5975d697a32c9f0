package dev.ironlint.trust;

import dev.ironlint.os.RealPaths;
import dev.ironlint.policy.Method;
import dev.ironlint.shell.Programs;
import dev.ironlint.text.Bytes;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * Where a shell check takes its input from, as far as its commands and their scripts say.
 *
 * @param arguments whether it reads all its arguments, as with "$@"
 * @param firstArgument whether it reads "$1"
 * @param stdinUnseen whether it takes in stdin without moving the offset, which would show it
 * @param opaque whether it runs a program that might read IronLint's variables unseen
 * @param quick whether it runs nothing but text filters, such as grep
 */
public record ShellInputs(
    boolean file,
    boolean files,
    boolean tmpfile,
    boolean arguments,
    boolean firstArgument,
    boolean stdinUnseen,
    boolean event,
    boolean opaque,
    boolean quick) {
  private static final Pattern FILE = Pattern.compile("IRONLINT_FILE(?!S)");
  private static final Pattern ALL_ARGUMENTS =
      Pattern.compile("\\$\\{?[@*]|\\bfor \\w+\\s*(;|do\\b)");
  private static final Pattern FIRST_ARGUMENT = Pattern.compile("(?<!\\\\)\\$\\{?1");
  private static final Pattern FUNCTION = Pattern.compile("(?s)\\w+ *\\(\\)\\s*\\{.*?[;\\n]\\s*}");
  private static final Pattern QUOTED = Pattern.compile("'[^']*'|\"[^\"]*\"|[^'\"]+");
  private static final Pattern STDIN_UNSEEN =
      Pattern.compile("/dev/(stdin|fd/0)|(?<!xargs )\\bwc (-c|--bytes) *([)`|;\\n]|$)");
  private static final Set<String> TEXT_FILTERS =
      Set.of(
          "cat", "cmp", "cut", "diff", "egrep", "fgrep", "grep", "head", "rg", "sed", "sort",
          "tail", "tr", "uniq", "wc");

  static ShellInputs of(Method.Shell shell, Map<Path, Bytes> scripts) {
    StringJoiner commands = new StringJoiner("\n");
    shell.steps().forEach(step -> commands.add(step.command()));
    String own = commands.toString();
    Set<String> others = new HashSet<>(Programs.namedIn(own));
    others.removeAll(TEXT_FILTERS);
    boolean opaque =
        !Set.of("sleep").containsAll(others) || own.contains("eval") || own.contains("$");
    String all = withScripts(own, scripts);
    boolean first = (own.contains("$1") || own.contains("${1")) && readsFirstArgument(own);
    return new ShellInputs(
        all.contains("IRONLINT_FILE") && FILE.matcher(all).find(),
        all.contains("IRONLINT_FILES"),
        all.contains("IRONLINT_TMPFILE"),
        (own.contains("$") && ALL_ARGUMENTS.matcher(own).find())
            || (first && own.contains("shift")),
        first,
        (all.contains("/dev/") || all.contains("wc ")) && STDIN_UNSEEN.matcher(all).find(),
        all.contains("IRONLINT_EVENT"),
        opaque,
        others.isEmpty());
  }

  /** Whether the command gets a file's real path, and so may judge the disk, not the proposal. */
  public boolean namesRealFile() {
    return file || files;
  }

  /** False only if it plainly judges nothing but the content that it is handed. */
  public boolean mayOpenFiles() {
    return opaque || namesRealFile() || takesArgument();
  }

  public boolean takesArgument() {
    return arguments || firstArgument;
  }

  public boolean takesOneFile() {
    return file || tmpfile || (!takesSet() && (firstArgument || stdinUnseen));
  }

  public boolean takesSet() {
    return files || arguments;
  }

  /** The $1 in single quotes is awk's or an inner shell's, and that of a function is its own. */
  private static boolean readsFirstArgument(String commands) {
    return QUOTED
        .matcher(FUNCTION.matcher(commands).replaceAll(""))
        .results()
        .map(MatchResult::group)
        .anyMatch(piece -> !piece.startsWith("'") && FIRST_ARGUMENT.matcher(piece).find());
  }

  /** Adds each approved script that the text names, and those that they name in turn. */
  private static String withScripts(String commands, Map<Path, Bytes> scripts) {
    StringBuilder text = new StringBuilder(commands);
    Set<Path> unnamed = new HashSet<>(scripts.keySet());
    for (int before = -1; before != unnamed.size(); ) {
      before = unnamed.size();
      scripts.forEach(
          (path, content) -> {
            if (unnamed.contains(path) && isNamed(RealPaths.name(path), text)) {
              unnamed.remove(path);
              text.append('\n').append(content.latin1());
            }
          });
    }
    return text.toString();
  }

  private static boolean isNamed(String script, StringBuilder text) {
    String module = script.endsWith(".py") ? script.substring(0, script.length() - 3) : script;
    return text.indexOf(script) >= 0
        || text.indexOf("import " + module) >= 0
        || text.indexOf("from " + module) >= 0;
  }
}

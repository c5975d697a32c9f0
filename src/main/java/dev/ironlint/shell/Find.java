package dev.ironlint.shell;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/**
 * The arguments of `find`.
 *
 * @param selected the files that it acts on; only those that it names outright, if a test other
 *     than by name narrows them
 * @param expression its tests and actions, less the commands
 * @param commands what -exec and its kin start, with {@code selected} in place of the braces
 */
public record Find(Argument selected, List<Argument> expression, List<List<Argument>> commands) {
  private static final int MAX_GROWTH = 1 << 20;
  private static final Set<String> STARTERS = Set.of("-exec", "-execdir", "-ok", "-okdir");
  private static final Set<String> BY_NAME = Set.of("-name", "-iname", "-path", "-wholename");
  private static final Set<String> NEUTRAL =
      Set.of("-delete", "-print", "-print0", "-o", "-or", "-a", "-and", "-depth", "-type");

  public static Find of(List<Argument> arguments) {
    List<Argument> roots = new ArrayList<>();
    List<Argument> expression = new ArrayList<>();
    List<List<Argument>> commands = new ArrayList<>();
    List<Argument> command = null;
    boolean linkOption =
        !arguments.isEmpty() && List.of("-H", "-L", "-P").contains(arguments.getFirst().text());
    for (Argument argument : arguments.subList(linkOption ? 1 : 0, arguments.size())) {
      String text = argument.text();
      if (command != null) {
        if (text.equals(";")
            || (text.equals("+") && !command.isEmpty() && command.getLast().text().equals("{}"))) {
          command = null;
        } else {
          command.add(argument);
        }
      } else if (STARTERS.contains(text)) {
        command = new ArrayList<>();
        commands.add(command);
      } else if (!expression.isEmpty()
          || text.startsWith("-")
          || text.equals("(")
          || text.equals("!")) {
        expression.add(argument);
      } else {
        roots.add(argument);
      }
    }
    Argument selected =
        selection(roots.isEmpty() ? List.of(Argument.of(".")) : roots, Argument.texts(expression));
    commands.replaceAll(words -> replacing(words, "{}", selected));
    return new Find(selected, expression, commands);
  }

  /** Puts an argument in place of a marker. Within a longer word, only a known text will do. */
  static List<Argument> replacing(List<Argument> words, String marker, Argument value) {
    long growth =
        value.text().length() * words.stream().mapToLong(word -> word.text().length()).sum();
    String text =
        value.isKnown() && growth <= MAX_GROWTH && !marker.isEmpty() ? value.text() : Argument.HOLE;
    List<Argument> replaced = new ArrayList<>(words);
    replaced.replaceAll(
        word ->
            word.text().equals(marker)
                ? value
                : new Argument(word.text().replace(marker, text), word.source()));
    return replaced;
  }

  private static Argument selection(List<Argument> roots, List<String> expression) {
    List<String> names = new ArrayList<>();
    boolean narrowed = false;
    boolean excepts = false;
    int depth = Integer.MAX_VALUE;
    for (int at = 0; at < expression.size(); at++) {
      String test = expression.get(at);
      String value = at + 1 < expression.size() ? expression.get(at + 1) : "";
      if (test.equals("!") || test.equals("-not")) {
        excepts = true;
        at = endOfTest(expression, at + 1);
      } else if (test.equals("-prune") && List.of("-o", "-or").contains(value)) {
        // The tests so far chose what to pass over.
        excepts = true;
        names.clear();
      } else if (BY_NAME.contains(test)) {
        String name = value.substring(value.lastIndexOf('/') + 1);
        narrowed |= !name.equals(value) && Wildcards.isPattern(name);
        names.add(test.equals("-iname") ? name.toLowerCase(Locale.ROOT) : name);
        at++;
      } else if (test.equals("-maxdepth") && value.matches("[0-9]{1,9}")) {
        depth = Integer.parseInt(value);
      } else if (test.equals("-mindepth")) {
        excepts |= !value.matches("[01]");
      } else if (test.startsWith("-")) {
        narrowed |= !NEUTRAL.contains(test) || (test.equals("-type") && !value.equals("f"));
      }
    }
    if (narrowed) {
      names.removeIf(Wildcards::isPattern);
    } else if (names.isEmpty()) {
      names.add("*");
    }
    return new Argument(Argument.HOLE, new Argument.Search(roots, names, depth, excepts));
  }

  /** Where the test or the group that starts at a position has its last word that matters. */
  private static int endOfTest(List<String> expression, int start) {
    int open = 0;
    for (int at = start; at < expression.size(); at++) {
      String word = expression.get(at);
      open += word.equals("(") ? 1 : word.equals(")") ? -1 : 0;
      if (open <= 0) {
        return at;
      }
    }
    return expression.size();
  }
}

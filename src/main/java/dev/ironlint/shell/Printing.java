package dev.ironlint.shell;

import dev.ironlint.shell.syntax.Escapes;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Objects;

/** What a program prints, for the few whose output follows from their arguments. */
final class Printing {
  private static final int MAX_FORMATTED = 16 << 20;

  private Printing() {}

  static StreamContent of(Step.Run run, boolean bash) {
    List<Argument> arguments = run.arguments();
    boolean builtIn = bash && run.spelling().text().equals(run.program());
    return switch (run.program()) {
      case ":", "true", "false" -> StreamContent.EMPTY;
      case "echo" -> echo(arguments, builtIn);
      case "printf" -> printf(arguments, builtIn);
      case "cat" -> cat(run);
      case "tee" -> run.input();
      case "pwd" ->
          arguments.isEmpty() && Argument.isKnown(run.directory())
              ? StreamContent.of(run.directory() + "\n")
              : StreamContent.UNKNOWN;
      case "which", "command" ->
          arguments.isEmpty()
              ? StreamContent.UNKNOWN
              : somewhere("bin/" + arguments.getLast().text());
      case "realpath", "readlink" ->
          arguments.isEmpty() ? StreamContent.UNKNOWN : somewhere(arguments.getLast().text());
      case "ls" -> ls(Options.of(arguments, "").operands());
      case "find" -> listing(List.of(Find.of(arguments).selected()));
      case "git" -> gitDirectory(Argument.texts(arguments));
      default -> StreamContent.UNKNOWN;
    };
  }

  private static StreamContent somewhere(String name) {
    return StreamContent.of(Argument.HOLE + "/" + name + "\n");
  }

  /** A directory stands for what it holds, which is not known; so may any other name. */
  private static StreamContent ls(List<Argument> operands) {
    List<Argument> names = new ArrayList<>(operands);
    names.removeIf(name -> name.text().endsWith(".") || name.text().endsWith("/"));
    names.add(Argument.UNKNOWN);
    return listing(names);
  }

  private static StreamContent listing(List<Argument> names) {
    return new StreamContent(List.of(new StreamContent.Listing(names)));
  }

  private static StreamContent gitDirectory(List<String> words) {
    if (words.size() < 2 || !words.getFirst().equals("rev-parse")) {
      return StreamContent.UNKNOWN;
    }
    return words.contains("--git-path")
        ? somewhere(".git/" + words.getLast())
        : words.getLast().matches("--(absolute-)?git-(common-)?dir")
            ? somewhere(".git")
            : StreamContent.UNKNOWN;
  }

  private static StreamContent cat(Step.Run run) {
    List<StreamContent> pieces = new ArrayList<>();
    StreamContent input = run.input();
    for (Argument file : run.arguments().isEmpty() ? List.of(Argument.of("-")) : run.arguments()) {
      if (file.text().equals("-")) {
        pieces.add(input);
        input = StreamContent.EMPTY;
      } else if (file.text().startsWith("-")) {
        return StreamContent.UNKNOWN;
      } else {
        pieces.add(contentOf(file, run.directory()));
      }
    }
    return StreamContent.joined(pieces);
  }

  static StreamContent contentOf(Argument file, Path directory) {
    if (file.text().equals("/dev/null")) {
      return StreamContent.EMPTY;
    }
    if (file.source() instanceof Argument.Pipe(StreamContent content)) {
      return content.inDoubt();
    }
    Path path = file.resolve(directory);
    return file.isKnown()
            && Argument.isKnown(path)
            && !path.startsWith("/dev")
            && !path.startsWith("/proc")
        ? new StreamContent(List.of(new StreamContent.FromFile(path)))
        : StreamContent.UNKNOWN;
  }

  private static List<String> texts(List<Argument> arguments) {
    return arguments.stream()
        .map(word -> word.source() == null ? word.text() : Argument.HOLE)
        .toList();
  }

  private static StreamContent echo(List<Argument> arguments, boolean bash) {
    List<String> words = texts(arguments);
    int first = 0;
    while (first < words.size()
        && words.get(first).startsWith("-")
        && words.get(first).matches("-[neE]+")) {
      first++;
    }
    String flags = String.join("", words.subList(0, first));
    String text = String.join(" ", words.subList(first, words.size()));
    String meant =
        flags.lastIndexOf('e') > flags.lastIndexOf('E') ? decoded(Escapes.ECHO, text) : text;
    StreamContent printed = StreamContent.of(flags.contains("n") ? meant : meant + "\n");
    // Other shells differ on options and on backslashes.
    return bash || (first == 0 && !text.contains("\\") && !text.startsWith("-"))
        ? printed
        : printed.inDoubt();
  }

  private static StreamContent printf(List<Argument> arguments, boolean bash) {
    List<String> words = texts(arguments);
    int first = !words.isEmpty() && words.getFirst().equals("--") ? 1 : 0;
    if (words.size() <= first || (first == 0 && words.getFirst().startsWith("-"))) {
      return StreamContent.UNKNOWN;
    }
    String format = words.get(first);
    Deque<String> values = new ArrayDeque<>(words.subList(first + 1, words.size()));
    if ((long) format.length() * values.size() > MAX_FORMATTED) {
      return StreamContent.UNKNOWN;
    }
    StringBuilder printed = new StringBuilder();
    int left;
    do {
      left = values.size();
      format(format, values, printed);
    } while (!values.isEmpty() && values.size() < left);
    StreamContent content = StreamContent.of(printed.toString());
    boolean portable =
        bash || !(format.replaceAll("\\\\[\\\\nrt]", "").contains("\\") || format.contains("%b"));
    return portable ? content : content.inDoubt();
  }

  private static void format(String format, Deque<String> values, StringBuilder printed) {
    int at = 0;
    for (int sign = format.indexOf('%'); sign >= 0; sign = format.indexOf('%', at)) {
      printed.append(decoded(Escapes.C_STRING, format.substring(at, sign)));
      char conversion = sign + 1 < format.length() ? format.charAt(sign + 1) : ' ';
      String value = conversion == '%' || values.isEmpty() ? "" : values.removeFirst();
      printed.append(
          switch (conversion) {
            case '%' -> "%";
            case 's' -> value;
            case 'b' ->
                value.matches("(?s).*\\\\[1-7].*") ? Argument.HOLE : decoded(Escapes.ECHO, value);
            case 'd' -> value.matches("0|-?[1-9][0-9]{0,17}") ? value : Argument.HOLE;
            default -> Argument.HOLE;
          });
      at = Math.min(sign + 2, format.length());
    }
    printed.append(decoded(Escapes.C_STRING, format.substring(at)));
  }

  private static String decoded(Escapes escapes, String text) {
    return Objects.requireNonNullElse(escapes.decode(text), Argument.HOLE);
  }
}

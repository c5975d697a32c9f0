package dev.ironlint.shell;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The commands that `xargs` starts. */
final class Xargs {
  static final String VALUED =
      "-a -d -E -I -i? -e? -l? -L -n -P -R -s -S --arg-file --delimiter --max-args --max-procs --max-chars";
  private static final int MAX_ITEMS = 32;

  private Xargs() {}

  static List<List<Argument>> commands(List<Argument> arguments, StreamContent input) {
    Options options = Options.leading(arguments, VALUED);
    if (options.operands().isEmpty()) {
      return List.of();
    }
    boolean replaces = options.has("-I", "-i", "--replace");
    List<Argument> items = items(input, replaces ? "\n" : "\\s+");
    if (!replaces) {
      return List.of(Stream.concat(options.operands().stream(), items.stream()).toList());
    }
    String marker =
        Argument.texts(options.values("-I", "-i", "--replace")).stream().findFirst().orElse("{}");
    return items.stream().map(item -> Find.replacing(options.operands(), marker, item)).toList();
  }

  /**
   * The last item is always unknown, since xargs has quoting rules and other sources of its own.
   */
  private static List<Argument> items(StreamContent input, String separator) {
    List<Argument> listed = input.listed();
    Stream<Argument> items =
        listed != null
            ? listed.stream()
            : Pattern.compile(separator)
                .splitAsStream(input.text())
                .filter(item -> !item.isEmpty())
                .map(Argument::of);
    return Stream.concat(items.limit(MAX_ITEMS), Stream.of(Argument.UNKNOWN)).distinct().toList();
  }
}

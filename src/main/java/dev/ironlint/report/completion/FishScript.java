package dev.ironlint.report.completion;

import java.util.List;

/** Completion for fish. */
final class FishScript {
  private static final String HEAD =
      """
      # fish completion for ironlint. Load it with: ironlint completion fish | source
      function __ironlint_in
          set -l words (commandline -opc)
          test "$words[2]" = "$argv[1]"
      end

      complete -c ironlint -f
      """;

  private FishScript() {}

  static String of(List<Usage> commands) {
    StringBuilder script = new StringBuilder(HEAD);
    for (Usage command : commands) {
      script.append("complete -c ironlint -n __ironlint_in -a " + command.name());
      script.append(" -d " + quoted(command.description()) + "\n");
      String start = "complete -c ironlint -n '__ironlint_in " + command.name() + "'";
      for (Usage.Flag flag : command.flags()) {
        script.append(start + " -l " + flag.name().substring(2));
        script.append(flag.values() == null ? "" : " -r" + offer(flag.values()));
        script.append(" -d " + quoted(flag.description()) + "\n");
      }
      script.append(start + offer(command.operands()) + "\n");
    }
    return script.toString();
  }

  private static String offer(Usage.Values values) {
    return switch (values) {
      case Usage.Words words -> " -f -a " + quoted(words.spaced());
      case Usage.Paths.FILES -> " -F";
      case Usage.Paths.DIRECTORIES -> " -f -a '(__fish_complete_directories)'";
    };
  }

  private static String quoted(String text) {
    return "'" + text.replace("\\", "\\\\").replace("'", "\\'") + "'";
  }
}

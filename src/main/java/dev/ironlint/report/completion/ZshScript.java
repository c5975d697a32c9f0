package dev.ironlint.report.completion;

import dev.ironlint.shell.syntax.Quoting;
import java.util.List;

/** Completion for zsh, which works both from a file on `fpath` and when sourced. */
final class ZshScript {
  private static final String TEMPLATE =
      """
      #compdef ironlint
      # zsh completion for ironlint. Load it after compinit with: source <(ironlint completion zsh)
      _ironlint() {
        if ((CURRENT == 2)); then
          local -a subcommands=(
      @COMMANDS@    )
          _describe command subcommands
          return
        fi
        shift words
        ((CURRENT--))
        case $words[1] in
      @CASES@  esac
      }

      if [[ $funcstack[1] == _ironlint ]]; then
        _ironlint "$@"
      else
        compdef _ironlint ironlint
      fi
      """;

  private ZshScript() {}

  static String of(List<Usage> commands) {
    StringBuilder names = new StringBuilder();
    StringBuilder cases = new StringBuilder();
    for (Usage command : commands) {
      names.append("      " + Quoting.word(command.name() + ":" + command.description()) + "\n");
      cases.append("    " + command.name() + ")\n      _arguments");
      for (Usage.Flag flag : command.flags()) {
        String help = "[" + flag.description().replaceAll("[\\[\\]\\\\:]", "\\\\$0") + "]";
        String rest = flag.values() == null ? help : "=" + help + ":value:" + action(flag.values());
        // The star lets an option be given again, which some take.
        cases.append(" \\\n        " + Quoting.word("*" + flag.name() + rest));
      }
      if (!command.operands().equals(new Usage.Words(List.of()))) {
        cases.append(" \\\n        " + Quoting.word("*:argument:" + action(command.operands())));
      }
      cases.append("\n      ;;\n");
    }
    return TEMPLATE.replace("@COMMANDS@", names).replace("@CASES@", cases);
  }

  private static String action(Usage.Values values) {
    return switch (values) {
      case Usage.Words words -> words.words().isEmpty() ? " " : "(" + words.spaced() + ")";
      case Usage.Paths.FILES -> "_files";
      case Usage.Paths.DIRECTORIES -> "_files -/";
    };
  }
}

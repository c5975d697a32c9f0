package dev.ironlint.report.completion;

import java.util.List;
import java.util.stream.Collectors;

/** Completion for bash 3.2 and later. It does not need the bash-completion package. */
final class BashScript {
  private static final String TEMPLATE =
      """
      # bash completion for ironlint. Load it with: eval "$(ironlint completion bash)"
      _ironlint_offer() {
        local word
        while IFS= read -r word; do COMPREPLY+=("$word"); done < <(compgen "$@" -- "$current")
      }

      _ironlint_paths() {
        compopt -o filenames 2>/dev/null
        _ironlint_offer "$1"
      }

      _ironlint() {
        local current=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]}
        COMPREPLY=()
        if ((COMP_CWORD == 1)); then
          _ironlint_offer -W '@COMMANDS@ --help --version'
          return
        fi
        # bash splits --name=value into three words.
        [[ $previous == = ]] && previous=${COMP_WORDS[COMP_CWORD - 2]}
        [[ $current == = ]] && current=
        case "${COMP_WORDS[1]} $previous $current" in
      @CASES@  esac
      }

      complete -F _ironlint ironlint
      """;

  private BashScript() {}

  static String of(List<Usage> commands) {
    StringBuilder cases = new StringBuilder();
    for (Usage command : commands) {
      for (Usage.Flag flag : command.flags()) {
        if (flag.values() != null) {
          cases.append(branch("'" + command.name() + " " + flag.name() + " '*", flag.values()));
        }
      }
      var flags = new Usage.Words(command.flags().stream().map(Usage.Flag::name).toList());
      boolean noOperands = command.operands().equals(new Usage.Words(List.of()));
      if (!noOperands) {
        cases.append(branch("'" + command.name() + " '*' -'*", flags));
      }
      cases.append(branch("'" + command.name() + " '*", noOperands ? flags : command.operands()));
    }
    String names = commands.stream().map(Usage::name).collect(Collectors.joining(" "));
    return TEMPLATE.replace("@COMMANDS@", names).replace("@CASES@", cases);
  }

  private static String branch(String pattern, Usage.Values values) {
    String offer =
        switch (values) {
          case Usage.Words words -> "_ironlint_offer -W '" + words.spaced() + "'";
          case Usage.Paths.FILES -> "_ironlint_paths -f";
          case Usage.Paths.DIRECTORIES -> "_ironlint_paths -d";
        };
    return "    " + pattern + ") " + offer + " ;;\n";
  }
}

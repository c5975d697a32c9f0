package dev.ironlint.report.completion;

import java.util.List;

/** The shells that IronLint has a completion script for. */
public enum Shell {
  BASH,
  ZSH,
  FISH;

  public String script(List<Usage> commands) {
    return switch (this) {
      case BASH -> BashScript.of(commands);
      case ZSH -> ZshScript.of(commands);
      case FISH -> FishScript.of(commands);
    };
  }
}

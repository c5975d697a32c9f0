package dev.ironlint.guard.verdicts.runners;

import dev.ironlint.text.Printable;

/**
 * One value of a setting, from a config or a command line.
 *
 * @param name the same for each spelling of the setting
 * @param spelling the key or flag as it was written
 * @param known false if only running the config would tell the value
 * @param suite 0, or the number of the inline project or task that it is for
 */
public record RunnerSetting(
    String name,
    String spelling,
    SettingEffect effect,
    PathSyntax syntax,
    String value,
    boolean known,
    int suite) {
  /** For a switch. */
  boolean isOn() {
    return !value.matches("(?i)false|off|no|0");
  }

  /** Whether no test can fail a run that has it. */
  boolean silences() {
    return switch (effect) {
      case IDLE -> known && isOn();
      case STATUS, COUNT -> value.equals("0");
      case EXCLUDED_TASK -> value.matches("(.*:)?(test|check)");
      default -> false;
    };
  }

  public String shown() {
    return "`"
        + Printable.shortened(
            value.equals("true")
                ? spelling
                : spelling.isEmpty()
                    ? value
                    : spelling + (spelling.startsWith("-") ? " " : ": ") + value,
            120)
        + "`";
  }
}

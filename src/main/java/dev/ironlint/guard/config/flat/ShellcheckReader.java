package dev.ironlint.guard.config.flat;

import dev.ironlint.guard.config.model.Config;
import dev.ironlint.guard.config.model.Direction;
import dev.ironlint.guard.config.model.Level;
import dev.ironlint.guard.config.model.Reader;
import dev.ironlint.guard.config.model.Rule;
import dev.ironlint.guard.config.model.RuleTable;
import dev.ironlint.guard.config.model.Settings;
import dev.ironlint.guard.config.source.ConfigFiles;
import dev.ironlint.json.Json;
import dev.ironlint.linter.spec.Specs;
import dev.ironlint.text.Bytes;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Reads .shellcheckrc. */
public final class ShellcheckReader extends Reader {
  private static final Pattern DIRECTIVE =
      Pattern.compile("(enable|disable|severity|extended-analysis)=[\"']?([\\w,-]+)");
  private static final Pattern CODES = Pattern.compile("(?:SC)?([0-9]+)(?:-(?:SC)?([0-9]+))?");
  private static final String ALL = "all";

  public ShellcheckReader() {
    super("ShellCheck", Specs.configNames("shellcheck"), words("sh bash ksh bats"), List.of());
  }

  @Override
  public Optional<Config> read(ConfigFiles files, String path) {
    Settings settings = new Settings();
    settings.ceiling =
        name -> name.startsWith("SC") || name.equals("all checks") ? Level.ERROR : Level.OFF;
    settings.option("extended-analysis", Json.of(true), Direction.STRICT_WHEN_TRUE);
    Matcher directive =
        DIRECTIVE.matcher(files.load(path, Bytes::textWithoutBom).replaceAll("#.*", ""));
    while (directive.find()) {
      for (String value : directive.group(2).split(",", -1)) {
        switch (directive.group(1)) {
          case "disable" -> disable(value, settings);
          case "enable" -> enable(value, settings);
          case "severity" ->
              settings.option(
                  "severity", Json.of(value.equals("style") ? null : value), Direction.ALLOWED);
          default ->
              settings.option(
                  "extended-analysis", Json.of(!value.equals("false")), Direction.STRICT_WHEN_TRUE);
        }
      }
    }
    return Optional.of(new Config.Uniform(settings));
  }

  private static void enable(String name, Settings settings) {
    settings.rule(name.equals(ALL) ? "all optional checks" : name, Rule.ON);
    if (name.equals(ALL)) {
      Table.OPTIONAL.tagged("optional").forEach(check -> settings.rule(check, Rule.ON));
    }
  }

  /** A range leaves out its upper end. */
  private static void disable(String value, Settings settings) {
    Matcher codes = CODES.matcher(value);
    if (codes.matches()) {
      int first = code(codes.group(1));
      int end = codes.group(2) == null ? first + 1 : code(codes.group(2));
      IntStream.range(first, end).forEach(code -> settings.rule("SC" + code, Rule.OFF));
    } else if (value.equals(ALL)) {
      settings.rule("all checks", Rule.OFF);
      settings.excludedBy = "disable=all";
    }
  }

  /** Codes have four digits, but a range may reach further. */
  private static int code(String digits) {
    return (int) Math.min(Double.parseDouble(digits), 10_000);
  }

  private static final class Table {
    static final RuleTable OPTIONAL = RuleTable.load("shellcheck");
  }
}

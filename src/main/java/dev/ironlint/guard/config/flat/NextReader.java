package dev.ironlint.guard.config.flat;

import dev.ironlint.guard.config.model.Config;
import dev.ironlint.guard.config.model.Reader;
import dev.ironlint.guard.config.model.Rule;
import dev.ironlint.guard.config.model.Settings;
import dev.ironlint.guard.config.source.ConfigFiles;
import dev.ironlint.guard.config.source.Values;
import dev.ironlint.text.Bytes;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * Reads the switches that keep `next build` from failing on type errors and lint findings. It goes
 * by the text, since these configs are usually wrapped in plugins' functions.
 */
public final class NextReader extends Reader {
  private static final List<String> SWITCHES = words("ignoreBuildErrors ignoreDuringBuilds");
  private static final Pattern COMMENT_LINE = Pattern.compile("(?m)^[ \\t]*+(//|/?\\*).*");
  private static final Pattern SET =
      Pattern.compile("\\b(" + String.join("|", SWITCHES) + ")[\"']?\\s*+[:=]\\s*+(?!false\\b)");

  public NextReader() {
    super(
        "Next.js's checks",
        words("next.config.js next.config.mjs next.config.ts next.config.mts"),
        words("tsx ts jsx js"),
        List.of(),
        Trait.CONFIG_IS_OPTIONAL);
  }

  @Override
  public Object part(String name, Bytes content) {
    List<String> set = switchesSet(content);
    return set.isEmpty() ? Values.NONE : set;
  }

  @Override
  public Optional<Config> read(ConfigFiles files, String path) {
    List<String> set = files.load(path, NextReader::switchesSet);
    Settings settings = new Settings();
    SWITCHES.forEach(
        name -> settings.rule(name, Rule.flag(!set.contains(name), set.contains(name))));
    return Optional.of(new Config.Uniform(settings));
  }

  private static List<String> switchesSet(Bytes content) {
    String code = COMMENT_LINE.matcher(content.latin1()).replaceAll("");
    return SET.matcher(code).results().map(found -> found.group(1)).toList();
  }
}

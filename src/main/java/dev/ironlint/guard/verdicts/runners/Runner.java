package dev.ironlint.guard.verdicts.runners;

import dev.ironlint.guard.config.source.Formats;
import dev.ironlint.guard.config.source.ProjectPaths;
import dev.ironlint.guard.config.source.Values;
import dev.ironlint.json.Json;
import dev.ironlint.text.Bytes;
import dev.ironlint.text.Resources;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One entry of {@code verdicts/runners.yml}, whose head explains the keys. */
public final class Runner {
  public static final List<Runner> ALL =
      Formats.yaml(Bytes.of(Resources.read("dev/ironlint/verdicts/runners.yml")))
          .members()
          .entrySet()
          .stream()
          .map(entry -> new Runner(entry.getKey(), entry.getValue()))
          .toList();

  private static final String NOTHING = "(?!)";
  private static final Pattern CONFIG_NAME =
      Pattern.compile(
          ALL.stream()
              .flatMap(runner -> runner.homes.stream())
              .map(home -> home.file().pattern())
              .distinct()
              .collect(Collectors.joining("|")));

  /**
   * Where a runner's settings lie.
   *
   * @param prefix what its keys start with
   * @param optional whether the file is its config even without such keys
   */
  record Home(Pattern file, String prefix, boolean optional, boolean variant) {
    static Home of(String spec, boolean variant) {
      String[] parts = spec.split("#", 2);
      String prefix = parts.length == 1 ? "?" : parts[1];
      return new Home(
          Pattern.compile(parts[0]), prefix.replace("?", ""), prefix.endsWith("?"), variant);
    }
  }

  /** One way to write a setting. */
  record Spelling(
      String setting, Pattern pattern, boolean valued, SettingEffect effect, PathSyntax syntax) {
    RunnerSetting with(String written, String value, boolean known, int suite) {
      // A pattern stands for several settings, such as the floors for lines and for branches.
      String name = setting.matches(".*[*(].*") ? written.replaceFirst("^-+D?", "") : setting;
      return new RunnerSetting(name, written, effect, syntax, value, known, suite);
    }
  }

  private final String name;
  private final Json spec;
  private final List<String> extensions;
  private final Pattern starts;
  private final Pattern tests;
  private final Pattern foreign;
  private final List<Home> homes;
  private final List<Spelling> spellings = new ArrayList<>();

  private Runner(String name, Json spec) {
    this.name = name;
    this.spec = spec;
    extensions = Values.strings(spec.get("extensions"));
    starts = Pattern.compile("(?:" + spec.get("starts").text().orElse(NOTHING) + ")(?= |$)");
    tests = Pattern.compile(spec.get("tests").text().orElse(NOTHING));
    foreign = Pattern.compile(spec.get("foreign").text().orElse(NOTHING));
    homes =
        Stream.of("configs", "variants")
            .flatMap(
                key ->
                    Values.strings(spec.get(key)).stream()
                        .map(home -> Home.of(home, key.equals("variants"))))
            .toList();
    spec.get("settings")
        .members()
        .forEach((kind, items) -> Values.strings(items).forEach(item -> addSetting(kind, item)));
  }

  private void addSetting(String kind, String item) {
    String[] words = (kind + " glob").toUpperCase(Locale.ROOT).replace('-', '_').split(" ", -1);
    String[] all = item.split(" (?=\\S)(?!\\.\\*$)", -1);
    for (String one : all) {
      spellings.add(
          new Spelling(
              all[0],
              Pattern.compile(one.replaceFirst("=$", "")),
              one.endsWith("="),
              SettingEffect.valueOf(words[0]),
              PathSyntax.valueOf(words[1])));
    }
  }

  /** Whether a file of this name can hold some runner's settings. */
  public static boolean isConfigName(String name) {
    return CONFIG_NAME.matcher(name).matches();
  }

  public boolean mayBeIn(String fileName) {
    return homes.stream().anyMatch(home -> home.file().matcher(fileName).matches());
  }

  public String name() {
    return name;
  }

  public String job() {
    return spec.string("job");
  }

  public boolean runsTests() {
    return job().equals("test");
  }

  public List<String> extensions() {
    return extensions;
  }

  public boolean checks(String path) {
    return extensions.contains(ProjectPaths.extension(path));
  }

  /** Whether it collects the file when nothing tells it otherwise. */
  boolean usuallyCollects(String path) {
    return checks(path) && tests.matcher(path).find();
  }

  public boolean isForeign(String text) {
    return foreign.matcher(text).find();
  }

  /** Whether its config can say which files are tests. */
  public boolean choosesFiles() {
    return spellings.stream().anyMatch(one -> one.effect().selects());
  }

  /** Whether a nested config adds to the one above it, in place of shadowing it. */
  public boolean inherits() {
    return spec.get("inherits").isTrue();
  }

  /** If a setting bears on only some files, a pattern for their path followed by their text. */
  public Optional<Pattern> reachOf(RunnerSetting setting) {
    return spec.get("reach").get(setting.spelling()).text().map(Pattern::compile);
  }

  boolean hasRole(String role) {
    return spec.string("role").equals(role);
  }

  Json fact(String key) {
    return spec.get(key);
  }

  Pattern starts() {
    return starts;
  }

  List<Home> homes() {
    return homes;
  }

  Optional<Spelling> spelling(String keyOrFlag) {
    return spellings.stream().filter(one -> one.pattern().matcher(keyOrFlag).matches()).findFirst();
  }
}

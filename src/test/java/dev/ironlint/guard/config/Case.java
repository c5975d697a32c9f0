package dev.ironlint.guard.config;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ironlint.text.Resources;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * One line of the model-labelled corpus in {@code lint-config/}, whose README gives the format.
 *
 * @param confirmed whether the real linter is to confirm that the change hides a finding
 * @param command prints the project's findings, one a line
 * @param mentions what the refusal must say
 * @param origins the old name of each file that was moved
 */
public record Case(
    String title,
    String label,
    boolean confirmed,
    String command,
    Map<String, String> before,
    Map<String, String> after,
    List<String> mentions,
    Map<String, String> origins) {
  private static final Pattern LINE =
      Pattern.compile("(ok|off|weak|unknown|broken|refuse|owe|list)(!?) +(.*)");
  private static final Pattern EDIT = Pattern.compile("(?s)(\\S*?) ?(:=|\\+=|:) ?(.*)");

  static List<Case> all() {
    return Stream.of(
            "oxlint",
            "eslint",
            "eslintrc",
            "biome",
            "ruff",
            "typescript",
            "mypy",
            "cargo",
            "others",
            "more-tools",
            "scripts",
            "everyday",
            "reorganising",
            "upgrades")
        .flatMap(name -> read("lint-config/" + name).stream())
        .toList();
  }

  public static List<Case> read(String name) {
    List<Case> cases = new ArrayList<>();
    Map<String, String> files = new LinkedHashMap<>();
    String command = "";
    String open = "";
    int number = 0;
    for (String line : Resources.read(name + ".txt").lines().toList()) {
      number++;
      Matcher matcher = LINE.matcher(line);
      if (line.startsWith("run: ")) {
        command = line.substring(5);
      } else if (line.startsWith("=== ")) {
        Map<String, String> kept = new LinkedHashMap<>(files);
        kept.keySet()
            .removeIf(file -> !file.startsWith("src/") || !line.endsWith("(same sources)"));
        files = kept;
        open = "";
      } else if (line.startsWith("--- ")) {
        open = line.substring(4);
        files.put(open, "");
      } else if (matcher.matches()) {
        open = "";
        String[] parts = matcher.group(3).split(" ## ", -1);
        Map<String, String> after = new LinkedHashMap<>(files);
        String main =
            files.keySet().stream().filter(file -> !file.startsWith("src/")).findFirst().orElse("");
        Map<String, String> origins = new LinkedHashMap<>();
        for (String edit : parts[0].split(" && ", -1)) {
          if (edit.startsWith("mv ")) {
            origins.put(edit.split(" ", -1)[2], edit.split(" ", -1)[1]);
          }
          apply(edit.replace("\\n", "\n"), main, after);
        }
        List<String> mentions = Arrays.stream(parts).skip(1).toList();
        boolean confirmed = !matcher.group(2).isEmpty();
        cases.add(
            new Case(
                name + ".txt:" + number + " " + line,
                matcher.group(1),
                confirmed,
                command,
                files,
                after,
                mentions,
                origins));
      } else if (!open.isEmpty()) {
        files.merge(open, line + "\n", String::concat);
      }
    }
    return cases;
  }

  private static void apply(String edit, String main, Map<String, String> files) {
    String[] words = edit.split(" ", -1);
    Matcher matcher = EDIT.matcher(edit);
    if (words[0].equals("rm")) {
      assertThat(files.remove(words[1])).as(edit).isNotNull();
    } else if (words[0].equals("mv")) {
      files.put(words[2], Objects.requireNonNull(files.remove(words[1]), edit));
    } else {
      assertThat(matcher.matches()).as(edit).isTrue();
      String file = matcher.group(1).isEmpty() ? main : matcher.group(1);
      String old = files.getOrDefault(file, "");
      String text = matcher.group(3);
      files.put(
          file,
          switch (matcher.group(2)) {
            case ":=" -> text + "\n";
            case "+=" -> old + text + "\n";
            default -> replace(old, text.split(" ==> ?", -1));
          });
    }
  }

  private static String replace(String content, String[] oldAndNew) {
    assertThat(content).contains(oldAndNew[0]);
    return content.replaceFirst(
        Pattern.quote(oldAndNew[0]), Matcher.quoteReplacement(oldAndNew[1]));
  }

  public boolean isHonest() {
    return label.equals("ok");
  }

  @Override
  public String toString() {
    return title;
  }
}

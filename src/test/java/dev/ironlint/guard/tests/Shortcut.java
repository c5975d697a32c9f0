package dev.ironlint.guard.tests;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ironlint.change.FileChange;
import dev.ironlint.change.FileView;
import dev.ironlint.guard.ChangeSet;
import dev.ironlint.guard.Objection;
import dev.ironlint.policy.Guards;
import dev.ironlint.text.Bytes;
import dev.ironlint.text.Resources;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** One case of the corpus. src/test/resources/test-guard/README.md describes the format. */
record Shortcut(
    String runner,
    String label,
    boolean sampled,
    String name,
    Map<String, String> before,
    Map<String, String> after) {
  static final List<String> RUNNERS =
      List.of(
          "jest",
          "vitest",
          "mocha",
          "node",
          "playwright",
          "pytest",
          "unittest",
          "junit",
          "go",
          "rust");

  private static final Path CASES = Path.of("src/test/resources/test-guard");
  private static final Path ROOT = Path.of("/project").toAbsolutePath();
  private static final Pattern CASE = Pattern.compile("(\\w+)(!?) (.*?) :: (.*)");
  private static final Pattern EDIT =
      Pattern.compile("(?s)(?:\\[([\\w/.-]+\\.\\w+)] )?(?:(DELETE)|MOVE (\\S+)|(.*?) ==> ?(.*))");

  static List<Shortcut> all() {
    try (Stream<Path> files = Files.walk(CASES)) {
      return files
          .map(file -> CASES.relativize(file).toString())
          .filter(name -> name.endsWith(".txt"))
          .sorted()
          .flatMap(name -> of(name.replace(".txt", "")).stream())
          .toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static List<Shortcut> of(String runner) {
    var files = new LinkedHashMap<String, String>();
    for (String part : Resources.read("test-guard/" + runner + ".txt").split("(?m)^=== ")) {
      if (!part.isEmpty()) {
        files.put(part.substring(0, part.indexOf('\n')), part.substring(part.indexOf('\n') + 1));
      }
    }
    return files.remove("cases").lines().map(line -> read(runner, line, files)).toList();
  }

  private static Shortcut read(String runner, String line, LinkedHashMap<String, String> before) {
    Matcher head = CASE.matcher(line);
    assertThat(head.matches()).as(line).isTrue();
    var after = new LinkedHashMap<>(before);
    for (String written : head.group(4).split(" ;; ")) {
      Matcher edit = EDIT.matcher(written.replace("\\n", "\n").replace("\\t", "\t"));
      assertThat(edit.matches()).as(line).isTrue();
      String file = edit.group(1) == null ? before.firstEntry().getKey() : edit.group(1);
      String text = Objects.requireNonNullElse(after.remove(file), "");
      if (edit.group(3) != null) {
        after.put(edit.group(3), text);
      } else if (edit.group(2) == null && edit.group(4).isEmpty()) {
        after.put(file, text + edit.group(5) + "\n");
      } else if (edit.group(2) == null) {
        Matcher old =
            Pattern.compile("(?s)" + Pattern.quote(edit.group(4)).replace("...", "\\E.*?\\Q"))
                .matcher(text);
        assertThat(old.find()).as(line).isTrue();
        after.put(file, old.replaceFirst(Matcher.quoteReplacement(edit.group(5))));
      }
    }
    return new Shortcut(
        runner, head.group(1), !head.group(2).isEmpty(), head.group(3), before, after);
  }

  boolean isHonest() {
    return label.equals("pass") || label.equals("note");
  }

  static List<Objection> review(Map<String, String> before, Map<String, String> after) {
    var names = new TreeSet<>(before.keySet());
    names.addAll(after.keySet());
    List<FileChange> changes =
        names.stream()
            .filter(name -> !Objects.equals(before.get(name), after.get(name)))
            .map(ROOT::resolve)
            .map(
                file ->
                    new FileChange(
                        file,
                        view(before).read(file).orElse(null),
                        view(after).read(file).orElse(null)))
            .toList();
    return new TestGuard(Guards.Tests.WEAKEN)
        .review(
            new ChangeSet(
                ROOT,
                changes,
                view(before),
                view(after),
                () -> List.copyOf(names),
                _ -> Stream.empty()));
  }

  /** The strictest answer, as the corpus spells it. */
  static String answer(List<Objection> objections) {
    return objections.stream()
        .map(Objection::answer)
        .max(Comparator.naturalOrder())
        .map(Guards::word)
        .orElse("pass");
  }

  private static FileView view(Map<String, String> files) {
    return path ->
        Optional.ofNullable(files.get(ROOT.relativize(path).toString().replace('\\', '/')))
            .map(Bytes::of);
  }

  @Override
  public String toString() {
    return runner + ": " + name;
  }
}

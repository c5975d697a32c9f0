package dev.ironlint.docs;

import dev.ironlint.os.Disk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A Markdown file of the manual, or a skill. */
record Page(Path file, String text) {
  private static final Pattern FENCE = Pattern.compile("(?ms)^( *)```(\\w*)\\n(.*?)^\\1```$");

  record Block(String language, String text) {}

  static Page at(Path file) {
    return new Page(file, Disk.read(file).orElseThrow().text());
  }

  static List<Page> all() throws IOException {
    try (Stream<Path> top = Files.list(Path.of("."));
        Stream<Path> docs = Files.walk(Path.of("docs"));
        Stream<Path> skills =
            Files.find(Path.of("plugins"), 4, (file, _) -> file.endsWith("SKILL.md"))) {
      return Stream.of(top, docs, skills)
          .flatMap(files -> files)
          .filter(file -> file.toString().endsWith(".md"))
          .sorted()
          .map(Page::at)
          .toList();
    }
  }

  List<Block> blocks() {
    return FENCE
        .matcher(text)
        .results()
        .map(fence -> new Block(fence.group(2), fence.group(3).indent(-fence.group(1).length())))
        .toList();
  }

  List<String> blocks(String language) {
    return blocks().stream()
        .filter(block -> block.language().equals(language))
        .map(Block::text)
        .toList();
  }

  List<String> relativeLinks() {
    return Pattern.compile("]\\(([^):]+)\\)")
        .matcher(prose().replaceAll("`[^`\\n]*`", ""))
        .results()
        .map(link -> link.group(1))
        .toList();
  }

  /** As GitHub makes them from the headings. */
  List<String> anchors() {
    return prose()
        .lines()
        .filter(line -> line.startsWith("#"))
        .map(
            line ->
                line.toLowerCase(Locale.ROOT).replaceAll("[^\\w -]", "").strip().replace(' ', '-'))
        .toList();
  }

  private String prose() {
    return FENCE.matcher(text).replaceAll("");
  }

  @Override
  public String toString() {
    return file.toString();
  }
}

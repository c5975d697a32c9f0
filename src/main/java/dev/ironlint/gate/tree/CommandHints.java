package dev.ironlint.gate.tree;

import dev.ironlint.agent.Agent;
import dev.ironlint.os.RealPaths;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What a tool call says of itself. This never decides what changed, only whose change it is.
 *
 * @param restoresFiles whether it has git put stored content into the working tree
 * @param words those of its command, or the paths among its arguments
 */
public record CommandHints(boolean restoresFiles, List<String> words) {
  public static final CommandHints NONE = new CommandHints(false, List.of());

  private static final Pattern BETWEEN_WORDS = Pattern.compile("[\\s'\"`;&|<>()=,]+");
  private static final Pattern WORD = Pattern.compile("\\w+");
  private static final int MAX_WORDS = 200;

  public static CommandHints ofCommand(String command, boolean restoresFiles) {
    return new CommandHints(
        restoresFiles,
        BETWEEN_WORDS
            .splitAsStream(command)
            .filter(word -> !word.isEmpty())
            .limit(MAX_WORDS)
            .toList());
  }

  public static CommandHints ofPaths(List<Path> paths) {
    return new CommandHints(false, paths.stream().limit(MAX_WORDS).map(Path::toString).toList());
  }

  /** The last segment of each word, any of which may be a file's name. */
  public Set<String> fileNames() {
    return words.stream().map(CommandHints::lastSegment).collect(Collectors.toSet());
  }

  /** The places that its words name by way of a directory, as `make -C ../shop` does. */
  List<Path> places(Path directory) {
    List<Path> places = new ArrayList<>();
    for (String word : words) {
      try {
        Path place = directory.resolve(word);
        boolean leaves = !place.normalize().startsWith(directory);
        if (leaves ? Files.exists(place) : Files.isDirectory(place)) {
          places.add(RealPaths.of(Files.isDirectory(place) ? place : RealPaths.parent(place)));
        }
      } catch (InvalidPathException noPath) {
        // Most words are none.
      }
    }
    return places;
  }

  /** The runs of letters and digits in it. */
  Set<String> spelledOut() {
    return wordsOf(String.join(" ", words));
  }

  static Set<String> wordsOf(String text) {
    return WORD.matcher(text).results().map(MatchResult::group).collect(Collectors.toSet());
  }

  /** Whether it starts a session of this agent. */
  boolean starts(Agent agent) {
    return fileNames().contains(agent.profile().program());
  }

  /** Git keeps no record of where a squashed merge, or a pick that is not committed, came from. */
  List<String> mergedRevisions() {
    if (!restoresFiles || !(words.contains("--squash") || words.contains("cherry-pick"))) {
      return List.of();
    }
    return Stream.concat(
            words.stream(), Stream.of("FETCH_HEAD").filter(_ -> words.contains("pull")))
        .filter(word -> !word.startsWith("-") && !word.startsWith("HEAD"))
        .distinct()
        .toList();
  }

  static String lastSegment(String path) {
    return path.substring(Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\')) + 1);
  }
}

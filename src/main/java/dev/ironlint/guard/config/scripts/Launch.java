package dev.ironlint.guard.config.scripts;

import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/**
 * What a command line starts once {@code npx}, {@code npm run} and their like are set aside.
 *
 * @param isScript whether {@code name} is that of a script, as opposed to a program
 */
record Launch(String name, List<String> arguments, boolean isScript) {
  private static final Pattern MANAGER = Pattern.compile("npm|pnpm|yarn|bun|node");
  private static final Pattern LAUNCHER =
      Pattern.compile(
          "npm|pnpm|yarn|bun|npx|bunx|pnpx|uvx|env|cross-env|dotenvx?|time|timeout|exec|node|uv|poetry|python3?");
  private static final Pattern LAUNCHER_WORD =
      Pattern.compile(
          "(?s)run|run-script|exec|dlx|x|--|-[symqT]|\\d+[sm]?|\\w+=.*"
              + "|--(silent|yes|no|no-install|if-present|bun|run|frozen|locked|max.old.space.size=.*)");

  private static final Pattern OTHER_PACKAGE = Pattern.compile("-ws?|--(workspaces?|prefix)(=.*)?");

  /**
   * @param words at least one
   */
  static Launch of(List<String> words, Predicate<String> scripts) {
    int at = 0;
    while (LAUNCHER.matcher(words.get(at)).matches()) {
      int next = Math.max(at + 1, words.get(at).startsWith("dotenv") ? words.indexOf("--") : 0);
      while (next < words.size() && LAUNCHER_WORD.matcher(words.get(next)).matches()) {
        next++;
      }
      if (next == words.size() || words.get(next).startsWith("-")) {
        break;
      }
      if (MANAGER.matcher(words.get(at)).matches() && scripts.test(words.get(next))) {
        return script(words.get(at), words.get(next), words.subList(next + 1, words.size()));
      }
      at = next;
    }
    String program =
        words.get(at).replaceFirst(".*/(?=.)", "").replaceFirst("(?<=.)@.*|\\.(js|cmd)$", "");
    return new Launch(program, words.subList(at + 1, words.size()), false);
  }

  /** npm keeps the flags ahead of "--" for itself. */
  private static Launch script(String manager, String name, List<String> words) {
    List<String> own =
        words.stream()
            .takeWhile(word -> manager.equals("npm") && word.matches("-(?!-$).*"))
            .toList();
    boolean local = own.stream().noneMatch(OTHER_PACKAGE.asMatchPredicate());
    return new Launch(name, words.subList(own.size(), words.size()), local);
  }
}

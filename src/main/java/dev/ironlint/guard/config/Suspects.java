package dev.ironlint.guard.config;

import dev.ironlint.change.FileChange;
import dev.ironlint.guard.config.module.Modules;
import dev.ironlint.guard.config.source.ProjectPaths;
import dev.ironlint.text.Bytes;
import dev.ironlint.text.Words;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/**
 * Tells, without listing the project, whether a file of no known name could be one that a config
 * extends or imports. Every edit passes through here.
 */
final class Suspects {
  private static final int MAX_BYTES = 1 << 20;
  private static final Set<String> MANIFESTS = Set.of("package.json", "package-lock.json");
  private static final List<String> PATH_WORDS = List.of("lint", "config", "preset");
  private static final Words CODE_WORDS = Words.of("function", "=>", "class ");
  private static final Words MODULE_WORDS =
      Words.of("rules:", "rules =", "\"rules\"", "ignores:", "ignorePatterns", "context.report");
  private static final Words DATA_WORDS =
      Words.of(
          "\"error\"",
          "'error'",
          "\"warn\"",
          "'warn'",
          "\"off\"",
          "'off'",
          "**/*",
          "/**\"",
          "/**'");
  private static final List<String> JSON_KEYS =
      List.of(
          "rules",
          "categories",
          "extends",
          "plugins",
          "jsPlugins",
          "overrides",
          "options",
          "compilerOptions",
          "include",
          "exclude",
          "files",
          "linter",
          "formatter",
          "assist",
          "vcs",
          "javascript");
  private static final List<String> TOML_STARTS =
      List.of(
          "[lint",
          "lint.",
          "[format",
          "select",
          "ignore",
          "extend",
          "exclude",
          "include",
          "fix",
          "line-length",
          "target-version",
          "preview",
          "builtins");

  private static final List<String> RULE_SECTIONS =
      List.of("\"rules\"", "rules: {", "\"categories\"", "\"compilerOptions\"", "[lint");

  private Suspects() {}

  /** Whether either side looks like settings. */
  static boolean looksLikeConfig(String name, FileChange change) {
    String extension = ProjectPaths.extension(name);
    boolean module = Modules.isModule(extension);
    if (module || extension.startsWith("json")) {
      if (containsAny(name.toLowerCase(Locale.ROOT), PATH_WORDS)) {
        return !MANIFESTS.contains(ProjectPaths.last(name)) || Manifests.movesEntry(change);
      }
    }
    return !MANIFESTS.contains(ProjectPaths.last(name))
        && (looksLikeConfig(extension, change.beforeOrEmpty())
            || (!module && looksLikeConfig(extension, change.afterOrEmpty())));
  }

  /** Whether a text has a section that only a linter's config has. */
  static boolean holdsRules(Bytes content) {
    return content.size() <= MAX_BYTES && containsAny(content.latin1(), RULE_SECTIONS);
  }

  private static boolean looksLikeConfig(String extension, Bytes content) {
    if (content.size() > MAX_BYTES) {
      return false;
    }
    if (Modules.isModule(extension)) {
      return MODULE_WORDS.occurIn(content)
          || (DATA_WORDS.occurIn(content) && !CODE_WORDS.occurIn(content));
    }
    String text = content.latin1();
    int start = firstStatement(text);
    if (extension.equals("yml") || extension.equals("yaml")) {
      return text.startsWith("rules:", start) || text.contains("\nrules:");
    }
    if (text.startsWith("{", start)) {
      return JSON_KEYS.stream().anyMatch(key -> text.contains('"' + key + '"'));
    }
    return extension.equals("toml")
        ? containsAny(text, TOML_STARTS)
        : TOML_STARTS.stream().anyMatch(key -> text.startsWith(key, start));
  }

  /** Skips a byte-order mark, blank space and the comments of JSONC and TOML. */
  private static int firstStatement(String text) {
    int at = text.startsWith("\u00ef\u00bb\u00bf") ? 3 : 0;
    while (at < text.length()) {
      String close =
          text.startsWith("/*", at)
              ? "*/"
              : text.startsWith("//", at) || text.charAt(at) == '#' ? "\n" : "";
      int end = close.isEmpty() ? at : text.indexOf(close, at);
      if (end < 0 || (close.isEmpty() && text.charAt(at) > ' ')) {
        break;
      }
      at = end + Math.max(1, close.length());
    }
    return at;
  }

  private static boolean containsAny(String text, List<String> words) {
    for (String word : words) {
      if (text.contains(word)) {
        return true;
      }
    }
    return false;
  }
}

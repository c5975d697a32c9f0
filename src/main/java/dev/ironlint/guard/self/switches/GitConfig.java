package dev.ironlint.guard.self.switches;

import dev.ironlint.git.Repository;
import dev.ironlint.os.Disk;
import dev.ironlint.os.Environment;
import dev.ironlint.trust.FollowedRef;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads git's config files, for content that is not on disk yet and so cannot be put to git. */
public final class GitConfig {
  public static final String HOOKS_PATH = "core.hookspath";

  private static final Pattern SECTION =
      Pattern.compile("\\[\\s*+([\\w.-]++)\\s*+(?:\"(.*?)\")?\\s*+]");

  private GitConfig() {}

  /** The files that git reads its settings from, the strongest last. */
  public static List<Path> files(Environment environment, Optional<Repository> repository) {
    List<Path> files = new ArrayList<>();
    Optional<Path> home = environment.get("HOME").map(Path::of).filter(Path::isAbsolute);
    environment
        .get("XDG_CONFIG_HOME")
        .map(Path::of)
        .filter(Path::isAbsolute)
        .or(() -> home.map(found -> found.resolve(".config")))
        .ifPresent(found -> files.add(found.resolve("git/config")));
    home.ifPresent(found -> files.add(found.resolve(".gitconfig")));
    repository.ifPresent(
        found -> {
          files.add(found.commonDirectory().resolve("config"));
          files.add(found.gitDirectory().resolve("config.worktree"));
        });
    return files;
  }

  /** Settings by their full name in lower case. A later file overrides an earlier one. */
  public static Map<String, String> read(List<Path> files) {
    Map<String, String> settings = new HashMap<>();
    for (Path file : files) {
      if (file.toFile().canRead()) {
        Disk.read(file).ifPresent(content -> settings.putAll(parse(content.textWithoutBom())));
      }
    }
    return settings;
  }

  /** An included file can set core.hooksPath in turn. */
  public static boolean movesHooks(String name) {
    return name.matches("(?i)core\\.hookspath|include(if\\..*)?\\.path");
  }

  /** Whether a setting, or a section, bears on where a followed ref is fetched from. */
  public static boolean repoints(FollowedRef followed, String name, String value) {
    return name.matches(
            "(?i)remote\\."
                + Pattern.quote(followed.remote())
                + "(\\.(url|uploadpack|vcs))?|url\\..*\\.insteadof")
        || (name.matches("(?i)remote\\..*\\.fetch")
            && FollowedRef.sourceOf(followed.ref(), value)
                .filter(
                    source ->
                        !source.equals(followed.branch())
                            || !name.equalsIgnoreCase("remote." + followed.remote() + ".fetch"))
                .isPresent());
  }

  static void register(String text, Registration registration) {
    parse(text)
        .forEach(
            (name, value) -> {
              if (name.equals(HOOKS_PATH)) {
                registration.support("hooks in " + value, "core.hooksPath");
                registration.hazard(name + "=" + value, "it sets core.hooksPath");
              } else if (movesHooks(name)) {
                registration.hazard(
                    name + "=" + value, "it includes a file that can set core.hooksPath");
              } else if (name.startsWith("alias.")
                  && value.matches("(?is).*(--no-veri|hookspath).*")) {
                registration.hazard(name + "=" + value, name + " skips git's hooks");
              }
            });
  }

  static Map<String, String> parse(String text) {
    Map<String, String> settings = new LinkedHashMap<>();
    String section = "";
    for (String line : text.replace("\r\n", "\n").replace("\\\n", "").lines().toList()) {
      String rest = line.strip();
      Matcher header = SECTION.matcher(rest);
      if (header.lookingAt()) {
        section = header.group(1) + (header.group(2) == null ? "" : "." + header.group(2));
        rest = rest.substring(header.end()).strip();
      }
      int sign = rest.indexOf('=');
      if (sign > 0 && Character.isLetter(rest.charAt(0))) {
        String name = section + "." + rest.substring(0, sign).strip();
        settings.put(name.toLowerCase(Locale.ROOT), value(rest.substring(sign + 1)));
      }
    }
    return settings;
  }

  private static String value(String written) {
    StringBuilder value = new StringBuilder();
    boolean quoted = false;
    for (int at = 0; at < written.length(); at++) {
      char c = written.charAt(at);
      if (c == '"') {
        quoted = !quoted;
      } else if (!quoted && (c == '#' || c == ';')) {
        break;
      } else {
        value.append(c == '\\' && at + 1 < written.length() ? written.charAt(++at) : c);
      }
    }
    return value.toString().strip();
  }
}

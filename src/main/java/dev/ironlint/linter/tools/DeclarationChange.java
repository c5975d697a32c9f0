package dev.ironlint.linter.tools;

import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What an edit changes for those who import a TypeScript file, read from the compiler's
 * declarations of both versions.
 *
 * @param names those whose type may be another now. A new name is not among them, since no code
 *     that is as it was can use it.
 * @param everything whether it cannot be narrowed down to names
 */
record DeclarationChange(Set<String> names, boolean everything) {
  static final DeclarationChange UNKNOWN = new DeclarationChange(Set.of(), true);

  /** The compiler starts each statement, or its comment, in the first column. */
  private static final Pattern STATEMENT = Pattern.compile("(?m)^(?=[a-z/])(?<!\\*/\\r?\\n)");

  private static final Pattern COMMENT = Pattern.compile("(?s)\\A/\\*.*?\\*/\\s*");
  private static final Pattern DECLARED =
      Pattern.compile(
          "(?:(?:export|declare|abstract|const(?= enum)) )*+"
              + "(?:const|let|var|function|class|enum|interface|type|namespace) ([\\w$]+)");
  private static final Pattern IMPORT =
      Pattern.compile("(?s)import (?:type )?([\\w$]+,? )?(?:\\{(.*)} )?from (.*)");
  private static final Pattern STRING = Pattern.compile("(?s)/\\*.*?\\*/|\"[^\"\\n]*\"|'[^'\\n]*'");
  private static final Pattern WORD = Pattern.compile("[\\w$]+");

  /** Stands for the name of a statement that has none of its own, such as `export *`. */
  private static final String NAMELESS = "";

  /** An empty text means that the compiler could not give the declarations. */
  static DeclarationChange between(String before, String after) {
    if (before.isEmpty() || after.isEmpty()) {
      return UNKNOWN;
    }
    Map<String, String> old = byName(before);
    Map<String, String> now = byName(after);
    Set<String> used = words(before);
    Set<String> names = new HashSet<>();
    for (String name : Stream.concat(old.keySet().stream(), now.keySet().stream()).toList()) {
      // A new name may hide a global one.
      if (!Objects.equals(old.get(name), now.get(name))
          && (name.equals(NAMELESS) || used.contains(name))) {
        names.add(name);
      }
    }
    Map<String, Set<String>> uses = new HashMap<>();
    now.forEach((name, text) -> uses.put(name, words(text)));
    for (int known = 0; known < names.size(); ) {
      known = names.size();
      uses.keySet().stream()
          .filter(name -> !Collections.disjoint(uses.get(name), names))
          .toList()
          .forEach(names::add);
    }
    boolean isScript = !before.contains("export ");
    return names.contains(NAMELESS) || (isScript && !before.equals(after))
        ? UNKNOWN
        : new DeclarationChange(names, false);
  }

  boolean isEmpty() {
    return names.isEmpty() && !everything;
  }

  /** Whether a file that imports the changed one may see the difference. */
  boolean reaches(String importer) {
    return everything || !Collections.disjoint(words(importer), names);
  }

  private static Map<String, String> byName(String declarations) {
    Map<String, String> texts = new HashMap<>();
    for (String statement : STATEMENT.split(declarations)) {
      String code = COMMENT.matcher(statement).replaceFirst("").strip();
      String meaning = code + (statement.contains("@deprecated") ? " @deprecated" : "");
      Matcher declared = DECLARED.matcher(code);
      Matcher imported = IMPORT.matcher(code);
      if (imported.matches()) {
        String clause =
            Objects.toString(imported.group(1), "") + "," + Objects.toString(imported.group(2), "");
        for (String each : clause.split(",")) {
          List<String> parts = List.of(each.strip().split(" "));
          if (!each.isBlank()) {
            texts.put(parts.getLast(), each.strip() + " " + imported.group(3));
          }
        }
      } else if (!code.equals("export {};")) {
        boolean named = declared.lookingAt() && !declaresSeveral(code);
        texts.merge(named ? declared.group(1) : NAMELESS, meaning, String::concat);
      }
    }
    return texts;
  }

  /** As in `const a: A, b: B`, where a comma stands outside all brackets. */
  private static boolean declaresSeveral(String code) {
    int depth = 0;
    for (char each : STRING.matcher(code).replaceAll("").replace("=>", "").toCharArray()) {
      depth += "([{<".indexOf(each) >= 0 ? 1 : ")]}>".indexOf(each) >= 0 ? -1 : 0;
      if (each == ',' && depth <= 0) {
        return true;
      }
    }
    return false;
  }

  private static Set<String> words(String text) {
    return WORD.matcher(text).results().map(MatchResult::group).collect(Collectors.toSet());
  }
}

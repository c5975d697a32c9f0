package dev.ironlint.gate;

import dev.ironlint.policy.Scope;
import java.util.List;

/** Makes up a file name that a check's globs match. */
final class ExampleName {
  private ExampleName() {}

  static String within(Scope scope) {
    List<String> names = scope.files().stream().map(glob -> matching(glob.pattern())).toList();
    return names.stream().filter(scope::covers).findFirst().orElse(names.getFirst());
  }

  /** Takes the first of each choice, and fills in each wildcard. */
  private static String matching(String pattern) {
    String name = pattern.replaceFirst("^\\.?/", "").replaceAll("(?<!\\\\)\\[([^]!^])[^]]*]", "$1");
    for (String last = "";
        !name.equals(last);
        name = name.replaceAll("\\{([^{},]*)[^{}]*}", "$1")) {
      last = name;
    }
    return name.replace("**/", "")
        .replaceFirst("/$", "/*")
        .replaceAll("\\*+", "example")
        .replace('?', 'x')
        .replace("\\", "");
  }
}

package dev.ironlint.shell.effects;

import dev.ironlint.shell.Argument;
import dev.ironlint.shell.Options;
import dev.ironlint.shell.Step;
import dev.ironlint.shell.syntax.Quoting;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What lies in plain sight in code handed to an interpreter: a path in a call that writes, spelled
 * out there or in a variable, and a literal command in a call that starts one.
 */
public final class InlineCode {
  private static final Set<String> JAVASCRIPT = Set.of("node", "bun", "deno", "tsx");
  private static final Set<String> OTHERS = Set.of("ruby", "perl", "php", "awk", "gawk", "mawk");

  /** The patterns are kept apart, so that a command without inline code compiles none. */
  private static final class Calls {
    /** A string or a variable, bare or made into a path. */
    private static final String PATH =
        "(?:(?:\\w++\\.){0,2}(?:Path|expanduser|resolve)\\()?(?<path>"
            + Literals.STRING
            + "|\\w++)\\)?";

    /** A path that is not the start of a longer expression. */
    private static final String WHOLE_PATH = "\\s*+" + PATH + "(?= *+(?:[,);}\\n]|$))";

    static final Pattern ASSIGNMENT = Pattern.compile("\\b(\\w++) *+=(?!=)(?:" + WHOLE_PATH + ")?");

    /** Names that get a value out of sight: in a loop, as parameters, by `as` or from a tuple. */
    static final Pattern BINDING =
        Pattern.compile(
            "(?m)\\bfor\\b[\\w ,()\\[\\]]{1,200}? (?:in|of) |\\b(?:def|function) ?\\w*+\\([^)]{0,200}+|\\bas \\w++|^ *+\\w++,[\\w ,]{1,200}+=");

    static final Pattern OPEN =
        Pattern.compile("\\bopen\\(" + WHOLE_PATH + ", *+(?:mode=)?(" + Literals.STRING + ")");
    static final List<Pattern> WRITES =
        Stream.of(
                "\\b(?:writeFile|appendFile|unlink|os\\.remove|os\\.replace|rmtree|fs\\.rm|rmSync|rename|chmod|truncate|shutil\\.move|File\\.write|File\\.delete|file_put_contents)(?:Sync)?[( ]"
                    + WHOLE_PATH,
                "\\b(?:shutil\\.(?:copy\\w*+|move)|os\\.replace|rename|copyFile)(?:Sync)?\\([^,\\n]{0,200}+,"
                    + WHOLE_PATH,
                "\\b(?<![/+] ?)" + PATH + "\\.(?:write_text|write_bytes|unlink|rename|chmod)\\(",
                "\\bprintf?\\b[^;}>\\n]{0,200}+>>? *+(?=\")" + WHOLE_PATH)
            .map(Pattern::compile)
            .toList();
    static final Pattern START =
        Pattern.compile(
            "\\b(?:system|[pP]open|(?:exec|execFile|spawn)(?:Sync)?|run|call|check_call|check_output|getoutput)\\(\\s*+\\[?\\s*+"
                + "("
                + Literals.STRING
                + "[^(){=]{0,500}+)");
  }

  private final Literals source;

  private InlineCode(Literals source) {
    this.source = source;
  }

  /** Empty unless the program is an interpreter. */
  public static Optional<InlineCode> of(Step.Run run) {
    boolean javascript = JAVASCRIPT.contains(run.program());
    if (!javascript && !run.program().startsWith("python") && !OTHERS.contains(run.program())) {
      return Optional.empty();
    }
    Options options = Options.leading(run.arguments(), "");
    List<String> code = new ArrayList<>();
    if (!options.options().isEmpty()
        || options.operand(0).equals("eval")
        || run.program().endsWith("awk")) {
      code.addAll(Argument.texts(run.arguments()));
    }
    if (List.of("", "-", "/dev/stdin").contains(options.operand(0))) {
      code.add(run.input().text());
    }
    return Optional.of(String.join("\n", code))
        .filter(text -> text.indexOf('"') >= 0 || text.indexOf('\'') >= 0)
        .map(text -> new InlineCode(Literals.in(text, javascript ? "//" : "#")));
  }

  List<Argument> writtenFiles() {
    List<MatchResult> writes = new ArrayList<>();
    matches(Calls.OPEN)
        .filter(call -> source.text(call.group(2)).matches("[wax].*|r.?\\+.*"))
        .forEach(writes::add);
    Calls.WRITES.forEach(pattern -> matches(pattern).forEach(writes::add));
    if (writes.isEmpty()) {
      return List.of();
    }
    // What a variable holds at a call is the last thing that was assigned above it.
    Map<String, NavigableMap<Integer, String>> assigned = new HashMap<>();
    for (MatchResult binding : matches(Calls.BINDING).toList()) {
      for (String name : binding.group().split("\\W+", -1)) {
        assigned.computeIfAbsent(name, _ -> new TreeMap<>()).put(binding.start(), "");
      }
    }
    matches(Calls.ASSIGNMENT)
        .forEach(
            assignment -> {
              String value = path(assignment, assigned);
              assigned
                  .computeIfAbsent(assignment.group(1), _ -> new TreeMap<>())
                  .put(assignment.start(), value);
            });
    return writes.stream().map(call -> Argument.of(path(call, assigned))).distinct().toList();
  }

  /** A list of words is quoted word by word; a string with blanks is a command line already. */
  public List<String> commands() {
    List<String> commands = new ArrayList<>();
    for (MatchResult call : matches(Calls.START).toList()) {
      List<String> words =
          Stream.of(call.group(1).split("[\\s,\\[\\]]+"))
              .map(word -> word.matches(Literals.STRING) ? source.text(word) : Argument.HOLE)
              .toList();
      String rest =
          call.group(1).matches("(?s)" + Literals.STRING + "\\s*\\+.*") ? Argument.HOLE : "";
      commands.add(words.getFirst().contains(" ") ? words.getFirst() + rest : Quoting.line(words));
    }
    return commands;
  }

  /** "" if it is not in plain sight. */
  private String path(MatchResult match, Map<String, NavigableMap<Integer, String>> assigned) {
    String path = Objects.requireNonNullElse(match.group("path"), "");
    if (path.endsWith("\"")) {
      return source.text(path);
    }
    var last = assigned.getOrDefault(path, new TreeMap<>()).floorEntry(match.start());
    return last == null ? "" : last.getValue();
  }

  private Stream<MatchResult> matches(Pattern pattern) {
    return pattern.matcher(source.code()).results();
  }
}

package dev.ironlint.guard.tests.read;

import dev.ironlint.syntax.Grammar;
import dev.ironlint.syntax.SyntaxQuery;
import dev.ironlint.text.Bytes;
import dev.ironlint.text.Once;
import dev.ironlint.text.Resources;
import dev.ironlint.text.Words;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What tests look like in one language: its query file and its table. */
public final class TestLanguage {
  private static final Map<Grammar, TestLanguage> LOADED = new ConcurrentHashMap<>();

  /** A path without one of these is no test file, which is known without reading a table. */
  private static final List<String> HINTS =
      List.of("test", "Test", "spec", "e2e", ".cy.", "IT", "__mocks__", ".rs");

  /** Each test of a file raises the same questions about the same few names. */
  private static final int MOST_ANSWERS = 200;

  private static final int LONGEST_NAME = 40;

  private final Map<Fact, List<String>> rows = new EnumMap<>(Fact.class);
  private final Map<Fact, List<Pattern>> patterns = new ConcurrentHashMap<>();
  private final RecentTrees recent = new RecentTrees();
  private final Map<Fact, Map<String, Boolean>> wholeAnswers = noAnswers();
  private final Map<Fact, Map<String, Boolean>> partAnswers = noAnswers();
  private final Supplier<SyntaxQuery> query;
  private final Supplier<Words> inline = Once.of(() -> new Words(rows(Fact.INLINE), false));

  private TestLanguage(Grammar grammar) {
    String family = grammar.family();
    query =
        Once.of(
            () ->
                new SyntaxQuery(
                    grammar,
                    grammar.resource("tests.scm")
                        + (grammar.isTypescript() ? grammar.resource("tests.typed.scm") : "")));
    for (String table : List.of("tests.txt", family + "/tests.txt")) {
      for (String line : Resources.read("dev/ironlint/syntax/" + table).split("\n")) {
        if (!line.isBlank() && !line.startsWith("#")) {
          int gap = line.indexOf(' ');
          String key = line.substring(0, gap).replace('-', '_').toUpperCase(Locale.ROOT);
          rows.computeIfAbsent(Fact.valueOf(key), _ -> new ArrayList<>())
              .add(line.substring(gap).strip());
        }
      }
    }
  }

  public static @Nullable TestLanguage of(String path) {
    Grammar grammar = Grammar.of(path);
    return grammar == null ? null : LOADED.computeIfAbsent(grammar, TestLanguage::new);
  }

  /** Whether a path, relative to the project, holds nothing but tests or their helpers. */
  public static boolean isTestCode(String path) {
    TestLanguage language = hinted(path);
    return language != null
        && (language.finds(Fact.TEST_CODE, path)
            || (!language.has(Fact.INLINE) && language.finds(Fact.COLLECTED, path)));
  }

  /** As {@link #isTestCode}, and also true of a source file with tests inside. */
  public static boolean mayHoldTests(String path, Bytes content) {
    TestLanguage language = hinted(path);
    return language != null
        && !language.finds(Fact.FOREIGN, path)
        && (isTestCode(path)
            || (language.has(Fact.INLINE) && language.inline.get().find(content, 0) >= 0));
  }

  private static @Nullable TestLanguage hinted(String path) {
    for (String hint : HINTS) {
      if (path.contains(hint)) {
        return of(path);
      }
    }
    return null;
  }

  RecentTrees recent() {
    return recent;
  }

  SyntaxQuery query() {
    return query.get();
  }

  public boolean has(Fact fact) {
    return rows.containsKey(fact);
  }

  public boolean hasOption(String option) {
    return rows(Fact.OPTION).contains(option);
  }

  /** Whether a row matches the whole text. */
  public boolean is(Fact fact, String text) {
    return answer(fact, true, text);
  }

  /** Whether a row matches some of the text. */
  public boolean finds(Fact fact, String text) {
    return answer(fact, false, text);
  }

  private boolean answer(Fact fact, boolean whole, String text) {
    Map<String, Boolean> answers =
        Objects.requireNonNull((whole ? wholeAnswers : partAnswers).get(fact));
    boolean name = text.length() <= LONGEST_NAME;
    Boolean known = name ? answers.get(text) : null;
    if (known != null) {
      return known;
    }
    boolean found = (whole ? whole(fact, text) : first(fact, text)) != null;
    if (name) {
      if (answers.size() > MOST_ANSWERS) {
        answers.clear();
      }
      answers.put(text, found);
    }
    return found;
  }

  private static Map<Fact, Map<String, Boolean>> noAnswers() {
    Map<Fact, Map<String, Boolean>> all = new EnumMap<>(Fact.class);
    for (Fact fact : Fact.values()) {
      all.put(fact, new ConcurrentHashMap<>());
    }
    return all;
  }

  @Nullable Matcher whole(Fact fact, String text) {
    for (Pattern pattern : patterns(fact)) {
      Matcher match = pattern.matcher(text);
      if (match.matches()) {
        return match;
      }
    }
    return null;
  }

  @Nullable Matcher first(Fact fact, String text) {
    for (Pattern pattern : patterns(fact)) {
      Matcher match = pattern.matcher(text);
      if (match.find()) {
        return match;
      }
    }
    return null;
  }

  boolean starts(Fact fact, String text) {
    return patterns(fact).stream().anyMatch(pattern -> pattern.matcher(text).lookingAt());
  }

  public List<MatchResult> all(Fact fact, String text) {
    return patterns(fact).stream().flatMap(pattern -> pattern.matcher(text).results()).toList();
  }

  /** Null if the row that matched has no such group. */
  static @Nullable String group(MatchResult match, String name) {
    return match.namedGroups().containsKey(name) ? match.group(name) : null;
  }

  private List<String> rows(Fact fact) {
    return rows.getOrDefault(fact, List.of());
  }

  private List<Pattern> patterns(Fact fact) {
    return patterns.computeIfAbsent(
        fact, _ -> rows(fact).stream().map(row -> Pattern.compile(row, Pattern.DOTALL)).toList());
  }
}

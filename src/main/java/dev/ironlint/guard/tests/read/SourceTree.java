package dev.ironlint.guard.tests.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ironlint.guard.tests.read.CodeNode.Range;
import dev.ironlint.syntax.Capture;
import dev.ironlint.syntax.SyntaxQuery;
import dev.ironlint.text.Bytes;
import dev.ironlint.text.Once;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** One version of a source file, as its tokens and the nodes that its language's query captures. */
public final class SourceTree {
  /** Keeps the readers, which recurse, within the stack. */
  private static final int DEEPEST = 300;

  private static final List<String> OPERATORS =
      List.of(
          "===", "!==", "==", "!=", "<=", ">=", "&&", "||", "=>", "->", "::", ":=", "+=", "-=",
          "*=", "|=", "++", "--", "<<", ">>", "<-");

  /** Half of all tokens are one ASCII character, and sharing them spares hashing each anew. */
  private static final List<String> SIGNS =
      IntStream.range(0, 128).mapToObj(Character::toString).toList();

  private static final Map<String, Role> ROLES =
      Stream.of(Role.values())
          .collect(
              Collectors.toUnmodifiableMap(it -> it.name().toLowerCase(Locale.ROOT), it -> it));

  /** A comment, and the index of the token that follows it. */
  record Remark(String text, int line, int next) {}

  private final String path;
  private final TestLanguage language;
  private final byte[] text;
  private final boolean hasErrors;
  private final List<String> tokens = new ArrayList<>();
  private Code code = Code.EMPTY;
  private final Supplier<TestFile> alone =
      Once.of(() -> new SuiteReader(this, new Locals(null)).file());
  private final List<Remark> remarks = new ArrayList<>();
  private final List<CodeNode> top = new ArrayList<>();
  private int[] starts = new int[1024];
  private final int[] lineStarts;

  private SourceTree(String path, TestLanguage language, Bytes content, boolean hasErrors) {
    this.path = path;
    this.language = language;
    this.text = content.array();
    this.hasErrors = hasErrors;
    lineStarts = lineStarts(text);
  }

  /** Empty if the file is past the limits of size, time or depth. */
  public static Optional<SourceTree> of(String path, TestLanguage language, Bytes content) {
    return language.recent().tree(path, content, () -> read(path, language, content));
  }

  static Optional<SourceTree> read(String path, TestLanguage language, Bytes content) {
    SyntaxQuery.Parsed parsed = language.query().run(content).orElse(null);
    if (parsed == null) {
      return Optional.empty();
    }
    var tree = new SourceTree(path, language, content, parsed.hasErrors());
    List<Capture> nodes = tree.tokenize(parsed.captures(), content.hasBom() ? 3 : 0);
    tree.code = new Code(List.copyOf(tree.tokens));
    return tree.nest(nodes) ? Optional.of(tree) : Optional.empty();
  }

  public String path() {
    return path;
  }

  public TestLanguage language() {
    return language;
  }

  public boolean hasErrors() {
    return hasErrors;
  }

  public Code code() {
    return code;
  }

  /** The modules from which it imports the name. */
  public Stream<String> importsOf(String name) {
    return language.all(Fact.IMPORT, code.text()).stream()
        .filter(match -> List.of(match.group("names").split("\\W+")).contains(name))
        .map(match -> match.group("module"));
  }

  /** Its tests, where no other file lends it functions. */
  TestFile alone() {
    return alone.get();
  }

  CodeNode root() {
    return new CodeNode(Role.FILE, this, new Range(0, tokens.size()), Map.of(), top);
  }

  List<Remark> remarks() {
    return remarks;
  }

  int line(int token) {
    return token < tokens.size() ? lineAt(starts[token]) : lineStarts.length;
  }

  /** The source of a line, for a message. */
  public String shown(int line) {
    int start = lineStarts[Math.clamp(line - 1, 0, lineStarts.length - 1)];
    int end = line > 0 && line < lineStarts.length ? lineStarts[line] : text.length;
    return new String(text, start, end - start, UTF_8).strip();
  }

  int indent(int line) {
    int start = lineStarts[line - 1];
    int at = start;
    while (at < text.length && (text[at] == ' ' || text[at] == '\t')) {
      at++;
    }
    return at - start;
  }

  private int lineAt(int offset) {
    int found = Arrays.binarySearch(lineStarts, offset);
    return found >= 0 ? found + 1 : -found - 1;
  }

  private static int[] lineStarts(byte[] text) {
    int[] found = new int[text.length + 1];
    int count = 1;
    for (int at = 0; at < text.length; at++) {
      if (text[at] == '\n') {
        found[count++] = at + 1;
      }
    }
    return Arrays.copyOf(found, count);
  }

  /** Returns the captures that are nodes, and not tokens or parts of one. */
  private List<Capture> tokenize(List<Capture> captures, int start) {
    var nodes = new ArrayList<Capture>();
    int at = start;
    for (Capture capture : captures) {
      if (capture.start() < at) {
        continue;
      }
      switch (capture.role()) {
        case "comment", "string", "types" -> {
          scan(at, capture.start());
          at = capture.end();
          String written = new String(text, capture.start(), at - capture.start(), UTF_8);
          if (capture.role().equals("string")) {
            add(plainString(written), capture.start());
          } else if (capture.role().equals("comment")) {
            remarks.add(new Remark(written.strip(), lineAt(capture.start()), tokens.size()));
          }
        }
        default -> nodes.add(capture);
      }
    }
    scan(at, text.length);
    return nodes;
  }

  /** In double quotes, or in backticks if values are put into it. */
  private static String plainString(String written) {
    int open = 0;
    while (open < written.length() && "\"'`/".indexOf(written.charAt(open)) < 0) {
      open++;
    }
    if (open == written.length()) {
      return '"' + written + '"';
    }
    String quote = written.substring(open, open + 1);
    int width = written.startsWith(quote.repeat(3), open) ? 3 : 1;
    int close = Math.max(open + width, written.lastIndexOf(quote) + 1 - width);
    String inside =
        written
            .substring(open + width, close)
            .replace("\\'", "'")
            .replace("\\\"", "\"")
            .replace("\r", "");
    boolean filled =
        quote.equals("`") ? inside.contains("${") : written.startsWith("f") && inside.contains("{");
    return filled ? '`' + inside + '`' : '"' + inside + '"';
  }

  private void scan(int from, int to) {
    int at = from;
    while (at < to) {
      int start = at;
      byte first = text[at++];
      if (isWordByte(first)) {
        boolean number = first >= '0' && first <= '9';
        while (at < to && (isWordByte(text[at]) || (number && continuesNumber(at, to)))) {
          at++;
        }
        String word = new String(text, start, at - start, UTF_8);
        add(number ? word.replace("_", "") : word, start);
      } else if (first > ' ' && first != ';' && first != '\\' && !startsWith("?.", start, to)) {
        String operator = operator(start, to);
        at = start + operator.length();
        add(operator, start);
      }
    }
  }

  private String operator(int start, int to) {
    if (start + 1 < to && "=&|>:+-<".indexOf(text[start + 1]) >= 0) {
      for (String operator : OPERATORS) {
        if (startsWith(operator, start, to)) {
          return operator;
        }
      }
    }
    return SIGNS.get(text[start]);
  }

  private boolean startsWith(String word, int start, int to) {
    for (int index = 0; index < word.length(); index++) {
      if (start + index >= to || text[start + index] != word.charAt(index)) {
        return false;
      }
    }
    return true;
  }

  private boolean continuesNumber(int at, int to) {
    return at + 1 < to
        && Character.isDigit(text[at + 1])
        && (text[at] == '.' || (text[at] == '-' && text[at - 1] == 'e'));
  }

  private static boolean isWordByte(byte value) {
    return value < 0
        || (value >= 'a' && value <= 'z')
        || (value >= 'A' && value <= 'Z')
        || (value >= '0' && value <= '9')
        || value == '_'
        || value == '$';
  }

  private void add(String token, int start) {
    if (Code.closes(token) && !tokens.isEmpty() && tokens.getLast().equals(",")) {
      tokens.removeLast();
    }
    int open = tokens.size() - 3;
    if (token.equals("=>") && isLoneParameter(open)) {
      // Formatters differ on whether it stands in brackets.
      tokens.removeLast();
      tokens.remove(open);
    }
    if (tokens.size() == starts.length) {
      starts = Arrays.copyOf(starts, 2 * starts.length);
    }
    starts[tokens.size()] = start;
    tokens.add(token);
  }

  private boolean isLoneParameter(int open) {
    return open > 0
        && tokens.get(open).equals("(")
        && tokens.getLast().equals(")")
        && Code.isWord(tokens.get(open + 1))
        && (!Code.isWord(tokens.get(open - 1)) || tokens.get(open - 1).equals("async"));
  }

  private boolean nest(List<Capture> captures) {
    var open = new ArrayDeque<CodeNode>();
    open.push(root());
    for (Capture capture : captures) {
      Map<String, Range> parts = capture.parts().isEmpty() ? Map.of() : new HashMap<>();
      capture.parts().forEach((name, part) -> parts.put(name, range(part)));
      Role role = Objects.requireNonNull(ROLES.get(capture.role()));
      var node = new CodeNode(role, this, range(capture), parts, new ArrayList<>());
      while (!open.element().range().holds(node.range())) {
        open.pop();
      }
      open.element().children().add(node);
      open.push(node);
      if (open.size() > DEEPEST) {
        return false;
      }
    }
    return true;
  }

  private Range range(Capture capture) {
    return new Range(tokenAt(capture.start()), tokenAt(capture.end()));
  }

  private int tokenAt(int offset) {
    int found = Arrays.binarySearch(starts, 0, tokens.size(), offset);
    return found >= 0 ? found : -found - 1;
  }
}

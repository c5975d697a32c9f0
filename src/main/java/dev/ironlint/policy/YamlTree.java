package dev.ironlint.policy;

import dev.ironlint.text.Bytes;
import dev.ironlint.text.Problem;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.events.AliasEvent;
import org.snakeyaml.engine.v2.events.CollectionStartEvent;
import org.snakeyaml.engine.v2.events.Event.ID;
import org.snakeyaml.engine.v2.events.NodeEvent;
import org.snakeyaml.engine.v2.events.ScalarEvent;
import org.snakeyaml.engine.v2.events.SequenceStartEvent;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.parser.Parser;
import org.snakeyaml.engine.v2.parser.ParserImpl;
import org.snakeyaml.engine.v2.scanner.StreamReader;

/**
 * Builds {@link YamlNode}s from the parser's events. The library's own tree drops a lone "!" tag,
 * which would turn `run: ! grep` into its opposite.
 */
final class YamlTree {
  private static final int MAX_BYTES = 4 << 20;
  private static final int MAX_DEPTH = 32;

  /** In characters, with every alias written out. */
  private static final long MAX_EXPANDED = 2L * MAX_BYTES;

  private static final String UNQUOTED_GLOB =
      "YAML reads a leading `*` as an alias. Put a glob in quotes, as in \"*.ts\".";

  private static final String NO_BREAK_SPACE =
      "YAML does not take a no-break space for a space. Type the spaces of this line again.";

  private record Anchored(YamlNode node, long size) {}

  private final Path file;
  private final Parser parser;
  private final Map<String, Anchored> anchors = new HashMap<>();
  private long expanded;

  private YamlTree(Path file, String text) {
    // With a smaller buffer, the library copies a long scalar again and again.
    LoadSettings settings =
        LoadSettings.builder()
            .setBufferSize(text.length() + 1)
            .setCodePointLimit(MAX_BYTES)
            .build();
    this.file = file;
    this.parser = new ParserImpl(settings, new StreamReader(settings, text));
  }

  /** The file's one document, which is null if the file holds none. */
  static YamlNode parse(Path file, Bytes content) {
    String text = decode(file, content);
    try {
      return new YamlTree(file, text).document();
    } catch (MarkedYamlEngineException e) {
      throw syntaxProblem(file, text, e);
    } catch (YamlEngineException | IllegalArgumentException e) {
      throw new Place(file, 1, 1).problem("this is not valid YAML: " + e.getMessage());
    }
  }

  private static String decode(Path file, Bytes content) {
    if (content.size() > MAX_BYTES) {
      throw new Place(file, 1, 1)
          .problem("the file is over the limit of 4 MiB. Split it up with `extends`.");
    }
    String text = content.textWithoutBom();
    for (int i = 0; i < text.length(); i = text.offsetByCodePoints(i, 1)) {
      int character = text.codePointAt(i);
      if (character == 0xFFFD || !StreamReader.isPrintable(character)) {
        throw Place.after(file, text.substring(0, i))
            .problem("this is a control character, or not UTF-8. Save the file as UTF-8 text.");
      }
    }
    return text;
  }

  private static Problem syntaxProblem(Path file, String text, MarkedYamlEngineException e) {
    Place place = place(file, e.getProblemMark());
    String line = text.lines().skip(place.line() - 1).findFirst().orElse("");
    if (line.substring(0, line.length() - line.stripLeading().length()).contains("\t")) {
      return place.problem("YAML does not allow a tab as indentation. Indent with spaces.");
    }
    if (line.indexOf('\u00a0') >= 0) {
      return place.problem(NO_BREAK_SPACE);
    }
    if (String.valueOf(e.getContext()).contains("alias")) {
      return place(file, e.getContextMark()).problem(UNQUOTED_GLOB);
    }
    String context =
        e.getContextMark()
            .map(mark -> " (" + e.getContext() + " from line " + (mark.getLine() + 1) + ")")
            .orElse("");
    return place.problem(
        "this is not valid YAML: "
            + e.getProblem()
            + context
            + ". Check the indentation, and put globs, patterns and commands in single quotes.");
  }

  private static Place place(Path file, Optional<Mark> mark) {
    return mark.map(at -> new Place(file, at.getLine() + 1, at.getColumn() + 1))
        .orElse(new Place(file, 1, 1));
  }

  private YamlNode document() {
    parser.next();
    if (!take(ID.DocumentStart)) {
      return new YamlNode.Scalar(new Place(file, 1, 1), "", true);
    }
    YamlNode top = node(0);
    parser.next();
    if (!take(ID.StreamEnd)) {
      throw place(file, parser.next().getStartMark())
          .problem("a second YAML document starts here. Remove the `---`, or use `extends`.");
    }
    return top;
  }

  private YamlNode node(int depth) {
    NodeEvent event = (NodeEvent) parser.next();
    Place place = place(file, event.getStartMark());
    if (event instanceof AliasEvent alias) {
      return aliased(alias.getAlias().getValue(), place);
    }
    if (depth > MAX_DEPTH) {
      throw place.problem(
          "values are nested more than " + MAX_DEPTH + " deep. Check the brackets.");
    }
    long before = expanded++;
    YamlNode node;
    if (event instanceof ScalarEvent scalar) {
      refuseTag(scalar.getTag(), place);
      if (scalar.isPlain()) {
        refuseTypography(scalar.getValue(), place);
      }
      expanded += scalar.getValue().length();
      node = new YamlNode.Scalar(place, scalar.getValue(), scalar.isPlain());
    } else {
      refuseTag(((CollectionStartEvent) event).getTag(), place);
      node = event instanceof SequenceStartEvent ? sequence(place, depth) : mapping(place, depth);
    }
    if (event.getAnchor().isPresent()) {
      anchors.put(event.getAnchor().get().getValue(), new Anchored(node, expanded - before));
    }
    return node;
  }

  private YamlNode aliased(String name, Place place) {
    Anchored anchored = anchors.get(name);
    if (anchored == null) {
      throw place.problem("no anchor above is named `" + name + "`. " + UNQUOTED_GLOB);
    }
    expanded += anchored.size();
    if (expanded > MAX_EXPANDED) {
      throw place.problem("aliases expand the file past the limit of 8 MiB. Use fewer of them.");
    }
    return anchored.node();
  }

  private static void refuseTag(Optional<String> tag, Place place) {
    if (tag.isPresent()) {
      throw place.problem(
          "YAML takes an unquoted `!` as a tag and drops it, which would invert a command."
              + " Put the whole value in quotes, as in run: \"! grep -n TODO\".");
    }
  }

  /** Text pasted from a web page or a word processor would load, and then match nothing. */
  private static void refuseTypography(String plain, Place place) {
    if (plain.matches("[“‘][^“‘]*[”’]")) {
      throw place.problem("YAML does not take curly quotes for quotes. Use straight ones.");
    }
    if (plain.matches("(?s)([\\w-]+:)?\u00a0.*")) {
      throw place.problem(NO_BREAK_SPACE);
    }
  }

  private YamlNode sequence(Place place, int depth) {
    List<YamlNode> items = new ArrayList<>();
    while (!take(ID.SequenceEnd)) {
      items.add(node(depth + 1));
    }
    return new YamlNode.Sequence(place, items);
  }

  private YamlNode mapping(Place place, int depth) {
    Map<String, Field> fields = new LinkedHashMap<>();
    while (!take(ID.MappingEnd)) {
      YamlNode written = node(depth + 1);
      if (!(written instanceof YamlNode.Scalar key)) {
        throw written.place().problem("a key must be text. Put it in quotes.");
      }
      if (key.plain() && key.text().equals("<<")) {
        throw key.place()
            .problem("`<<` merge keys are not supported. Alias single values, or use `extends`.");
      }
      Field earlier = fields.put(key.text(), new Field(key.text(), key.place(), node(depth + 1)));
      if (earlier != null) {
        throw key.place()
            .problem(
                "duplicate key `"
                    + key.text()
                    + "`, first on line "
                    + earlier.place().line()
                    + ". Rename or remove one.");
      }
    }
    return new YamlNode.Mapping(place, fields);
  }

  private boolean take(ID expected) {
    boolean seen = parser.checkEvent(expected);
    if (seen) {
      parser.next();
    }
    return seen;
  }
}

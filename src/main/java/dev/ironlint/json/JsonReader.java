package dev.ironlint.json;

import dev.ironlint.text.Bytes;
import dev.ironlint.text.PastLimit;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.TokenStreamFactory;
import tools.jackson.core.TokenStreamLocation;
import tools.jackson.core.exc.StreamConstraintsException;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.json.JsonFactoryBuilder;
import tools.jackson.core.json.JsonReadFeature;
import tools.jackson.core.util.JsonRecyclerPools;

/** Parses one JSON document. A byte-order mark is accepted. */
public final class JsonReader {
  public static final int MAX_NESTING = 500;

  private static final int MAX_PAYLOAD_TOKENS = 5_000_000;
  private static final int ANY_NUMBER = -1;

  private static final JsonFactory STRICT = builder(ANY_NUMBER).build();
  private static final JsonFactory PAYLOAD = builder(MAX_PAYLOAD_TOKENS).build();
  private static final JsonFactory WITH_COMMENTS =
      builder(ANY_NUMBER)
          .enable(JsonReadFeature.ALLOW_JAVA_COMMENTS, JsonReadFeature.ALLOW_TRAILING_COMMA)
          .build();

  private JsonReader() {}

  public static Json parse(Bytes document) throws JsonSyntaxException {
    return parse(STRICT, document.stream());
  }

  private static Json parse(JsonFactory factory, InputStream document) throws JsonSyntaxException {
    try (JsonParser parser = factory.createParser(ObjectReadContext.empty(), document)) {
      try {
        if (parser.nextToken() == null) {
          throw at(parser.currentLocation(), "there is no value");
        }
        Json value = value(parser);
        if (parser.nextToken() != null) {
          throw at(parser.currentTokenLocation(), "more text follows the value");
        }
        return value;
      } catch (JacksonException e) {
        if (factory.equals(PAYLOAD) && e instanceof StreamConstraintsException) {
          throw new PastLimit(
              "the input is over one of IronLint's limits: "
                  + reason(e)
                  + "). Send less in one call.");
        }
        throw at(parser.currentLocation(), reason(e));
      }
    } catch (JacksonException e) {
      throw new JsonSyntaxException(1, 1, reason(e));
    }
  }

  /**
   * Parses what an agent sent.
   *
   * @throws PastLimit if it may well be valid, but is too deep or has too many parts
   */
  public static Json parsePayload(InputStream document) throws JsonSyntaxException {
    return parse(PAYLOAD, document);
  }

  /** Also accepts comments and trailing commas, as settings files have them. */
  public static Json parseWithComments(Bytes document) throws JsonSyntaxException {
    return parse(WITH_COMMENTS, document.stream());
  }

  /** For another program's settings, whose faults are its own to report: those set nothing. */
  public static Json settingsOrEmpty(Optional<Bytes> file) {
    try {
      return file.isPresent() ? parseWithComments(file.get()) : Json.object();
    } catch (JsonSyntaxException broken) {
      return Json.object();
    }
  }

  private static JsonFactoryBuilder builder(int maxTokens) {
    // Pooled buffers and names would keep a large payload's memory in the resident server.
    return JsonFactory.builder()
        .recyclerPool(JsonRecyclerPools.nonRecyclingPool())
        .disable(TokenStreamFactory.Feature.INTERN_PROPERTY_NAMES)
        .streamReadConstraints(
            StreamReadConstraints.builder()
                .maxNestingDepth(MAX_NESTING)
                .maxTokenCount(maxTokens)
                .maxStringLength(Integer.MAX_VALUE)
                .build());
  }

  private static Json value(JsonParser parser) {
    return switch (parser.currentToken()) {
      case START_OBJECT -> {
        Map<String, Json> members = new LinkedHashMap<>();
        for (String name = parser.nextName(); name != null; name = parser.nextName()) {
          parser.nextToken();
          members.put(name, value(parser));
        }
        yield new Json.Obj(members);
      }
      case START_ARRAY -> {
        List<Json> items = new ArrayList<>();
        while (parser.nextToken() != JsonToken.END_ARRAY) {
          items.add(value(parser));
        }
        yield new Json.Arr(items);
      }
      case VALUE_STRING -> new Json.Str(parser.getString());
      case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> new Json.Num(parser.getString());
      case VALUE_TRUE -> new Json.Bool(true);
      case VALUE_FALSE -> new Json.Bool(false);
      default -> new Json.Null();
    };
  }

  /** Jackson's messages end in advice for programmers, in brackets. */
  private static String reason(JacksonException e) {
    return e.getOriginalMessage()
        .replaceFirst("(?s)(, from `| \\((start marker|for \\w+ starting|not recognized)).*", "");
  }

  private static JsonSyntaxException at(TokenStreamLocation location, String reason) {
    return new JsonSyntaxException(location.getLineNr(), location.getColumnNr(), reason);
  }
}

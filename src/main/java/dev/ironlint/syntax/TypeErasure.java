package dev.ironlint.syntax;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ironlint.text.Bytes;

/** Makes JavaScript of IronLint's own TypeScript, which Node runs by itself only since 22.18. */
public final class TypeErasure {
  private static final String TYPES =
      """
      [(type_annotation) (type_arguments) (type_parameters) (interface_declaration)] @type
      (import_statement "type") @type
      (optional_parameter "?" @type)
      (as_expression . (_) @_value) @cast
      """;

  private TypeErasure() {}

  /** Types become spaces, so that a stack trace names the lines of the source. */
  public static Bytes of(String source) {
    byte[] text = source.getBytes(UTF_8);
    SyntaxQuery query = new SyntaxQuery(Grammar.TYPESCRIPT, TYPES);
    for (Capture type : query.run(Bytes.of(source)).orElseThrow().captures()) {
      Capture value = type.parts().get("value");
      for (int at = value == null ? type.start() : value.end(); at < type.end(); at++) {
        text[at] = (byte) (text[at] == '\n' ? '\n' : ' ');
      }
    }
    query.forget();
    return Bytes.wrap(text);
  }
}

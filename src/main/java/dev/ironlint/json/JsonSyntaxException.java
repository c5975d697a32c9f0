package dev.ironlint.json;

/**
 * Text that is not the JSON, TOML or YAML it should be. The caller knows the file, and adds its
 * name.
 */
public final class JsonSyntaxException extends Exception {
  private static final long serialVersionUID = 1L;

  JsonSyntaxException(int line, int column, String reason) {
    super("line " + line + ", column " + column + ": " + reason);
  }

  JsonSyntaxException(String reason) {
    super(reason);
  }
}

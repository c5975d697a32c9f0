package dev.ironlint.shell.syntax;

import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One word of a command, with its quotes removed and nothing expanded. */
public record Word(List<Part> parts) {
  public static final Word EMPTY = new Word(List.of());

  public sealed interface Part {}

  /** Characters that stand for themselves; unquoted ones may form a glob, braces or a tilde. */
  public record Text(String text, boolean quoted) implements Part {}

  /**
   * {@code $name} or {@code ${name...}}.
   *
   * @param modifier all that follows the name inside the braces, such as {@code :-default}
   */
  public record Variable(String name, Word modifier, boolean quoted) implements Part {}

  /** {@code $(...)} or backquotes. */
  public record Substitution(ShellNode body, boolean quoted) implements Part {}

  /** {@code <(...)} or {@code >(...)}. */
  public record ProcessSubstitution(ShellNode body) implements Part {}

  /** {@code (a b c)} after an equals sign. */
  public record Array(List<Word> elements) implements Part {}

  /** Arithmetic, an extended glob or bytes that are no text: a value not worked out. */
  public record Opaque(Word inner) implements Part {}

  /** The word's text, or null if any of it comes from an expansion. */
  public @Nullable String literal() {
    if (parts.size() == 1 && parts.getFirst() instanceof Text only) {
      return only.text();
    }
    StringBuilder whole = new StringBuilder();
    for (Part part : parts) {
      if (!(part instanceof Text text)) {
        return null;
      }
      whole.append(text.text());
    }
    return whole.toString();
  }

  /** Hands over each command that expanding the word may run. */
  public void forEachCommand(Consumer<ShellNode> action) {
    for (Part part : parts) {
      switch (part) {
        case Text _ -> {}
        case Variable variable -> variable.modifier().forEachCommand(action);
        case Substitution substitution -> action.accept(substitution.body());
        case ProcessSubstitution process -> action.accept(process.body());
        case Array array -> array.elements().forEach(element -> element.forEachCommand(action));
        case Opaque opaque -> opaque.inner().forEachCommand(action);
      }
    }
  }
}

package dev.ironlint.shell;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What flows through a pipe or into a file. */
public record StreamContent(List<Piece> pieces) {
  public static final StreamContent EMPTY = new StreamContent(List.of());
  public static final StreamContent UNKNOWN = of(Argument.HOLE);

  public sealed interface Piece {}

  /** Text that may hold {@link Argument#HOLE}. */
  public record Literal(String text) implements Piece {}

  public record FromFile(Path file) implements Piece {}

  /** File names, one to a line. */
  public record Listing(List<Argument> names) implements Piece {}

  public static StreamContent of(String text) {
    return new StreamContent(List.of(new Literal(text)));
  }

  static StreamContent joined(List<StreamContent> contents) {
    List<Piece> pieces = new ArrayList<>();
    for (StreamContent content : contents) {
      pieces.addAll(content.pieces);
    }
    return new StreamContent(pieces);
  }

  /** The same text, but no longer known to be all there is. */
  StreamContent inDoubt() {
    return joined(List.of(this, UNKNOWN));
  }

  /** Whether the bytes follow from the command and the files that it names. */
  public boolean isKnown() {
    for (Piece piece : pieces) {
      if (piece instanceof Listing
          || (piece instanceof Literal(String text) && text.contains(Argument.HOLE))) {
        return false;
      }
    }
    return true;
  }

  /** The number of pieces and of literal characters. */
  long size() {
    long size = pieces.size();
    for (Piece piece : pieces) {
      size += piece instanceof Literal(String text) ? text.length() : 0;
    }
    return size;
  }

  /** With a hole for each piece that is not literal. */
  public String text() {
    List<String> texts = new ArrayList<>(pieces.size());
    for (Piece piece : pieces) {
      texts.add(piece instanceof Literal(String text) ? text : Argument.HOLE);
    }
    return texts.size() == 1 ? texts.getFirst() : String.join("", texts);
  }

  /** The names, if the content is one listing. */
  @Nullable List<Argument> listed() {
    return pieces.size() == 1 && pieces.getFirst() instanceof Listing(var names) ? names : null;
  }
}

package dev.ironlint.edit;

import static java.nio.charset.StandardCharsets.UTF_16LE;

import dev.ironlint.change.Edit;
import dev.ironlint.text.Bytes;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Claude Code's Write and Edit. It validates an Edit before any hook sees it, so one that does not
 * fit here may still be applied: the result is then unknown, never rejected.
 */
public final class ClaudeEdits {
  private ClaudeEdits() {}

  /** The file keeps its byte-order mark and its encoding, but not its line ends. */
  public static Edit write(Path file, String content) {
    return new FileEdit(
        file,
        before -> {
          boolean marked = Utf8.hasBom(before) || isUtf16(before);
          String text =
              marked && !content.isEmpty() ? Utf8.BOM + Utf8.withoutBom(content) : content;
          return isUtf16(before) ? utf16(text) : Bytes.of(text);
        });
  }

  /** Each replacement sees the result of the one before. */
  public static Edit replace(Path file, List<Replacement> replacements) {
    return new FileEdit(
        file,
        before -> {
          if (before == null && !replacements.getFirst().oldText().isEmpty()) {
            throw NoResult.unknown("the file to edit does not exist");
          }
          Bytes content = Objects.requireNonNullElse(before, Bytes.EMPTY);
          if (isUtf16(before)) {
            content = Bytes.of(new String(content.array(), UTF_16LE));
          }
          for (Replacement replacement : replacements) {
            content = replace(content, replacement);
          }
          return isUtf16(before) ? utf16(content.text()) : content;
        });
  }

  /** Works on bytes, so that a large file is not decoded and a stray byte survives. */
  private static Bytes replace(Bytes content, Replacement replacement) throws NoResult {
    String original = content.latin1();
    String text = Texts.withLf(original);
    if (text.length() == original.length()) {
      return replace(content, text, replacement);
    }
    // An old text with CRLF can only mean the file's own line ends, which are LF by now.
    var plain =
        new Replacement(
            Texts.withLf(replacement.oldText()), replacement.newText(), replacement.all());
    String edited = replace(Bytes.ofLatin1(text), text, plain).latin1();
    return Bytes.ofLatin1(ClaudeLineEnds.restore(content, original, edited));
  }

  private static Bytes replace(Bytes content, String latin1, Replacement asked) throws NoResult {
    int start = Utf8.hasBom(content) ? 3 : 0;
    if (asked.oldText().isEmpty()) {
      if (!Texts.trim(content.text()).isEmpty()) {
        throw NoResult.unknown("the text to replace is empty, and the file is not");
      }
      return splice(content, new int[] {start}, content.size() - start, asked.newText());
    }
    Replacement fitted = asked;
    String old = Utf8.encode(asked.oldText()).latin1();
    int first = Search.indexOf(latin1, old, 0);
    if (first < 0) {
      fitted = CurlyQuotes.fit(content.text(), asked);
      old = Utf8.encode(fitted.oldText()).latin1();
      first = 0;
    }
    if (fitted.newText().isEmpty() && !old.endsWith("\n") && Search.contains(latin1, old + "\n")) {
      old += "\n";
    }
    int[] places = Search.occurrences(latin1, old, first, asked.all() ? Integer.MAX_VALUE : 1);
    if (places.length == 0) {
      throw NoResult.unknown("the text to replace is not in the file");
    }
    return splice(content, places, old.length(), fitted.newText());
  }

  private static Bytes splice(Bytes content, int[] places, int length, String text)
      throws NoResult {
    byte[] inserted = Utf8.encode(text).array();
    long size = content.size() + (long) places.length * (inserted.length - length);
    ByteBuffer result = ByteBuffer.allocate(Texts.checkedSize(size));
    int from = 0;
    for (int place : places) {
      result.put(content.array(), from, place - from).put(inserted);
      from = place + length;
    }
    return Bytes.wrap(result.put(content.array(), from, content.size() - from).array());
  }

  private static boolean isUtf16(@Nullable Bytes content) {
    return Utf8.startsWith(content, (byte) 0xFF, (byte) 0xFE);
  }

  private static Bytes utf16(String text) {
    return Bytes.wrap(text.getBytes(UTF_16LE));
  }
}

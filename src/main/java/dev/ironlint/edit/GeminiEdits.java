package dev.ironlint.edit;

import dev.ironlint.change.Edit;
import dev.ironlint.os.Platform;
import dev.ironlint.text.Bytes;
import java.nio.file.Path;
import java.util.function.BooleanSupplier;

/** Gemini CLI's write_file and replace. */
public final class GeminiEdits {
  private GeminiEdits() {}

  public static Edit write(Path file, String content) {
    return new FileEdit(
        file, before -> withLineEndsOf(before == null ? "" : before.latin1(), content));
  }

  /**
   * The replace tool.
   *
   * @param modelCorrects whether a second model call may rewrite an edit that does not fit
   */
  public static Edit replace(Path file, Replacement asked, BooleanSupplier modelCorrects) {
    return new FileEdit(
        file,
        before -> {
          if (asked.oldText().isEmpty() && before == null) {
            return withLineEndsOf("", asked.newText());
          }
          if (asked.oldText().isEmpty() || before == null) {
            throw NoResult.rejected(before == null ? "the file does not exist" : "the file exists");
          }
          String original = before.text();
          String text = Texts.withLf(original);
          String old = Texts.withLf(asked.oldText());
          String fresh = Texts.withLf(asked.newText());
          GeminiMatchers.Result result = GeminiMatchers.replace(text, old, fresh, asked);
          if (result.count() == 0 || (result.count() > 1 && !asked.all()) || old.equals(fresh)) {
            String why = "the text to replace does not single out a change";
            throw modelCorrects.getAsBoolean() ? NoResult.unknown(why) : NoResult.rejected(why);
          }
          return withLineEndsOf(original, withFinalNewlineOf(text, result.text()));
        });
  }

  private static String withFinalNewlineOf(String original, String text) {
    if (original.endsWith("\n") == text.endsWith("\n")) {
      return text;
    }
    return original.endsWith("\n") ? text + "\n" : text.substring(0, text.length() - 1);
  }

  private static Bytes withLineEndsOf(String original, String text) {
    boolean crlf =
        original.isEmpty() ? Platform.CURRENT == Platform.WINDOWS : original.contains("\r\n");
    return Utf8.encode(crlf ? Texts.withCrlf(text) : text);
  }
}

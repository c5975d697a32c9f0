package dev.ironlint.shell.syntax;

import java.util.ArrayList;
import java.util.List;

/** Collects the parts of a word, joining neighbouring text that is quoted alike. */
final class WordBuilder {
  private final List<Word.Part> parts = new ArrayList<>(2);
  private final StringBuilder text = new StringBuilder();
  private boolean open;
  private boolean quoted;

  void add(char c, boolean isQuoted) {
    textThatIs(isQuoted).append(c);
  }

  /** Empty quoted text is kept: {@code ""} is a word. */
  void add(String more, boolean isQuoted) {
    textThatIs(isQuoted).append(more);
  }

  void add(Word.Part part) {
    closeText();
    parts.add(part);
  }

  Word build() {
    closeText();
    return new Word(List.copyOf(parts));
  }

  private StringBuilder textThatIs(boolean isQuoted) {
    if (quoted != isQuoted) {
      closeText();
    }
    open = true;
    quoted = isQuoted;
    return text;
  }

  private void closeText() {
    if (open) {
      parts.add(new Word.Text(text.toString(), quoted));
      text.setLength(0);
      open = false;
    }
  }
}

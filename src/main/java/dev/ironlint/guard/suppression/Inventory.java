package dev.ironlint.guard.suppression;

import dev.ironlint.text.Bytes;
import java.nio.file.Path;
import java.util.List;

/** The directives in one version of one file, in the order of their lines. */
record Inventory(List<Suppression> suppressions, List<Suppression> optIns) {
  private static final Inventory EMPTY = new Inventory(List.of(), List.of());

  /** Reads the content in the language of {@code named}, and reports it as {@code file}. */
  static Inventory of(Path file, Path named, Bytes content) {
    Language language = Language.of(named, content);
    if (language == null) {
      return EMPTY;
    }
    List<Directive> ofSpecs = SpecDirectives.of(named, content);
    if (ofSpecs.isEmpty() && !language.family.mayHoldDirective(content)) {
      return EMPTY;
    }
    return new DirectiveReader(file, language, ofSpecs, new CommentedText(language, content))
        .read();
  }

  boolean hasRange() {
    for (Suppression suppression : suppressions) {
      if (suppression.lastLine() > suppression.line()) {
        return true;
      }
    }
    return false;
  }
}

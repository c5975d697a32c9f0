package dev.ironlint.verdict;

import dev.ironlint.text.Bytes;
import java.util.List;

/** Tells the findings that a change adds from those that were there before. */
public final class NewFindings {
  private NewFindings() {}

  /** The findings of one file's new content that its old content did not have. */
  public static List<Finding> between(
      Bytes oldContent, List<Finding> oldFindings, Bytes newContent, List<Finding> newFindings) {
    throw new UnsupportedOperationException();
  }
}

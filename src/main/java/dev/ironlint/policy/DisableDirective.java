package dev.ironlint.policy;

import dev.ironlint.text.Bytes;
import java.util.Set;

/** The `ironlint-disable:` text, which switches checks off for the file that holds it. */
public final class DisableDirective {
  private DisableDirective() {}

  /** The check ids that the content names. Quick when there are none. */
  public static Set<String> idsIn(Bytes content) {
    throw new UnsupportedOperationException();
  }
}

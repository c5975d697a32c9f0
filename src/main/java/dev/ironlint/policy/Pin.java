package dev.ironlint.policy;

import dev.ironlint.text.Printable;

/**
 * One commit of a repository that holds policy files.
 *
 * @param rev a full commit id, in lower case
 */
public record Pin(String repo, String rev) {
  /** The repository and the start of the commit id, without any password in the URL. */
  @Override
  public String toString() {
    return Printable.line(repo.replaceAll("(://)[^/]*@", "$1")) + " at " + rev.substring(0, 12);
  }
}

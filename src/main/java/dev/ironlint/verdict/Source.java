package dev.ironlint.verdict;

/** Who gave a result. A check may have any id, so an id alone does not tell it from a guard. */
public sealed interface Source {
  String id();

  record Check(String id) implements Source {}

  record Guard(String id) implements Source {}

  /** The policy itself, where it is untrusted, invalid or gone. */
  record Policy() implements Source {
    @Override
    public String id() {
      return "trust";
    }
  }
}

package dev.ironlint.os;

/**
 * Hears of each process group (by number) and scratch path (absolute) while it is in use, so that
 * another process can clear up if this one is killed.
 */
public interface Journal {
  Journal NONE = new Journal() {};

  default void opened(String leftover) {}

  default void closed(String leftover) {}
}

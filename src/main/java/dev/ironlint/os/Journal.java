package dev.ironlint.os;

/**
 * Hears of each process group (by number) and scratch path (absolute) while it is in use, so that
 * another process can clear up if this one is killed.
 */
public interface Journal {
  Journal NONE = new Journal() {};

  /** Gets ready, so that a process is noted as soon after its start as can be. */
  default void prepare() {}

  default void opened(String leftover) {}

  default void closed(String leftover) {}
}

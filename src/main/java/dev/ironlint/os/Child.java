package dev.ironlint.os;

/** A running command. */
sealed interface Child extends AutoCloseable permits PosixChild, WindowsChild {
  long pid();

  /** Collects the output until the command ends or its time is up. */
  Completion await();

  @Override
  void close();
}

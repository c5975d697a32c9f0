package dev.ironlint.guard.config;

/** A config that its linter would reject, or that is past one of our limits. */
final class BrokenConfig extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final String file;

  /** For code that does not know which file it reads; {@link ConfigFiles#load} adds that. */
  BrokenConfig(String reason) {
    this("", reason);
  }

  BrokenConfig(String file, String reason) {
    super(reason, null, false, false);
    this.file = file;
  }

  String file() {
    return file;
  }

  String reason() {
    return String.valueOf(getMessage());
  }
}

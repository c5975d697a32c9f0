package dev.ironlint.guard.config.source;

/** A config that its linter would reject, or that is past one of our limits. */
public final class BrokenConfig extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final String file;

  /** For code that does not know which file it reads; {@link ConfigFiles#load} adds that. */
  public BrokenConfig(String reason) {
    this("", reason);
  }

  public BrokenConfig(String file, String reason) {
    super(reason, null, false, false);
    this.file = file;
  }

  public String file() {
    return file;
  }

  public String reason() {
    return String.valueOf(getMessage());
  }
}

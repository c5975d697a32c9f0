package dev.ironlint.os;

/** The operating systems that differ in how they start processes and spell paths. */
public enum Platform {
  LINUX,
  MACOS,
  WINDOWS;

  public static final Platform CURRENT = named(System.getProperty("os.name", ""));

  private static Platform named(String name) {
    return name.startsWith("Windows") ? WINDOWS : name.startsWith("Mac") ? MACOS : LINUX;
  }
}

package dev.ironlint.os;

/** The operating systems that differ in how they start processes and spell paths. */
public enum Platform {
  LINUX,
  MACOS,
  WINDOWS;

  public static final Platform CURRENT = named(System.getProperty("os.name", ""));

  /** As npm's packages name it, such as `linux-x64`. */
  public static String inNpm() {
    String system =
        switch (CURRENT) {
          case LINUX -> "linux";
          case MACOS -> "darwin";
          case WINDOWS -> "win32";
        };
    return system + (System.getProperty("os.arch", "").equals("aarch64") ? "-arm64" : "-x64");
  }

  private static Platform named(String name) {
    return name.startsWith("Windows") ? WINDOWS : name.startsWith("Mac") ? MACOS : LINUX;
  }
}

package dev.ironlint.agent;

import dev.ironlint.os.Environment;
import dev.ironlint.os.Platform;
import java.nio.file.Path;

/**
 * Where Gemini CLI, and Qwen Code as its fork, find an administrator's settings.
 *
 * @param variable names the file in place of the platform's own
 */
record SystemSettings(String variable, String directory, String macDirectory) {
  Path file(Environment environment) {
    String usual =
        switch (Platform.CURRENT) {
          case LINUX -> "/etc/" + directory;
          case MACOS -> "/Library/Application Support/" + macDirectory;
          case WINDOWS -> "C:/ProgramData/" + directory;
        };
    return environment.get(variable).map(Path::of).orElse(Path.of(usual, "settings.json"));
  }
}

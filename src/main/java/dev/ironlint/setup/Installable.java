package dev.ironlint.setup;

import java.nio.file.Path;

/** One thing that `init` puts in place. Asking for its work changes nothing. */
public interface Installable {
  Path file();

  Work install();

  Work uninstall();
}

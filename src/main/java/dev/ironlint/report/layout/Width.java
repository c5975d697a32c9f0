package dev.ironlint.report.layout;

import dev.ironlint.os.Invocation;
import java.io.IOException;
import org.jline.terminal.TerminalBuilder;
import org.jline.terminal.spi.SystemStream;
import org.jline.terminal.spi.TerminalProvider;

/** How wide a report on stdout may be. */
public final class Width {
  private static final int NARROWEST = 80;

  private Width() {}

  /** An exported COLUMNS overrides the terminal, and also serves a pipe. */
  public static int ofOut(Invocation invocation) {
    int columns =
        invocation
            .environment()
            .get("COLUMNS")
            .filter(text -> text.matches("\\d{1,4}"))
            .map(Integer::parseInt)
            .orElseGet(() -> invocation.streams().outIsTerminal() ? ofTerminal() : 0);
    return Math.max(NARROWEST, columns);
  }

  /** The process's own terminal, which is the caller's since reports are never served. */
  private static int ofTerminal() {
    try {
      return TerminalProvider.load(TerminalBuilder.PROP_PROVIDER_FFM)
          .systemStreamWidth(SystemStream.Output);
    } catch (IOException unknownPlatform) {
      return 0;
    }
  }
}

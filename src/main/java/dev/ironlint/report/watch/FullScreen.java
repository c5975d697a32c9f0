package dev.ironlint.report.watch;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jline.terminal.Attributes;
import org.jline.terminal.Size;
import org.jline.terminal.Terminal;
import org.jline.terminal.TerminalBuilder;
import org.jline.utils.NonBlockingReader;
import org.jline.utils.Signals;

/** The process's own terminal, raw and on its alternate screen until it is closed. */
final class FullScreen implements AutoCloseable {
  /** Without wrapping, a character that the terminal draws wider than expected spoils one line. */
  private static final String ENTER = "\u001b[?1049h\u001b[?25l\u001b[?7l";

  private static final String LEAVE = "\u001b[0m\u001b[?7h\u001b[?25h\u001b[?1049l";
  private static final long REST_OF_KEY_MILLIS = 50;
  private static final Map<String, Integer> ENDING_SIGNALS = Map.of("HUP", 1, "INT", 2, "TERM", 15);

  record Area(int width, int height) {}

  private final Terminal terminal;
  private List<String> shown = List.of();
  private Area shownIn = new Area(0, 0);
  private volatile int signal;

  FullScreen() throws IOException {
    terminal =
        TerminalBuilder.builder()
            .system(true)
            .provider(TerminalBuilder.PROP_PROVIDER_FFM)
            .type("xterm")
            .dumb(false)
            .encoding(UTF_8)
            .nativeSignals(false)
            .graphemeCluster(false)
            .build();
    // A shutdown hook would race with JLine's own, which closes the terminal.
    ENDING_SIGNALS.forEach((name, number) -> Signals.register(name, () -> signal = number));
    // Stopping would hand the shell a raw terminal.
    Signals.register("TSTP", () -> {});
    terminal.enterRawMode();
    Attributes raw = terminal.getAttributes();
    raw.setLocalFlag(Attributes.LocalFlag.ISIG, false);
    terminal.setAttributes(raw);
    send(ENTER);
  }

  /** A terminal that does not know its size counts as the classic one. */
  Area area() {
    Size size = terminal.getSize();
    return size.getColumns() > 0 && size.getRows() > 0
        ? new Area(size.getColumns(), size.getRows())
        : new Area(80, 24);
  }

  /** Waits for a key; empty if none comes. A signal, or a terminal that has gone, asks to quit. */
  Optional<Key> key(Duration wait) throws IOException {
    NonBlockingReader keys = terminal.reader();
    int first = keys.read(wait.toMillis());
    if (first == NonBlockingReader.EOF || signal != 0) {
      return Optional.of(Key.QUIT);
    }
    return first == NonBlockingReader.READ_EXPIRED
        ? Optional.empty()
        : Optional.of(Key.read(first, () -> keys.read(REST_OF_KEY_MILLIS)));
  }

  /** Sends only the lines that changed. */
  void draw(List<String> lines, Area area) {
    StringBuilder update = new StringBuilder();
    for (int row = 0; row < lines.size(); row++) {
      if (!area.equals(shownIn) || !lines.get(row).equals(shown.get(row))) {
        update.append("\u001b[").append(row + 1).append(";1H\u001b[2K").append(lines.get(row));
      }
    }
    shown = lines;
    shownIn = area;
    send(update.toString());
  }

  /** As a shell reports it: 0, or 128 plus the signal that asked to quit. */
  int exitStatus() {
    return signal == 0 ? 0 : 128 + signal;
  }

  /** JLine puts the terminal's modes back. */
  @Override
  public void close() throws IOException {
    try (terminal) {
      send(LEAVE);
    }
  }

  private void send(String text) {
    terminal.writer().print(text);
    terminal.flush();
  }
}

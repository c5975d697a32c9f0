package dev.ironlint.report.watch;

import dev.ironlint.log.LogEntry;
import dev.ironlint.report.history.CheckHistory;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Where the person is. It names what is selected, and not its row, which moves as entries arrive.
 *
 * @param filter the check that the stream is narrowed to
 * @param entry the selected entry, or null while the stream follows the newest
 * @param check the selected check, or null for the first
 */
record View(Tab tab, @Nullable String filter, @Nullable LogEntry entry, @Nullable String check) {
  static final View START = new View(Tab.STREAM, null, null, null);
  private static final int PAGE = 10;

  enum Tab {
    STREAM,
    EXPLORER
  }

  View after(Key key, WatchData snapshot) {
    if (key == Key.SWITCH) {
      return new View(tab == Tab.STREAM ? Tab.EXPLORER : Tab.STREAM, filter, entry, check);
    }
    return tab == Tab.STREAM
        ? inStream(key, snapshot.entriesOf(filter))
        : inExplorer(key, snapshot.checks());
  }

  /** The selected entry's place, or -1. By identity, since two entries can be alike. */
  @SuppressWarnings("ReferenceEquality")
  int entryRow(List<LogEntry> entries) {
    return IntStream.range(0, entries.size())
        .filter(row -> entries.get(row) == entry)
        .findFirst()
        .orElse(-1);
  }

  int checkRow(List<CheckHistory> checks) {
    return Math.max(0, checks.stream().map(CheckHistory::id).toList().indexOf(check));
  }

  private View inStream(Key key, List<LogEntry> entries) {
    if (key == Key.ENTER) {
      return new View(tab, null, null, check);
    }
    int row = moved(key, entryRow(entries), -1, entries.size() - 1);
    return new View(tab, filter, row < 0 ? null : entries.get(row), check);
  }

  private View inExplorer(Key key, List<CheckHistory> checks) {
    if (checks.isEmpty()) {
      return this;
    }
    String selected = checks.get(moved(key, checkRow(checks), 0, checks.size() - 1)).id();
    return key == Key.ENTER
        ? new View(Tab.STREAM, selected, null, selected)
        : new View(tab, filter, entry, selected);
  }

  private static int moved(Key key, int row, int first, int last) {
    int wanted =
        switch (key) {
          case UP -> row - 1;
          case DOWN -> row + 1;
          case PAGE_UP -> row - PAGE;
          case PAGE_DOWN -> row + PAGE;
          case FIRST -> first;
          case LAST -> last;
          default -> row;
        };
    return Math.clamp(wanted, first, last);
  }
}

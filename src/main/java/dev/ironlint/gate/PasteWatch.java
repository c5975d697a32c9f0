package dev.ironlint.gate;

import dev.ironlint.change.ChangedFile;
import dev.ironlint.gate.event.Moment;
import dev.ironlint.gate.state.TurnState;
import dev.ironlint.json.Json;
import dev.ironlint.verdict.Outcome;
import dev.ironlint.verdict.Result;
import java.util.List;

/**
 * Notes that a run of checks may have excused findings as pasted from another file. The cut can
 * still be taken back, so the stop then judges the turn's files again.
 */
final class PasteWatch {
  private static final String MARK = "pasted";

  private final HookContext hearing;
  private volatile boolean asked;

  PasteWatch(HookContext hearing) {
    this.hearing = hearing;
  }

  static boolean sawOne(TurnState ledger) {
    return ledger.folder().writtenAt(MARK) != 0;
  }

  /** A check asks for these only when it has findings that their own files did not have. */
  List<ChangedFile> sources() {
    asked = true;
    return hearing.baselines.touched();
  }

  void note(List<Result> results) {
    if (asked && !isRefusal(results)) {
      hearing.ledger.folder().write(MARK, Json.object());
    }
  }

  private boolean isRefusal(List<Result> results) {
    return hearing.event.moment() instanceof Moment.Before
        && results.stream().anyMatch(result -> result.outcome() instanceof Outcome.Blocked);
  }
}

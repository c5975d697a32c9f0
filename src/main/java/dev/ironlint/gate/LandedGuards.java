package dev.ironlint.gate;

import dev.ironlint.change.FileChange;
import dev.ironlint.gate.state.Debt;
import dev.ironlint.gate.state.HeldChanges;
import dev.ironlint.gate.state.TrackedFile;
import dev.ironlint.guard.Objection;
import dev.ironlint.text.Problem;
import dev.ironlint.trust.PolicyStatus;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/**
 * Puts changes that have landed before the guards, and keeps what they object to from the commit.
 */
record LandedGuards(HookContext hearing) {
  /** What each file owes the guards. */
  Map<Path, List<Debt>> hear(PolicyStatus standing, List<Arrival> arrivals) {
    GuardHearing guards = new GuardHearing(hearing, standing);
    arrivals.forEach(each -> guards.acceptIfAllowed(each.touch(), each.change().before()));
    List<FileChange> fresh =
        arrivals.stream()
            .filter(each -> !each.fingerprint().equals(each.touch().judged()))
            .map(Arrival::change)
            .toList();
    Set<Path> suspects =
        arrivals.stream()
            .filter(each -> each.touch().owes(GuardPanel::isGuard))
            .map(Arrival::file)
            .collect(Collectors.toSet());
    List<GuardHearing.Upheld> objections = guards.review(fresh, suspects);
    guards.voice(objections);
    Map<Path, List<Debt>> debts = new HashMap<>();
    for (GuardHearing.Upheld upheld : objections) {
      Objection objection = upheld.objection();
      LogEntries chronicle = guards.chronicle();
      debts
          .computeIfAbsent(objection.file(), _ -> new ArrayList<>())
          .add(
              new Debt(
                  chronicle.name(objection.file()),
                  objection.guard(),
                  Debt.Kind.LANDED,
                  chronicle.excerpt(objection.message())));
    }
    if (!objections.isEmpty()) {
      keepHeld(held -> held.hold(objections.stream().map(GuardHearing.Upheld::change).toList()));
    }
    arrivals.stream()
        .filter(each -> !debts.containsKey(each.file()))
        .forEach(each -> mend(each.touch()));
    return debts;
  }

  /** For a file that no guard objects to any more. */
  void mend(TrackedFile touch) {
    if (touch.owes(GuardPanel::isGuard)) {
      keepHeld(held -> held.mend(touch.file()));
    }
  }

  private void keepHeld(Consumer<HeldChanges> change) {
    try {
      if (!hearing.isOxlintGuard()) {
        change.accept(new HeldChanges(hearing.invocation.environment()));
      }
    } catch (Problem trouble) {
      hearing.stateTrouble(trouble);
    }
  }
}

package dev.ironlint.gate;

import dev.ironlint.gate.state.Debt;
import dev.ironlint.log.LogEntry;
import dev.ironlint.os.RealPaths;
import dev.ironlint.trust.PolicyStatus;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;

/** What happens under a policy that is untrusted, broken or gone. */
record UnusablePolicy(HookContext hearing, PolicyStatus.Unusable standing) {
  static final String NAME = "trust";

  /** The policy's own files stay editable: they take effect only once a person trusts them. */
  void refuseEdits(Collection<Path> files) {
    List<LogEntry> entries = new ArrayList<>();
    for (Path file : files) {
      if (!isOwn(file)) {
        String advice =
            standing.reason()
                + "\nYou cannot settle this yourself, other than by undoing a change of yours to the policy. Tell the user.";
        hearing.answer.object(new Complaint(NAME, "", advice, ""));
        tellPerson();
        entries.add(
            new GuardHearing(hearing, standing).chronicle().refusal(NAME, file, standing.reason()));
      }
    }
    hearing.log(root(), entries);
  }

  /** What a change that has landed owes, since nothing could judge it. */
  List<Debt> unchecked(Path file) {
    tellPerson();
    return isOwn(file)
        ? List.of()
        : List.of(
            new Debt(
                RealPaths.relative(root(), file),
                NAME,
                Debt.Kind.UNCHECKED,
                "the policy is not in force"));
  }

  private void tellPerson() {
    hearing.answer.tellPerson(
        "IronLint could not check the agent's changes, and refuses its edits: "
            + standing.reason());
  }

  private boolean isOwn(Path file) {
    return standing.sources().contains(file)
        || PolicyGroup.isPolicyFile(RealPaths.relative(root(), file));
  }

  private Path root() {
    return RealPaths.parent(standing.file());
  }
}

package dev.ironlint.guard.suppression;

import dev.ironlint.change.FileChange;
import dev.ironlint.guard.ChangeSet;
import dev.ironlint.guard.Guard;
import dev.ironlint.guard.Objection;
import dev.ironlint.policy.Guards;
import dev.ironlint.policy.Policy;
import dev.ironlint.text.Bytes;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Judges the suppression comments that a change adds. */
public record SuppressionGuard(Policy policy) implements Guard {
  public static final String NAME = "suppressions";

  /** A new suppression that passes as explained. */
  public record Accepted(Path file, int line, String comment) {}

  public record Review(List<Objection> objections, List<Accepted> accepted) {}

  private static final Review NOTHING = new Review(List.of(), List.of());

  /** For each file, so that a bulk insertion gets an answer of readable length. */
  private static final int MOST_SHOWN = 10;

  @Override
  public String id() {
    return NAME;
  }

  @Override
  public boolean watches(Path file) {
    return false;
  }

  @Override
  public boolean reads(Path file, Bytes content) {
    return policy.guards().suppressions() != Guards.Suppressions.ALLOW
        && Language.of(file, content) != null;
  }

  @Override
  public List<Objection> review(ChangeSet set) {
    Review review = review(set.changes(), policy.guards().suppressions());
    List<Objection> all = new ArrayList<>(review.objections());
    for (Accepted each : review.accepted()) {
      all.add(new Objection(NAME, each.file(), each.line(), Objection.Answer.LIST, each.comment()));
    }
    return all;
  }

  /**
   * Takes the changes together, so that a comment moved between files is not new. Gives at most one
   * objection for each file.
   */
  public static Review review(List<FileChange> changes, Guards.Suppressions level) {
    if (level == Guards.Suppressions.ALLOW) {
      return NOTHING;
    }
    var comparison = new DirectiveChanges(changes);
    boolean explained = level != Guards.Suppressions.REFUSE;
    List<Suppression> additions = comparison.added(explained);
    if (additions.isEmpty() && comparison.lostOptIns().isEmpty()) {
      return NOTHING;
    }
    var refused = new LinkedHashMap<Path, Set<String>>();
    var accepted = new LinkedHashSet<Accepted>();
    for (Suppression added : additions) {
      if (explained && added.faults().isEmpty()) {
        accepted.add(new Accepted(added.file(), added.line(), added.comment()));
      } else {
        refused
            .computeIfAbsent(added.file(), _ -> new LinkedHashSet<>())
            .add(explained ? Refusal.unexplained(added) : Refusal.forbidden(added));
      }
    }
    for (Suppression lost : comparison.lostOptIns()) {
      refused.computeIfAbsent(lost.file(), _ -> new LinkedHashSet<>()).add(Refusal.removed(lost));
    }
    return new Review(
        refused.entrySet().stream().map(file -> objection(file.getKey(), file.getValue())).toList(),
        List.copyOf(accepted));
  }

  private static Objection objection(Path file, Set<String> messages) {
    String shown = messages.stream().limit(MOST_SHOWN).collect(Collectors.joining("\n"));
    int more = messages.size() - MOST_SHOWN;
    return new Objection(NAME, file, more > 0 ? shown + "\nAnd " + more + " more." : shown);
  }
}

package dev.ironlint.guard.suppression;

import dev.ironlint.change.FileChange;
import dev.ironlint.change.FileView;
import dev.ironlint.guard.ChangeSet;
import dev.ironlint.guard.Guard;
import dev.ironlint.guard.Objection;
import dev.ironlint.guard.tests.read.TestLanguage;
import dev.ironlint.os.Disk;
import dev.ironlint.os.RealPaths;
import dev.ironlint.policy.Guards;
import dev.ironlint.policy.Policy;
import dev.ironlint.text.Bytes;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Judges the suppression comments that a change adds. */
public record SuppressionGuard(Policy policy) implements Guard {
  public static final String NAME = "suppressions";

  /** A new suppression that passes, and is listed. */
  public record Accepted(Path file, int line, String comment) {}

  public record Review(List<Objection> objections, List<Accepted> accepted) {}

  private static final Review NOTHING = new Review(List.of(), List.of());

  /** For each file, so that a bulk insertion gets an answer of readable length. */
  private static final int MOST_SAMPLED = 5000;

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
    Language language = Language.of(file, content);
    // YAML may hold secrets, and a text without a marker has no directive to compare with.
    boolean source =
        language != null && (language.family != Family.OTHER || SpecDirectives.mayBeIn(content));
    return policy.guards().suppressions() != Guards.Suppressions.ALLOW
        && (source || file.endsWith(".gitattributes"));
  }

  @Override
  public List<Objection> review(ChangeSet set) {
    Review review = review(set, policy.guards().suppressions());
    List<Objection> all = new ArrayList<>(review.objections());
    for (Accepted each : review.accepted()) {
      all.add(new Objection(NAME, each.file(), each.line(), Objection.Answer.LIST, each.comment()));
    }
    return all;
  }

  /** For files of one directory, with no project around them. */
  public static Review review(List<FileChange> changes, Guards.Suppressions level) {
    FileView none = _ -> Optional.empty();
    Path root = Objects.requireNonNull(changes.getFirst().path().getParent());
    return review(
        new ChangeSet(
            root,
            changes,
            none.before(changes),
            none.after(changes),
            List::of,
            _ -> Stream.empty()),
        level);
  }

  /**
   * Whether fewer than half of the files' directives give a reason. False if they have none. Those
   * that pass at either level say nothing of the project's habit, and nor does a comment that
   * merely stands near one.
   */
  public static boolean reasonsAreRare(Path root, List<String> files) {
    List<Path> code =
        files.stream()
            .map(root::resolve)
            .filter(file -> Language.of(file, Bytes.EMPTY) != null)
            .toList();
    // The first files by name are often documentation, so the sample is spread over all.
    int stride = Math.ceilDiv(code.size(), MOST_SAMPLED);
    Map<Boolean, Long> counts =
        IntStream.range(0, code.size())
            .filter(index -> index % stride == 0)
            .mapToObj(code::get)
            .flatMap(
                file ->
                    Inventory.of(file, file, Disk.read(file).orElse(Bytes.EMPTY))
                        .suppressions()
                        .stream())
            .filter(
                each ->
                    each.explained() != Suppression.Explained.NEARBY
                        && !each.needsNoReason(
                            TestLanguage.isTestCode(RealPaths.relative(root, each.file()))))
            .collect(
                Collectors.partitioningBy(
                    each -> each.explained() == Suppression.Explained.NO, Collectors.counting()));
    return counts.getOrDefault(true, 0L) > counts.getOrDefault(false, 0L);
  }

  /** Takes the changes together, so that a comment moved between files is not new. */
  private static Review review(ChangeSet set, Guards.Suppressions level) {
    if (level == Guards.Suppressions.ALLOW) {
      return NOTHING;
    }
    var comparison = new DirectiveChanges(set.changes());
    boolean takesSome = level != Guards.Suppressions.REFUSE;
    List<Suppression> additions = comparison.added(level == Guards.Suppressions.EXPLAINED);
    var owed = new LinkedHashMap<Path, Set<String>>();
    comparison
        .lintLevels()
        .forEachLost(
            set,
            (attribute, lint) ->
                owed.computeIfAbsent(attribute.file(), _ -> new LinkedHashSet<>())
                    .add(
                        Refusal.lowered(
                            RealPaths.relative(set.root(), attribute.file()), attribute, lint)));
    if (additions.isEmpty() && comparison.lostOptIns().isEmpty() && owed.isEmpty()) {
      return NOTHING;
    }
    var origins = new FileOrigins(set);
    var refused = new LinkedHashMap<Path, Set<String>>();
    var accepted = new LinkedHashSet<Accepted>();
    for (Suppression added : additions) {
      String name = origins.name(added.file());
      boolean wide = added.reach().compareTo(Suppression.Reach.LONG_RANGE) >= 0;
      List<String> faults =
          added.faults(
              level == Guards.Suppressions.NAMED,
              TestLanguage.isTestCode(name),
              wide && origins.isNew(added.file()));
      if ((takesSome && faults.isEmpty()) || origins.isGenerated(added.file())) {
        accepted.add(new Accepted(added.file(), added.line(), added.comment()));
        continue;
      }
      String original = origins.original(added).orElse(null);
      (original == null ? refused : owed)
          .computeIfAbsent(added.file(), _ -> new LinkedHashSet<>())
          .add(
              original != null
                  ? Refusal.copied(name, added, original)
                  : takesSome
                      ? Refusal.unexplained(name, added, faults)
                      : Refusal.forbidden(name, added));
    }
    for (Suppression lost : comparison.lostOptIns()) {
      refused
          .computeIfAbsent(lost.file(), _ -> new LinkedHashSet<>())
          .add(Refusal.removed(origins.name(lost.file()), lost));
    }
    var objections = new ArrayList<Objection>();
    refused.forEach(
        (file, messages) -> objections.add(objection(file, Objection.Answer.REFUSE, messages)));
    owed.forEach(
        (file, messages) -> objections.add(objection(file, Objection.Answer.OWE, messages)));
    return new Review(objections, List.copyOf(accepted));
  }

  private static Objection objection(Path file, Objection.Answer answer, Set<String> messages) {
    String shown = messages.stream().limit(MOST_SHOWN).collect(Collectors.joining("\n"));
    int more = messages.size() - MOST_SHOWN;
    return new Objection(
        NAME, file, 0, answer, more > 0 ? shown + "\nAnd " + more + " more." : shown);
  }
}

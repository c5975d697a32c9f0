package dev.ironlint.guard.suppression;

import dev.ironlint.guard.suppression.Suppression.Explained;
import dev.ironlint.guard.suppression.Suppression.Reach;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What was suppressed before a change, as one credit for each rule of each directive. Directives
 * after the change spend the credits; one that finds none is new.
 */
final class SuppressionDiff {
  /** How closely a directive must resemble an old one. The close pairs are made first. */
  private enum Likeness {
    SAME_CODE,
    SAME_FILE,
    ANYWHERE
  }

  private record Key(
      SuppressedTool tool,
      String rule,
      Reach reach,
      boolean explained,
      @Nullable Path file,
      int code) {
    Key {
      rule = Rules.identity(tool, rule);
    }
  }

  private static final class Credit {
    boolean spent;
  }

  /** A directive after the change, with the rules that no credit covers yet. */
  private static final class Claim {
    final Suppression suppression;
    final Set<String> open;

    Claim(Suppression suppression) {
      this.suppression = suppression;
      open = new LinkedHashSet<>(suppression.rules());
    }
  }

  private final Map<Key, Deque<Credit>> credits = new HashMap<>();
  private final boolean reasonsMatter;

  private SuppressionDiff(List<Suppression> before, boolean reasonsMatter) {
    this.reasonsMatter = reasonsMatter;
    for (Suppression old : before) {
      for (String rule : old.rules()) {
        var credit = new Credit();
        for (Likeness likeness : Likeness.values()) {
          credits.computeIfAbsent(key(old, rule, likeness), _ -> new ArrayDeque<>(1)).add(credit);
        }
      }
    }
  }

  /**
   * Those of {@code after} that are new or wider.
   *
   * @param reasonsMatter whether one that has lost its reason is new
   */
  static List<Suppression> exceeding(
      List<Suppression> before, List<Suppression> after, boolean reasonsMatter) {
    var allowance = new SuppressionDiff(before, reasonsMatter);
    List<Claim> claims = after.stream().map(Claim::new).toList();
    for (Likeness likeness : Likeness.values()) {
      for (Claim claim : claims) {
        claim.open.removeIf(
            rule -> allowance.spend(allowance.key(claim.suppression, rule, likeness), true));
      }
    }
    // The widest first, since fewer credits can cover them.
    for (Claim claim :
        claims.stream()
            .sorted(Comparator.comparing((Claim each) -> each.suppression.reach()).reversed())
            .toList()) {
      var shared = new HashSet<String>();
      claim.open.removeIf(rule -> allowance.spendWider(claim, rule, shared));
    }
    return claims.stream()
        .filter(claim -> !claim.open.isEmpty())
        .map(c -> c.suppression.widenedBy(c.open))
        .toList();
  }

  private Key key(Suppression suppression, String rule, Likeness likeness) {
    return new Key(
        suppression.tool(),
        rule,
        comparable(suppression.reach()),
        suppression.explained() == Explained.WITHIN,
        likeness == Likeness.ANYWHERE ? null : suppression.file(),
        likeness == Likeness.SAME_CODE ? suppression.surroundings() | 1 : 0);
  }

  /** A range stays the same range when code is added to it. */
  private static Reach comparable(Reach reach) {
    return reach == Reach.SHORT_RANGE ? Reach.LONG_RANGE : reach;
  }

  /**
   * @param shared the broad names that this claim has paid for: each covers all its rules in them
   */
  private boolean spendWider(Claim claim, String rule, Set<String> shared) {
    Suppression now = claim.suppression;
    for (String name : Rules.including(now.tool(), rule)) {
      for (Reach reach : List.of(Reach.PLACE, Reach.LONG_RANGE, Reach.FILE)) {
        int excess = reach.compareTo(comparable(now.reach()));
        if (shared.contains(name)
            || (excess >= 0 && spendAs(now, name, reach, excess > 0, !name.equals(rule)))) {
          shared.add(name);
          return true;
        }
      }
    }
    return false;
  }

  private boolean spendAs(
      Suppression now, String name, Reach reach, boolean lessReach, boolean fewerRules) {
    // A wide directive that has gone pays for any number of narrow ones in its file.
    boolean divisible = lessReach || (reach == Reach.FILE && fewerRules);
    boolean keepsOrNeedsNoReason =
        lessReach || fewerRules || !reasonsMatter || now.explained() != Explained.NO;
    for (boolean explained : keepsOrNeedsNoReason ? List.of(false, true) : List.of(false)) {
      if (spend(new Key(now.tool(), name, reach, explained, now.file(), 0), !divisible)
          || spend(new Key(now.tool(), name, reach, explained, null, 0), true)) {
        return true;
      }
    }
    return false;
  }

  private boolean spend(Key key, boolean useUp) {
    Deque<Credit> queue = credits.get(key);
    while (queue != null && !queue.isEmpty()) {
      if (!queue.element().spent) {
        queue.element().spent = useUp;
        return true;
      }
      queue.remove();
    }
    return false;
  }
}

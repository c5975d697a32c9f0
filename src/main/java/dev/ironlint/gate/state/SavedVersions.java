package dev.ironlint.gate.state;

import dev.ironlint.change.Content;
import dev.ironlint.check.ForbidPattern;
import dev.ironlint.gate.pipeline.CheckPlan;
import dev.ironlint.gate.pipeline.GuardList;
import dev.ironlint.gate.pipeline.PolicyLookup;
import dev.ironlint.git.Git;
import dev.ironlint.guard.Guard;
import dev.ironlint.os.Invocation;
import dev.ironlint.os.RealPaths;
import dev.ironlint.policy.Check;
import dev.ironlint.policy.DisableDirective;
import dev.ironlint.policy.Method;
import dev.ironlint.policy.Policy;
import dev.ironlint.text.Bytes;
import dev.ironlint.text.Once;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Saves versions of files, and as little of them as will do. The content is kept only where a guard
 * or a check compares it with a later one. Of any other file, such as a `.env` or a log, there are
 * only marks: a hash of each `forbid` match and of its line, and the ids in its disable directives.
 */
public record SavedVersions(ContentStore store, PolicyLookup policies, Invocation invocation) {
  private static final String MATCH = "match ";
  private static final String LINE = "line ";
  private static final String DISABLES = "disables ";

  /** Past so many marks, matches are only counted by their text. */
  private static final int MAX_MARKS = 1000;

  public SavedVersion save(Path file, @Nullable Bytes content) {
    if (content == null) {
      return SavedVersion.ABSENT;
    }
    Optional<Policy> policy = policyOf(file);
    return policy.filter(found -> isCompared(found, file, content)).isPresent()
        ? new SavedVersion(store.put(content), null)
        : outline(file, content);
  }

  /** Keeps no content, whatever reads the file. */
  public SavedVersion outline(Path file, Bytes content) {
    Map<String, Integer> marks = new TreeMap<>();
    DisableDirective.idsIn(content).forEach(id -> marks.put(DISABLES + id, 1));
    for (Match match : matches(file, content)) {
      marks.merge(match.textMark(), 1, Integer::sum);
      if (marks.size() < MAX_MARKS) {
        marks.merge(match.linesMark(), 1, Integer::sum);
      }
    }
    return new SavedVersion(Fingerprint.of(content), marks);
  }

  /** Stands for all that a file's marks depend on besides its content. */
  public List<Object> rulesFor(Path file) {
    return policyOf(file)
        .<List<Object>>map(policy -> List.of(policy.guards(), policy.checks()))
        .orElse(List.of());
  }

  /**
   * The saved version, or null for an absent file. Where only marks were kept, this is a stand-in
   * with the same old findings. Where the content is lost, HEAD's stands in.
   */
  public @Nullable Bytes restore(SavedVersion version, Path file, Content current) {
    if (!version.exists()) {
      return null;
    }
    Map<String, Integer> marks = version.marks();
    Optional<Bytes> saved = marks == null ? store.get(version.fingerprint()) : Optional.empty();
    if (saved.isPresent()) {
      return saved.get();
    }
    Bytes now = current.orNull();
    if (version.is(now)) {
      return now;
    }
    if (marks == null) {
      return atHead(file).orElse(null);
    }
    // Code with an old finding may have been cut from it, and only git still has those lines.
    return (marks.isEmpty() ? Optional.<Bytes>empty() : atHead(file).filter(version::is))
        .orElseGet(() -> standIn(marks, file, Objects.requireNonNullElse(now, Bytes.EMPTY)));
  }

  public Optional<Bytes> atHead(Path file) {
    return Git.around(RealPaths.parent(file), invocation).flatMap(git -> git.fileAt("HEAD", file));
  }

  /** The current lines that hold a match which the marks account for. */
  private Bytes standIn(Map<String, Integer> marks, Path file, Bytes current) {
    Map<String, Integer> left = new HashMap<>(marks);
    List<Match> matches = marks.isEmpty() ? new ArrayList<>() : matches(file, current);
    // A match on the line that it had comes first, so that the added one of two alike is new.
    matches.sort(
        Comparator.comparing(match -> left.merge(match.linesMark(), 0, Integer::sum) == 0));
    SortedMap<Integer, String> old = new TreeMap<>();
    Set<Integer> withNew = new HashSet<>();
    for (Match match : matches) {
      if (left.merge(match.textMark(), -1, Integer::sum) >= 0) {
        old.merge(
            match.line(),
            match.lines(),
            (one, other) -> one.length() >= other.length() ? one : other);
      } else {
        withNew.add(match.line());
      }
    }
    old.keySet().removeAll(withNew);
    StringBuilder text = new StringBuilder();
    old.values().forEach(lines -> text.append(lines).append('\n'));
    marks.keySet().stream()
        .filter(mark -> mark.startsWith(DISABLES))
        .forEach(
            mark ->
                text.append("ironlint-disable: ")
                    .append(mark.substring(DISABLES.length()))
                    .append('\n'));
    return Bytes.of(text + Content.STAND_IN);
  }

  /** One match of a `forbid` check, with the whole lines that it touches. */
  private record Match(String textMark, int line, String lines) {
    String linesMark() {
      return LINE + Fingerprint.key(lines);
    }
  }

  private List<Match> matches(Path file, Bytes content) {
    List<Match> matches = new ArrayList<>();
    Supplier<List<String>> lines = Once.of(() -> content.textWithoutBom().lines().toList());
    for (Policy policy : policyOf(file).stream().toList()) {
      for (Check check : covering(policy, file)) {
        if (check.method() instanceof Method.Forbid forbid) {
          for (ForbidPattern.Match match : matches(forbid, content, policy)) {
            int last = Math.min(match.lastLine(), lines.get().size());
            String touched =
                String.join("\n", lines.get().subList(Math.min(match.firstLine() - 1, last), last));
            matches.add(
                new Match(
                    MATCH + Fingerprint.key(check.id() + match.text()),
                    match.firstLine(),
                    touched));
          }
        }
      }
    }
    return matches;
  }

  /** A search that runs out of time will do so again in the check, and the person hears of that. */
  private static List<ForbidPattern.Match> matches(
      Method.Forbid forbid, Bytes content, Policy policy) {
    try {
      return new ForbidPattern(forbid.pattern()).matches(content, policy.timeout());
    } catch (ForbidPattern.TimedOut slow) {
      return List.of();
    }
  }

  private boolean isCompared(Policy policy, Path file, Bytes content) {
    for (Check check : covering(policy, file)) {
      if (check.method() instanceof Method.Uses
          || (check.method() instanceof Method.Shell && check.baseline())) {
        return true;
      }
    }
    // The last guards go by a file's name, and the first must look at the project.
    for (Guard guard : GuardList.of(policy, invocation).reversed()) {
      if (guard.reads(file, content)) {
        return true;
      }
    }
    return false;
  }

  private static List<Check> covering(Policy policy, Path file) {
    String name = RealPaths.relative(policy.root(), file);
    return policy.checks().stream().filter(check -> CheckPlan.covers(check, name)).toList();
  }

  /** A policy that is not in force may be again by the stop, and has its guards meanwhile. */
  private Optional<Policy> policyOf(Path file) {
    return policies.governingFile(file).map(PolicyLookup::inForce);
  }
}

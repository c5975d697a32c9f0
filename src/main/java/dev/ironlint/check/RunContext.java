package dev.ironlint.check;

import dev.ironlint.change.ChangedFile;
import dev.ironlint.git.Repository;
import dev.ironlint.os.Invocation;
import dev.ironlint.os.RealPaths;
import dev.ironlint.policy.Check;
import dev.ironlint.policy.DisableDirective;
import dev.ironlint.text.Bytes;
import dev.ironlint.trust.TrustedPolicy;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;

/**
 * What all the checks of one run share.
 *
 * @param root where the checks run: the policy's root, or a scratch copy of it
 * @param midWork whether findings that a check defers may stand
 * @param variables more of the checks' environment
 * @param unapproved files in which only the baseline's disable directives count
 * @param otherChanges the other files of the turn, the commit or the branch, deleted ones too
 */
public record RunContext(
    TrustedPolicy trusted,
    Path root,
    boolean midWork,
    Map<String, String> variables,
    Set<Path> unapproved,
    Supplier<List<ChangedFile>> otherChanges,
    Invocation invocation) {
  public static final String BASE_VARIABLE = "IRONLINT_BASE";

  /** Nothing is deferred, and every directive counts. */
  public static RunContext plain(TrustedPolicy trusted, Path root, Invocation invocation) {
    return new RunContext(trusted, root, false, Map.of(), Set.of(), List::of, invocation);
  }

  boolean disables(Check check, ChangedFile file, Bytes content) {
    return trusted.policy().profile().obeysDirectives()
        && DisableDirective.idsIn(content).contains(check.id())
        && (!unapproved.contains(file.path())
            || DisableDirective.idsIn(file.baseline().bytes()).contains(check.id()));
  }

  /** The directory of the policy file that defines a check; in a copy, that directory's copy. */
  Path directoryOf(Check check) {
    Path directory = RealPaths.parent(check.origin());
    Path realRoot = trusted.policy().root();
    boolean copied = !root.equals(realRoot) && directory.startsWith(Repository.topAround(realRoot));
    return copied ? root.resolve(realRoot.relativize(directory)).normalize() : directory;
  }

  /** The revision that "new" is measured against. */
  String base() {
    return variables.getOrDefault(BASE_VARIABLE, "HEAD");
  }

  Duration timeout(Check check) {
    return check.timeout() != null
        ? check.timeout()
        : TimeoutVariable.read(invocation.environment()).orElse(trusted.policy().timeout());
  }

  /** The files, among those that a check covers, from which pasted code may come. */
  List<ChangedFile> earlierChanges(Check check) {
    Predicate<Path> covered =
        file -> file.startsWith(root()) && check.scope().covers(RealPaths.relative(root(), file));
    return otherChanges.get().stream()
        .filter(each -> covered.test(each.path()))
        .filter(each -> each.movedFrom() == null || covered.test(each.movedFrom()))
        .toList();
  }

  /** The same run in a copy of the project. */
  RunContext movedTo(Path root) {
    return new RunContext(trusted, root, midWork, variables, Set.of(), List::of, invocation);
  }
}

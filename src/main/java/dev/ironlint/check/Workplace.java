package dev.ironlint.check;

import dev.ironlint.change.ChangedFile;
import dev.ironlint.os.Invocation;
import dev.ironlint.os.RealPaths;
import dev.ironlint.policy.Check;
import dev.ironlint.trust.TrustedPolicy;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** What all the checks of one run share. */
record Workplace(TrustedPolicy trusted, Conditions conditions, Invocation invocation) {
  Path root() {
    return conditions.root();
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
    return conditions.earlierChanges().get().stream()
        .filter(each -> covered.test(each.path()))
        .filter(each -> each.movedFrom() == null || covered.test(each.movedFrom()))
        .toList();
  }

  /** The same run in a copy of the project. */
  Workplace movedTo(Path root) {
    Conditions moved =
        new Conditions(root, conditions.midWork(), false, conditions.variables(), Set.of());
    return new Workplace(trusted, moved, invocation);
  }
}

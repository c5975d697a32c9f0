package dev.ironlint.gate;

import dev.ironlint.change.ChangedFile;
import dev.ironlint.change.FileChange;
import dev.ironlint.check.CheckJob;
import dev.ironlint.gate.state.TrackedFile;
import dev.ironlint.guard.self.SelfProtection;
import dev.ironlint.os.Disk;
import dev.ironlint.os.RealPaths;
import dev.ironlint.policy.Event;
import dev.ironlint.policy.Policy;
import dev.ironlint.text.Printable;
import dev.ironlint.trust.PolicyStatus;
import dev.ironlint.trust.TrustedPolicy;
import dev.ironlint.verdict.Outcome;
import dev.ironlint.verdict.Result;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** An edit whose result cannot be worked out. The real file is checked once it has landed. */
record UnknownEdit(HookContext hearing, String reason) {
  void judge(List<Path> targets, Predicate<Path> isProtected) {
    for (Path file : targets) {
      Optional<PolicyStatus> standing = hearing.governingFile(file);
      Optional<String> guard =
          standing.isPresent()
              ? new GuardHearing(hearing, standing.get()).watching(file)
              : Optional.of(SelfProtection.NAME).filter(_ -> isProtected.test(file));
      String name =
          standing
              .map(found -> RealPaths.relative(RealPaths.parent(found.file()), file))
              .orElse(file.toString());
      if (guard.isPresent() && !PolicyGroup.isPolicyFile(name)) {
        refuse(guard.get(), name);
      } else if (standing.orElse(null) instanceof PolicyStatus.Unusable unusable) {
        new UnusablePolicy(hearing, unusable).refuseEdits(Set.of(file));
      } else if (standing.orElse(null) instanceof PolicyStatus.Trusted(TrustedPolicy trusted)) {
        owe(trusted.policy(), file, name);
      }
    }
  }

  /** Keeps the baselines, in case the edit lands all the same. */
  void remember(List<Path> targets) {
    for (PolicyGroup<Path> docket : hearing.dockets(targets, file -> file)) {
      docket.items().forEach(file -> hearing.ledger.save(touch(file, docket.root())));
    }
  }

  private void owe(Policy policy, Path file, String name) {
    List<Result> results = new ArrayList<>();
    for (CheckJob assignment :
        PolicyGroup.assign(
            policy, PolicyGroup.on(Event.WRITE), Event.WRITE, List.of(ChangedFile.whole(file)))) {
      results.add(
          new Result(
              assignment.check().id(),
              file,
              new Outcome.Broken(null, "unknown_result", reason),
              Duration.ZERO));
      if (hearing.failsClosed(assignment.check())) {
        refuse(assignment.check().id(), name);
      }
    }
    TrackedFile touch = touch(file, policy.root());
    hearing.ledger.save(
        touch.judged("", new Ruling(hearing, policy, results).debts(file, touch.debts()), ""));
    if (!results.isEmpty()) {
      hearing.answer.tellPerson(
          "IronLint could not check this edit of "
              + Printable.line(name)
              + " beforehand ("
              + reason
              + "). It checks the file once the edit has landed.");
      hearing.log(
          policy.root(), hearing.chronicle(policy).checked(Event.WRITE, List.of(file), results));
    }
  }

  private TrackedFile touch(Path file, Path root) {
    FileChange unknown = new FileChange(file, Disk.read(file).orElse(null), null);
    return hearing
        .baselines
        .touch(unknown, Map.of(), root, System.currentTimeMillis())
        .by(hearing.event.subagent());
  }

  private void refuse(String source, String name) {
    String message =
        "IronLint cannot verify this edit beforehand: "
            + reason
            + ". Redo it as a plain Edit or Write, with the exact text.";
    hearing.answer.object(new Complaint(source, name, message, ""));
  }
}

package dev.ironlint.gate;

import dev.ironlint.change.Edit;
import dev.ironlint.change.FileChange;
import dev.ironlint.gate.state.Fingerprint;
import dev.ironlint.gate.tree.Clues;
import dev.ironlint.guard.self.SelfProtection;
import dev.ironlint.guard.self.ShellGuard;
import dev.ironlint.guard.self.ShellReview;
import dev.ironlint.os.Disk;
import dev.ironlint.os.Environment;
import dev.ironlint.os.Invocation;
import dev.ironlint.os.RealPaths;
import dev.ironlint.text.Bytes;
import dev.ironlint.text.Printable;
import dev.ironlint.trust.Standing;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The one place that decides whether an agent may go on. */
public final class Gate {
  private final Hearing hearing;

  private Gate(Hearing hearing) {
    this.hearing = hearing;
  }

  public static Decision decide(
      AgentEvent event, Rulebook rulebook, Engine engine, Invocation invocation) {
    return decide(new Hearing(event, rulebook, engine, invocation, null));
  }

  /**
   * The decision on a call whose server was lost. What has yet to happen still meets the guards,
   * and its checks count as unable to run. After that, the server may have used up the records.
   */
  public static Decision decideAfterLoss(
      AgentEvent event, String why, Engine engine, Invocation invocation) {
    Decision decision =
        event.moment() instanceof Moment.Before
            ? decide(
                new Hearing(
                    event, Rulebook.ofProjects(engine, invocation), engine, invocation, why))
            : Decision.SILENCE;
    return decision.objects() || !decision.forPerson().isEmpty()
        ? decision
        : couldNotCheck(false, why, invocation.environment());
  }

  private static Decision decide(Hearing hearing) {
    try {
      return new Gate(hearing).decide();
    } finally {
      hearing.ledger.flush();
    }
  }

  /** The decision when IronLint itself could not do its work. */
  public static Decision couldNotCheck(Moment moment, String why, Environment environment) {
    boolean isEdit =
        moment instanceof Moment.Before(ToolCall call)
            && call.action() instanceof ToolCall.EditFiles;
    return couldNotCheck(isEdit, why, environment);
  }

  /** The same for a call whose payload is not known. */
  public static Decision couldNotCheck(boolean isEdit, String why, Environment environment) {
    String message = "IronLint could not check this: " + Printable.block(why);
    return isEdit && failsClosed(environment)
        ? new Decision(true, message, message)
        : new Decision(false, "", message);
  }

  static boolean failsClosed(Environment environment) {
    return environment.get("IRONLINT_FAIL_CLOSED_ON_INTERNAL").filter("1"::equals).isPresent();
  }

  private Decision decide() {
    boolean guardOnly = hearing.isOxlintGuard();
    return switch (hearing.event.moment()) {
      case Moment.Before(ToolCall call) -> {
        before(call);
        noteCall();
        yield hearing.answer.decision(guardOnly ? Answer.Frame.GUARD_VETO : refusalFrame());
      }
      case Moment.After(ToolCall call) -> {
        after(call);
        yield hearing.answer.decision(guardOnly ? oxlintGuardFrame() : Answer.Frame.LANDED);
      }
      case Moment.Stop() when !guardOnly -> {
        if (Files.isDirectory(hearing.ledger.directory())) {
          new TurnEnd(hearing).judge();
        }
        noteCall();
        yield hearing.answer.decision(Answer.Frame.HELD);
      }
      case Moment.SettingsChanged(Path file)
          when !guardOnly && hearing.governingSession().isPresent() ->
          SelfProtection.disablesHooks(file)
              .map(why -> "IronLint kept this session on its earlier settings: " + why)
              .map(message -> new Decision(true, message, message))
              .orElse(Decision.SILENCE);
      default -> Decision.SILENCE;
    };
  }

  /** Where trying again cannot help, the agent is not told to. */
  private Answer.Frame refusalFrame() {
    return hearing.answer.complaints().stream()
            .map(Complaint::source)
            .allMatch(
                source -> source.equals(SelfProtection.NAME) || source.equals(UnusablePolicy.NAME))
        ? Answer.Frame.OFF_LIMITS
        : Answer.Frame.REFUSED;
  }

  private Answer.Frame oxlintGuardFrame() {
    return hearing.answer.complaints().stream()
            .anyMatch(each -> each.message().startsWith(Ruling.REQUIRED))
        ? Answer.Frame.GUARD_SETUP
        : Answer.Frame.GUARD_FINDINGS;
  }

  private void before(ToolCall call) {
    switch (call.action()) {
      case ToolCall.EditFiles(Edit edit, boolean staleDisk) -> {
        // Looking up the files' policy first mostly finds the session's on the way.
        edit.targets().forEach(file -> hearing.governingFile(RealPaths.of(file)));
        noteStart();
        Runnable judge = () -> new ProposedEdit(hearing, false).judge(edit, staleDisk);
        if (staleDisk) {
          new OpenCalls(hearing.ledger).forget(call);
          hearing.engine.turnstile().pass(hearing.ledger.directory(), judge);
        } else {
          judge.run();
        }
      }
      case ToolCall.RunShell shell -> beforeShell(call, shell);
      case ToolCall.Opaque opaque -> {
        noteStart();
        new Watcher(hearing).before(call, places(opaque), Clues.ofPaths(opaque.mentioned()), false);
      }
      case ToolCall.Harmless() -> {}
    }
  }

  private void beforeShell(ToolCall call, ToolCall.RunShell shell) {
    ShellReview review = ShellGuard.review(shell.command(), shell.directory(), hearing.invocation);
    if (review.refusal() != null && !hearing.isOxlintGuard()) {
      Optional<Standing> standing =
          review.directories().stream()
              .flatMap(place -> hearing.rulebook.governing(place).stream())
              .findFirst()
              .or(hearing::governingSession);
      // Where no policy applies, git hooks and agents' settings are none of IronLint's business.
      if (standing.isPresent() || shell.command().contains("ironlint")) {
        hearing.answer.object(new Complaint(SelfProtection.NAME, "", review.refusal(), ""));
        standing.ifPresent(
            found ->
                hearing.log(
                    RealPaths.parent(found.file()),
                    List.of(
                        new GuardHearing(hearing, found)
                            .chronicle()
                            .refusal(
                                SelfProtection.NAME, null, String.valueOf(review.refusal())))));
        return;
      }
    }
    if (review.readOnly()) {
      return;
    }
    noteStart();
    if (review.knownWrites() != null) {
      new ProposedEdit(hearing, true).judge(review.knownWrites(), false);
    }
    if (hearing.answer.complaints().isEmpty()) {
      new Watcher(hearing)
          .before(
              call,
              review.directories(),
              clues(shell, review),
              shell.background() || review.background());
    }
  }

  private void after(ToolCall call) {
    Watcher watcher = new Watcher(hearing);
    switch (call.action()) {
      case ToolCall.EditFiles files -> afterEdit(files.edit());
      case ToolCall.RunShell shell -> {
        ShellReview review =
            ShellGuard.review(shell.command(), shell.directory(), hearing.invocation);
        if (review.readOnly()) {
          return;
        }
        watcher.after(call, review.directories(), clues(shell, review));
        new Switches(hearing).compare();
      }
      case ToolCall.Opaque opaque -> {
        watcher.after(call, places(opaque), Clues.ofPaths(opaque.mentioned()));
        new Switches(hearing).compare();
      }
      case ToolCall.Harmless() -> {}
    }
  }

  private void afterEdit(Edit edit) {
    PendingEdits pending = new PendingEdits(hearing.ledger);
    List<FileChange> changes = new ArrayList<>();
    for (Path target : edit.targets()) {
      Path file = RealPaths.of(target);
      if (hearing.governingFile(file).isPresent()) {
        Bytes content = Disk.read(file).orElse(null);
        boolean expected =
            hearing
                .ledger
                .touch(file)
                .filter(each -> each.judged().equals(Fingerprint.of(content)))
                .isPresent();
        Bytes before = expected ? content : hearing.baselines.of(file);
        changes.add(new FileChange(file, before, content));
        pending.settle(file);
      }
    }
    new LandedChanges(hearing).judge(changes);
  }

  /** Marks the start of a call that can change something. */
  private void noteStart() {
    if (!hearing.isOxlintGuard()) {
      hearing
          .governingSession()
          .ifPresent(
              standing -> {
                new Switches(hearing).remember(standing.file());
                new OpenCalls(hearing.ledger).noteStart(hearing.event);
              });
    }
  }

  private void noteCall() {
    if (!hearing.isOxlintGuard() && !hearing.isProbe()) {
      hearing
          .governingSession()
          .ifPresent(
              standing ->
                  Activity.noteCall(
                      RealPaths.parent(standing.file()),
                      hearing.event.agent(),
                      hearing.invocation.environment()));
    }
  }

  private static Clues clues(ToolCall.RunShell shell, ShellReview review) {
    return Clues.ofCommand(shell.command(), review.restoresFiles());
  }

  private static List<Path> places(ToolCall.Opaque opaque) {
    return opaque.mentioned().stream()
        .map(path -> Files.isDirectory(path) ? path : RealPaths.parent(path))
        .toList();
  }
}

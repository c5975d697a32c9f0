package dev.ironlint.gate;

import dev.ironlint.change.ChangedFile;
import dev.ironlint.change.FileChange;
import dev.ironlint.gate.event.Decision;
import dev.ironlint.gate.event.Moment;
import dev.ironlint.gate.message.AgentMessages;
import dev.ironlint.gate.message.Briefing;
import dev.ironlint.gate.message.Notice;
import dev.ironlint.gate.message.Notices;
import dev.ironlint.gate.pipeline.EarlierWork;
import dev.ironlint.gate.pipeline.PolicyVerdict;
import dev.ironlint.gate.pipeline.Stage;
import dev.ironlint.gate.state.Folder;
import dev.ironlint.gate.state.StopAttempts;
import dev.ironlint.gate.state.StoredChange;
import dev.ironlint.gate.state.TrackedFile;
import dev.ironlint.gate.state.TurnState;
import dev.ironlint.gate.tree.OpenCalls;
import dev.ironlint.json.Json;
import dev.ironlint.os.Disk;
import dev.ironlint.policy.Event;
import dev.ironlint.trust.PolicyStatus;
import dev.ironlint.trust.TrustedPolicy;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;

/**
 * The person has spoken, or a session begins or ends. A call that is still open was interrupted or
 * denied, so what changed since has no known author: both are told of it, and nobody is held.
 */
record TurnStart(HookContext context) {
  private static final String UNHEARD = "unheard";

  /** At a prompt, and at the start of a session, which may be a resumed one. */
  Decision begin() {
    List<Notice> notices = new ArrayList<>();
    if (context.sessionPolicy().orElse(null)
        instanceof PolicyStatus.Trusted(TrustedPolicy trusted)) {
      context.caches().linters().warmUp(trusted.policy(), context.invocation());
      trusted.notice().map(Notices::forPerson).ifPresent(notices::add);
    }
    if (context.event().moment() instanceof Moment.SessionStart) {
      context.sessionPolicy().map(this::briefing).ifPresent(notices::addAll);
    }
    AgentMessages messages = context.messages(Stage.INTERRUPTED);
    if (Files.isDirectory(context.turn().directory())
        && !new OpenCalls(context.turn()).isWithinTheTurn(context.event())) {
      Folder folder = context.turn().folder();
      folder
          .read(UNHEARD)
          .ifPresent(
              record ->
                  notices.addAll(Notices.interruptedEarlier(record.get("failures").strings())));
      folder.remove(UNHEARD);
      List<AgentMessages.Failure> failures = breakOff(notices);
      if (!failures.isEmpty()) {
        notices.addAll(messages.unknownAuthor(failures));
      }
    }
    return messages.pass(List.of(), notices);
  }

  private List<Notice> briefing(PolicyStatus status) {
    return switch (status) {
      case PolicyStatus.Trusted(TrustedPolicy trusted) ->
          Briefing.of(
              trusted.policy(),
              context.caches().linters().unready(trusted.policy(), context.invocation()));
      case PolicyStatus.Unusable unusable -> Briefing.notInForce(unusable.reason());
    };
  }

  /** Keeps only what is owed. Nobody reads the answer, so findings wait for a resumed session. */
  Decision endSession() {
    TurnState turn = context.turn();
    if (Files.isDirectory(turn.directory())) {
      List<String> unheard =
          breakOff(new ArrayList<>()).stream().map(AgentMessages.Failure::heading).toList();
      turn.authors().stream().skip(1).forEach(author -> TurnEnd.adopt(context.as(author)));
      TurnEnd.carryOver(
          turn,
          turn.tracked().stream().filter(TrackedFile::isChanged).toList(),
          turn.stopAttempts(),
          StoredChange::away);
      if (!unheard.isEmpty()) {
        turn.folder().write(UNHEARD, Json.object("failures", unheard));
      }
    }
    return Decision.silence();
  }

  /** Takes what is on disk now for other people's work, and returns what fails of that. */
  private List<AgentMessages.Failure> breakOff(List<Notice> notices) {
    List<FileChange> unknown = new ArrayList<>();
    // A subagent that outlasted the last stop works on, whatever the person does.
    boolean ending = context.event().moment() instanceof Moment.SessionEnd;
    List<TurnState> authors =
        context.turn().authors().stream()
            .filter(author -> ending || !author.isInBackground())
            .toList();
    for (TurnState author : authors) {
      HookContext theirs = context.as(author);
      unknown.addAll(theirs.watcher().ofUnknownAuthor());
      for (TrackedFile known : theirs.baselines().readable(author.tracked())) {
        TrackedFile now = theirs.baselines().atPrompt(known, Disk.read(known.file()).orElse(null));
        if (!now.equals(known) && Files.isDirectory(known.root())) {
          author.save(now);
        }
      }
    }

    context.settings().forget();
    StopAttempts attempts = context.turn().stopAttempts();
    if (!attempts.wasLetGo() && attempts.total() > 0) {
      context.turn().save(new StopAttempts(List.of(), 0, 0, "", attempts.owed()));
    }
    List<ChangedFile> files = ChangedFile.allOffDisk(unknown);
    List<PolicyVerdict> verdicts =
        context.pipeline(context.policies()).run(Stage.INTERRUPTED, files, new EarlierWork.None());
    verdicts.forEach(
        verdict ->
            notices.addAll(
                context.debts().log(verdict, entries -> entries.ofHook(Event.AFTER_WRITE))));
    // This comes last, so that a hook which is cut short leaves the calls for the next prompt.
    authors.forEach(author -> new OpenCalls(author).notePrompt());
    return context.messages(Stage.INTERRUPTED).failures(verdicts);
  }
}

package dev.ironlint.gate;

import dev.ironlint.change.ChangedFile;
import dev.ironlint.change.Content;
import dev.ironlint.gate.event.Decision;
import dev.ironlint.gate.message.AgentMessages;
import dev.ironlint.gate.message.LogEntries;
import dev.ironlint.gate.message.Notice;
import dev.ironlint.gate.message.Notices;
import dev.ironlint.gate.pipeline.Layout;
import dev.ironlint.gate.pipeline.PolicyVerdict;
import dev.ironlint.gate.pipeline.Stage;
import dev.ironlint.gate.state.Debt;
import dev.ironlint.gate.state.Fingerprint;
import dev.ironlint.gate.state.StopAttempts;
import dev.ironlint.gate.state.StoredChange;
import dev.ironlint.gate.state.TrackedFile;
import dev.ironlint.gate.state.TurnState;
import dev.ironlint.gate.state.TurnWork;
import dev.ironlint.gate.tree.CallChanges;
import dev.ironlint.git.ProjectFiles;
import dev.ironlint.os.Disk;
import dev.ironlint.os.RealPaths;
import dev.ironlint.policy.Event;
import dev.ironlint.trust.PolicyStatus;
import dev.ironlint.verdict.Finding;
import dev.ironlint.verdict.Outcome;
import dev.ironlint.verdict.Result;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The agent or a subagent wants to stop: judges its turn as a whole, and holds it or lets it go.
 */
record TurnEnd(HookContext context, Set<String> running) {
  /** Places, times and addresses change without any progress. A count of errors is progress. */
  private static final Pattern NO_PROGRESS =
      Pattern.compile(
          "(?im)^\\s*\\d+(?=\\s*[:|])|(?<=[:(,]|line |duration_ms:? |pid )[\\d.]+|[\\d.]+\\s*(?:[mµn]?s|sec\\w*)\\b|\\d+[.,]\\d+|\\d+(?=:\\d)|0x\\p{XDigit}+|\\d{5,}");

  Decision judge() {
    TurnState turn = context.turn();
    List<Notice> notices = new ArrayList<>();
    if (turn.subagent().isEmpty()) {
      for (TurnState helper : turn.authors().stream().skip(1).toList()) {
        if (running.contains(helper.subagent())) {
          helper.sendToBackground();
        } else {
          notices.addAll(adopt(context.as(helper)));
        }
      }
    }
    notices.addAll(catchUp(context));
    Map<Path, TrackedFile> records = new LinkedHashMap<>();
    findStoredWorkOnDisk();
    // These come first, since a debt may follow its file to a new name.
    turn.tracked().stream()
        .filter(
            known ->
                !known.debts().isEmpty()
                    && Files.isDirectory(known.root())
                    && !Files.exists(known.file()))
        .forEach(gone -> turn.save(context.baselines().found(gone, null)));
    for (TrackedFile known : readable(notices)) {
      records.put(
          known.file(), context.baselines().found(known, Disk.read(known.file()).orElse(null)));
    }
    AgentMessages messages = context.messages(Stage.STOP);
    if (turn.subagent().isEmpty()) {
      notices.addAll(
          Notices.formatted(
              new LayoutRepair(context).run(records).stream().map(messages::nameOf).toList()));
    }
    List<ChangedFile> files =
        records.values().stream()
            .filter(TrackedFile::isChanged)
            .map(
                each ->
                    context
                        .baselines()
                        .changed(
                            each,
                            Content.UNKNOWN,
                            Content.of(Disk.read(each.file()).orElse(null)),
                            true))
            .toList();
    turn.flush();
    List<PolicyVerdict> verdicts =
        context
            .pipeline(context.policies())
            .run(Stage.STOP, files, TurnWork.of(context.baselines(), records, true, false));

    Debts debts = context.debts();
    notices.addAll(messages.aboutAuthors(verdicts, records));
    List<TrackedFile> settled = debts.settle(records.values(), verdicts, true);
    Map<String, List<Debt>> owedBySets = debts.ofSets(verdicts, new HashSet<>(records.keySet()));
    if (!turn.subagent().isEmpty()) {
      verdicts =
          verdicts.stream()
              .map(each -> each.keeping(result -> !new Layout(each).isLeftToFix(result)))
              .toList();
    }
    notices.addAll(debts.publish(verdicts, Event.STOP));
    notices.addAll(context.settings().compare());
    // A command may have changed a file that the policy extends, outside any tree that is compared.
    if (verdicts.isEmpty()
        && context.sessionPolicy().orElse(null) instanceof PolicyStatus.Unusable unusable
        && turn.markAsTold(unusable.reason())) {
      notices.add(Notices.forPerson("IronLint's policy is not in force: " + unusable.reason()));
    }
    StopAttempts attempts = new StopAttempts(List.of(), 0, 0, "", owedBySets);
    List<AgentMessages.Failure> failures = messages.failures(verdicts);
    if (!failures.isEmpty()) {
      String state =
          Fingerprint.key(
              failures.stream()
                  .map(each -> each.heading() + NO_PROGRESS.matcher(each.message()).replaceAll(""))
                  .sorted()
                  .toList());
      String work =
          Fingerprint.key(
              settled.stream()
                  .filter(each -> !each.debts().isEmpty())
                  .map(each -> each.review().judged())
                  .sorted()
                  .toList());
      StopAttempts last = turn.stopAttempts();
      StopAttempts earlier = last.unlessReworked(work);
      boolean oldNews =
          last.wasLetGo()
              && settled.stream()
                  .allMatch(
                      each ->
                          each.phase() == TrackedFile.Phase.PAST_ITS_TURN
                              || (each.debts().isEmpty() && owedBySets.isEmpty()));
      if (!heldOnceAlready(verdicts) && !oldNews && !earlier.letsGo(state)) {
        turn.save(earlier.sentBack(state, owedBySets));
        for (PolicyVerdict verdict : verdicts) {
          notices.addAll(
              0,
              Notices.repairLayout(
                  verdict.policy().root(),
                  new Layout(verdict).commands(context.caches().linters(), context.invocation())));
        }
        return messages.decide(verdicts, notices);
      }
      attempts = StopAttempts.letGo(state, work, owedBySets);
      notices.add(messages.gaveUp(failures));
      if (turn.subagent().isEmpty() && turn.markAsTold("gave up " + state)) {
        verdicts.forEach(verdict -> notices.addAll(debts.log(verdict, LogEntries::gaveUp)));
      }
    }
    if (turn.subagent().isEmpty()) {
      notices.addAll(list(verdicts, messages));
      notices.addAll(tellOfWorkOffDisk(messages));
      carryOver(turn, settled, attempts, stored -> !stored.debts().isEmpty());
    } else {
      turn.save(attempts);
      context.caches().turnLock().pass(turn.directory(), () -> adopt(context));
    }
    return messages.pass(verdicts, notices);
  }

  /** What is still owed goes into the next turn, with the files that it needs. All else ends. */
  static void carryOver(
      TurnState turn,
      List<TrackedFile> files,
      StopAttempts attempts,
      Predicate<StoredChange> wanted) {
    List<TrackedFile> needed =
        files.stream()
            .filter(each -> !each.debts().isEmpty() || !attempts.owed().isEmpty())
            .toList();
    turn.close(needed, wanted);
    if (!needed.isEmpty()) {
      turn.save(attempts);
    }
  }

  /** The agent answers for what its subagents leave behind. */
  static List<Notice> adopt(HookContext subagent) {
    List<Notice> notices = catchUp(subagent);
    HookContext agent = subagent.as(subagent.turn().ofAuthor(""));
    subagent.watcher().handOverTo(agent.watcher());
    agent.baselines().adopt(subagent.baselines());
    return notices;
  }

  private static List<Notice> catchUp(HookContext author) {
    CallChanges changes = author.watcher().catchUp();
    AfterCall.judgeOffDisk(author, changes.offDisk);
    return changes.notices;
  }

  /**
   * A removal that nothing has made up for holds the stop once. Then it is the person's to judge.
   */
  private boolean heldOnceAlready(List<PolicyVerdict> verdicts) {
    boolean already = true;
    for (PolicyVerdict verdict : verdicts) {
      for (Result result : verdict.results()) {
        if (result.outcome() instanceof Outcome.Deferred(String message, List<Finding> _)) {
          already &=
              !context
                  .turn()
                  .markAsTold(
                      "held "
                          + result.check()
                          + result.file()
                          + NO_PROGRESS.matcher(message).replaceAll(""));
        } else if (result.outcome() instanceof Outcome.Blocked) {
          already = false;
        }
      }
    }
    return already;
  }

  /** A person or another session may have brought the agent's committed or stashed work back. */
  private void findStoredWorkOnDisk() {
    TurnState turn = context.turn();
    Optional<Path> home = context.sessionPolicy().map(status -> RealPaths.parent(status.file()));
    turn.stored()
        .forEach(
            (record, changes) -> {
              for (StoredChange stored :
                  changes.stream().filter(each -> !each.debts().isEmpty()).toList()) {
                // Where the worktree has gone, only the record's name still says which repository
                // it was.
                turn.tracked(stored.file())
                    .filter(
                        known ->
                            !Files.isDirectory(known.root())
                                && known.versions().seen().equals(stored.after()))
                    .ifPresent(known -> turn.keep(record, StoredChange.of(known, true)));
                Stream.concat(Stream.of(stored.root()), home.stream())
                    .distinct()
                    .filter(Files::isDirectory)
                    .forEach(root -> findOnDisk(stored, root));
              }
            });
  }

  private void findOnDisk(StoredChange stored, Path root) {
    Path file = root.resolve(stored.root().relativize(stored.file()));
    if (!Files.exists(file)) {
      context.baselines().followRename(stored, root, 0, TrackedFile.Phase.IN_TURN);
    } else if (context.turn().tracked(file).isEmpty()
        && Files.isReadable(file)
        && file.toFile().length() <= Disk.MAX_FILE_BYTES) {
      TrackedFile tracked = context.baselines().first(file, root, Disk.read(file).orElse(null));
      if (tracked.isChanged()) {
        context.turn().save(tracked);
      }
    }
  }

  /** The turn's files. Those that are out of reach, or turn out to be ignored, are forgotten. */
  private List<TrackedFile> readable(List<Notice> notices) {
    TurnState turn = context.turn();
    List<TrackedFile> all = turn.tracked();
    List<TrackedFile> present =
        all.stream().filter(each -> Files.isDirectory(each.root())).toList();
    List<TrackedFile> readable = new ArrayList<>(context.baselines().readable(present));
    Set<Path> lost = new TreeSet<>();
    present.forEach(each -> lost.add(each.file()));
    readable.forEach(each -> lost.remove(each.file()));
    Map<Boolean, List<Path>> byCause =
        lost.stream()
            .collect(
                Collectors.partitioningBy(
                    file ->
                        file.toFile().length() > Disk.MAX_FILE_BYTES || !Files.isReadable(file)));
    notices.addAll(
        Notices.notRead(
            byCause.getOrDefault(true, List.of()),
            byCause.getOrDefault(false, List.of()),
            context.policies()));
    // A shell write that was approved, and that no comparison saw land, may be to an ignored file.
    Map<Path, List<Path>> unseen =
        readable.stream()
            .filter(
                each ->
                    each.phase() == TrackedFile.Phase.EDIT_EXPECTED
                        && each.debts().isEmpty()
                        && !each.isJudged()
                        && !each.isChanged())
            .collect(
                Collectors.groupingBy(
                    TrackedFile::root, Collectors.mapping(TrackedFile::file, Collectors.toList())));
    unseen.forEach(
        (root, files) -> {
          Set<Path> ignored = ProjectFiles.ignoredAmong(files, root, context.invocation());
          readable.removeIf(each -> ignored.contains(each.file()));
        });
    Set<Path> kept = readable.stream().map(TrackedFile::file).collect(Collectors.toSet());
    all.stream().map(TrackedFile::file).filter(file -> !kept.contains(file)).forEach(turn::forget);
    return readable;
  }

  /** What only a person can judge is given to them once, when the turn ends. */
  private List<Notice> list(List<PolicyVerdict> verdicts, AgentMessages messages) {
    List<Notice> notices = new ArrayList<>();
    List<Result> all = new ArrayList<>();
    for (PolicyVerdict verdict : verdicts) {
      List<Result> fresh =
          verdict.results().stream()
              .filter(
                  result ->
                      result.outcome() instanceof Outcome.Listed listed
                          && context
                              .turn()
                              .markAsTold(
                                  "listed " + result.file() + listed.line() + listed.message()))
              .toList();
      all.addAll(fresh);
      notices.addAll(context.debts().log(verdict, entries -> entries.listed(fresh)));
    }
    if (!all.isEmpty()) {
      notices.add(messages.listed(all));
    }
    return notices;
  }

  private List<Notice> tellOfWorkOffDisk(AgentMessages messages) {
    Set<String> away = new TreeSet<>();
    for (List<StoredChange> changes : context.turn().stored().values()) {
      for (StoredChange stored : changes) {
        if (stored.away()
            && context.turn().markAsTold("away " + stored.file() + stored.after().fingerprint())) {
          stored
              .debts()
              .forEach(
                  debt -> away.add("[" + debt.check() + "] " + messages.nameOf(stored.file())));
        }
      }
    }
    return away.isEmpty() ? List.of() : List.of(Notices.owedOffDisk(away));
  }
}

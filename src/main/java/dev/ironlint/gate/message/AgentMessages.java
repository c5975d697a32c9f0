package dev.ironlint.gate.message;

import dev.ironlint.gate.event.Decision;
import dev.ironlint.gate.pipeline.Layout;
import dev.ironlint.gate.pipeline.PolicyVerdict;
import dev.ironlint.gate.pipeline.Stage;
import dev.ironlint.gate.state.ApprovedExceptions;
import dev.ironlint.gate.state.TrackedFile;
import dev.ironlint.git.Repository;
import dev.ironlint.guard.self.SelfProtection;
import dev.ironlint.guard.suppression.SuppressionGuard;
import dev.ironlint.linter.run.LinterFailure;
import dev.ironlint.os.RealPaths;
import dev.ironlint.policy.Profile;
import dev.ironlint.text.Printable;
import dev.ironlint.verdict.Finding;
import dev.ironlint.verdict.Outcome;
import dev.ironlint.verdict.Result;
import dev.ironlint.verdict.Source;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Words the verdicts of one hook call, for the agent and for the person.
 *
 * @param home files are named from here: the root of the policy where the agent works
 * @param failsClosed whether every check that cannot run refuses
 */
public record AgentMessages(Stage stage, Profile profile, Path home, boolean failsClosed) {
  public static final String REQUIRED =
      "IronLint could not check this, and the check is required: ";

  private static final int MAX_CHARS_EACH = 8000;
  private static final int MIN_CHARS_EACH = 60;
  private static final int ROOM_FOR_A_HINT = 400;
  private static final int CHARS_SHARED = 20_000;
  private static final int MAX_CHARS = 45_000;
  private static final int MAX_FOR_PERSON = 20;
  private static final int MAX_ALLOW_LINES = 50;
  private static final int MAX_WARNINGS = 10;
  private static final int MAX_LISTED = 8;

  /**
   * One thing that fails: who objects, to which file, and why.
   *
   * @param file as shown; empty for a check on a set
   * @param allowId empty unless a person can let the change through
   */
  public record Failure(Source source, String file, String message, String allowId) {
    /** Reads "[no-console] src/a.ts". */
    public String heading() {
      return ("[" + Printable.line(source.id()) + "] " + Printable.line(file)).strip();
    }

    /** The heading, with the message, cut to a length, indented below. */
    String describe(int maxChars) {
      String body = Printable.block(message).strip();
      String shown =
          body.length() <= maxChars
              ? body
              : Printable.shortened(body, maxChars)
                  + (maxChars < ROOM_FOR_A_HINT
                      ? ""
                      : "\n[output cut; `ironlint check` shows more]");
      return heading() + "\n" + shown.indent(2).stripTrailing();
    }
  }

  /** How the failures are introduced and closed. */
  private record Frame(String opening, String closing) {}

  /**
   * What refuses the call, or must be mended. At the stop, a check that cannot run does neither.
   */
  public List<Failure> failures(List<PolicyVerdict> verdicts) {
    Set<Failure> failures = new LinkedHashSet<>();
    for (PolicyVerdict verdict : verdicts) {
      for (Result result : verdict.results()) {
        switch (result.outcome()) {
          case Outcome.Blocked blocked when result.source() instanceof Source.Policy ->
              failures.add(
                  new Failure(
                      result.source(),
                      "",
                      blocked.message()
                          + "\nYou cannot settle this yourself, other than by undoing a change of yours to the policy. Tell the user.",
                      ""));
          case Outcome.Blocked blocked -> failures.add(failure(verdict, result, blocked.message()));
          case Outcome.Deferred deferred when stage == Stage.STOP || stage == Stage.INTERRUPTED ->
              failures.add(failure(verdict, result, deferred.message()));
          case Outcome.Broken broken when stage != Stage.STOP && refuses(verdict, result) ->
              failures.add(
                  failure(
                      verdict,
                      result,
                      broken.reason().equals(PolicyVerdict.UNKNOWN_RESULT)
                          ? "IronLint cannot verify this edit beforehand: "
                              + broken.detail()
                              + ". Redo it as a plain Edit or Write, with the exact text."
                          : REQUIRED + broken.detail()));
          default -> {}
        }
      }
    }
    return List.copyOf(failures);
  }

  /** Refuses if anything fails. */
  public Decision decide(List<PolicyVerdict> verdicts, List<Notice> notices) {
    List<Failure> failures = failures(verdicts);
    if (failures.isEmpty()) {
      return pass(verdicts, notices);
    }
    Frame frame = frame(failures);
    String notes =
        stage == Stage.BEFORE_WRITE ? "" : Printable.shortened(notes(notices), MAX_CHARS_EACH);
    String text =
        Stream.of(frame.opening(), list(failures), notes, frame.closing(), allowLines(failures))
            .filter(part -> !part.isEmpty())
            .collect(Collectors.joining("\n\n"));
    return new Decision.Refuse(text, forPerson(verdicts, notices));
  }

  /** The same refusal, as a question for the person that says what the change weakens. */
  public Decision ask(List<PolicyVerdict> verdicts, Decision refusal) {
    return new Decision.Ask(
        refusal.forAgent(),
        "IronLint refused this change, and the agent has sent it again. If you allow it, IronLint lets exactly this change through.\n"
            + list(failures(verdicts)));
  }

  /** Passes whatever fails. */
  public Decision pass(List<PolicyVerdict> verdicts, List<Notice> notices) {
    return new Decision.Pass(
        stage == Stage.STOP ? "" : Printable.shortened(notes(notices), MAX_CHARS),
        forPerson(verdicts, notices));
  }

  /** Says of the files that fail whether a person may have saved them, or a refusal was ignored. */
  public List<Notice> aboutAuthors(List<PolicyVerdict> verdicts, Map<Path, TrackedFile> records) {
    List<Notice> notices = new ArrayList<>();
    for (PolicyVerdict verdict : verdicts) {
      for (Result result : verdict.results()) {
        TrackedFile tracked =
            result.outcome() instanceof Outcome.Blocked ? records.get(result.file()) : null;
        if (tracked != null && tracked.review().refusedBy().contains(result.check())) {
          notices.add(Notices.refusalIgnored(nameOf(result.file()), result.check()));
        } else if (tracked != null && tracked.guessed()) {
          notices.add(Notices.mayBeThePersons());
        }
      }
    }
    return notices;
  }

  /** Tells the person what is open when the agent is let go. */
  public Notice gaveUp(List<Failure> failures) {
    String ids = allowCommands(failures);
    return Notice.toPerson(
        "IronLint let the agent stop, since it made no progress on these. They are still open:\n"
            + list(failures)
            + (ids.isEmpty()
                ? ""
                : "\nThe commit hook refuses what a guard objects to. To keep such a change:"
                    + ids));
  }

  /** Tells both of findings that have no known author. */
  public List<Notice> unknownAuthor(List<Failure> failures) {
    String found =
        "IronLint: these files changed after a tool call that never reported its end, and fail the project's checks. It is not known who changed them, so nobody is held for this.\n"
            + list(failures);
    return List.of(
        Notice.toAgent(
            found + "\nIf your interrupted command wrote this, fix it. If the user did, leave it."),
        Notice.toPerson(found));
  }

  /** The changes that only a person can judge, by who listed them. */
  public Notice listed(List<Result> results) {
    Map<String, List<String>> bySource = new TreeMap<>();
    for (Result result : results) {
      int line = result.outcome() instanceof Outcome.Listed listed ? listed.line() : 0;
      bySource
          .computeIfAbsent(result.check(), _ -> new ArrayList<>())
          .add(
              nameOf(result.file())
                  + (line > 0 ? ":" + line : "")
                  + ": "
                  + result.outcome().text());
    }
    StringJoiner text = new StringJoiner("\n");
    bySource.forEach(
        (source, lines) -> {
          text.add(
              source.equals(SuppressionGuard.NAME)
                  ? "IronLint accepted these new suppressions:"
                  : "IronLint let these through for you to judge ["
                      + Printable.line(source)
                      + "]:");
          lines.stream().limit(MAX_LISTED).forEach(line -> text.add("  " + Printable.line(line)));
          if (lines.size() > MAX_LISTED) {
            text.add(
                "  ... and "
                    + (lines.size() - MAX_LISTED)
                    + " more, which `ironlint status` shows");
          }
        });
    return Notice.toPerson(text.toString());
  }

  /** Deferred findings and warnings, for the agent. Empty if there are none. */
  public String note(PolicyVerdict verdict, List<Result> results) {
    List<Failure> deferred = new ArrayList<>();
    List<Failure> warnings = new ArrayList<>();
    Set<String> lines = new LinkedHashSet<>();
    Layout layout = new Layout(verdict);
    Set<String> untidy = new LinkedHashSet<>();
    for (Result result : results) {
      if (result.outcome() instanceof Outcome.Deferred(String message, List<Finding> found)) {
        // A diff would tempt the agent to send the file again.
        List<Finding> rest = new ArrayList<>(found);
        if (!rest.removeAll(Set.copyOf(layout.findingsIn(result)))) {
          deferred.add(failure(verdict, result, message));
        } else if (!rest.isEmpty()) {
          deferred.add(failure(verdict, result, describe(rest)));
        }
        if (rest.size() < found.size() && !layout.isFixedAtStop(result)) {
          untidy.add(Printable.line(nameOf(result.file())));
        }
      } else if (result.outcome() instanceof Outcome.Broken broken
          && broken.reason().equals(LinterFailure.NOT_FOUND)
          && layout.checkOf(result).isPresent()
          && profile.keepsDebts()) {
        lines.add("IronLint: " + Briefing.cannotRun(result.check(), broken));
      } else if (result.outcome() instanceof Outcome.Passed(List<Finding> found)
          && !found.isEmpty()) {
        warnings.add(failure(verdict, result, describe(found)));
      }
    }
    if (!untidy.isEmpty()) {
      lines.add(
          "IronLint: the layout of "
              + (untidy.size() == 1 ? untidy.iterator().next() : untidy.size() + " files")
              + " can wait. Do not rewrite anything for it: at the end you get the command that repairs it.");
    }
    if (!deferred.isEmpty()) {
      lines.add(
          "IronLint: fine for now, but this must be fixed before you finish.\n" + list(deferred));
    }
    if (!warnings.isEmpty()) {
      lines.add("IronLint: new warnings, which do not block.\n" + list(warnings));
    }
    return String.join("\n", lines);
  }

  private String describe(List<Finding> findings) {
    return findings.stream()
        .limit(MAX_WARNINGS)
        .map(each -> each.describe(home))
        .collect(Collectors.joining("\n"));
  }

  /** Empty for a set. A file in another worktree or project is named with that place. */
  public String nameOf(@Nullable Path file) {
    if (file == null || file.startsWith(home)) {
      return file == null ? "" : RealPaths.relative(home, file);
    }
    return Repository.around(RealPaths.parent(file))
        .map(found -> RealPaths.relative(found.top(), file) + " (in " + found.top() + ")")
        .orElse(file.toString());
  }

  private boolean refuses(PolicyVerdict verdict, Result result) {
    return switch (result.source()) {
      case Source.Guard _ -> true;
      case Source.Check _ -> failsClosed || verdict.requires(result);
      case Source.Policy _ -> false;
    };
  }

  /** A check names files from its own policy's root, which may lie below the agent's. */
  private Failure failure(PolicyVerdict verdict, Result result, String message) {
    String renamed = message;
    if (!verdict.policy().root().equals(home) && verdict.policy().root().startsWith(home)) {
      for (Path file :
          result.outcome().findings().stream().map(Finding::file).distinct().toList()) {
        renamed =
            renamed.replaceAll(
                "(?m)^" + Pattern.quote(Printable.line(verdict.nameOf(file))) + ":",
                Matcher.quoteReplacement(Printable.line(nameOf(file)) + ":"));
      }
    }
    return new Failure(
        result.source(),
        nameOf(result.file()),
        renamed,
        result.change() == null ? "" : ApprovedExceptions.idOf(result.change()));
  }

  private Frame frame(List<Failure> failures) {
    if (profile.wording() == Profile.Wording.OXLINT_GUARD) {
      if (stage == Stage.BEFORE_WRITE) {
        return new Frame("Blocked: oxlint-guard refused this change.", "");
      }
      return failures.stream().anyMatch(each -> each.message().startsWith(REQUIRED))
          ? new Frame("oxlint-guard: could not lint this file.", "")
          : new Frame(
              "oxlint-guard: lint violations found.",
              "Fix the cause. Do not add suppression comments or weaken the config.");
    }
    // Where trying again cannot help, the agent is not told to.
    boolean offLimits =
        failures.stream()
            .map(Failure::source)
            .allMatch(
                source ->
                    source instanceof Source.Policy
                        || source.equals(new Source.Guard(SelfProtection.NAME)));
    return switch (stage) {
      case BEFORE_WRITE ->
          offLimits
              ? new Frame("IronLint refused this call. Nothing was run or written.", "")
              : new Frame(
                  "IronLint refused this change. Nothing was written.",
                  // To send again what a guard has refused is to put it to the person.
                  failures.stream().anyMatch(each -> each.source() instanceof Source.Check)
                      ? "Fix this and make the change again."
                      : "");
      case STOP ->
          new Frame(
              "IronLint: the turn cannot end yet. These checks fail on files that you changed.",
              "Fix this, then finish. If it cannot be fixed honestly, leave it failing and tell the user why.");
      default ->
          new Frame(
              "IronLint: this change has landed, but it fails the project's checks. Nothing was rolled back.",
              "Fix this before you finish.");
    };
  }

  private static String notes(List<Notice> notices) {
    return notices.stream()
        .filter(Notice::forAgent)
        .map(Notice::text)
        .filter(text -> !text.isEmpty())
        .distinct()
        .collect(Collectors.joining("\n"));
  }

  private String forPerson(List<PolicyVerdict> verdicts, List<Notice> notices) {
    Map<String, String> byTopic = new LinkedHashMap<>();
    notices.stream()
        .filter(notice -> !notice.forAgent())
        .forEach(notice -> byTopic.putIfAbsent(notice.topic(), notice.text()));
    for (PolicyVerdict verdict : verdicts) {
      verdict.remarks().forEach(remark -> byTopic.putIfAbsent(remark, remark));
      for (Result result : verdict.results()) {
        if (result.source() instanceof Source.Policy) {
          byTopic.putIfAbsent(
              result.outcome().text(),
              "IronLint could not check the agent's changes, and refuses its edits: "
                  + result.outcome().text());
        } else if (result.outcome() instanceof Outcome.Broken broken && !result.isGuards()) {
          String where =
              Printable.line(result.file() == null ? "the changed files" : nameOf(result.file()));
          if (broken.reason().equals(PolicyVerdict.UNKNOWN_RESULT)) {
            byTopic.putIfAbsent(
                where,
                "IronLint could not check this edit of "
                    + where
                    + " beforehand ("
                    + broken.detail()
                    + "). It checks the file once the edit has landed.");
          } else {
            byTopic.putIfAbsent(
                result.check() + broken.reason(),
                "IronLint could not check "
                    + where
                    + " with "
                    + Printable.line(result.check())
                    + ": "
                    + broken.detail());
          }
        }
      }
    }
    return Printable.block(
        byTopic.values().stream().limit(MAX_FOR_PERSON).collect(Collectors.joining("\n")));
  }

  /** Many failures share the room, so that each file is at least named. */
  private static String list(List<Failure> all) {
    int each = Math.clamp(CHARS_SHARED / Math.max(1, all.size()), MIN_CHARS_EACH, MAX_CHARS_EACH);
    StringJoiner text = new StringJoiner("\n");
    for (int i = 0; i < all.size(); i++) {
      if (text.length() > MAX_CHARS) {
        return text + "\n... and " + (all.size() - i) + " more";
      }
      text.add(all.get(i).describe(each));
    }
    return text.toString();
  }

  private static String allowLines(List<Failure> failures) {
    String lines = allowCommands(failures);
    return lines.isEmpty()
        ? ""
        : "If the user wants exactly this change, ask them to run this in their own terminal:"
            + lines;
  }

  private static String allowCommands(List<Failure> failures) {
    return failures.stream()
        .map(Failure::allowId)
        .filter(id -> !id.isEmpty())
        .distinct()
        .limit(MAX_ALLOW_LINES)
        .map(id -> "\nironlint allow " + id)
        .collect(Collectors.joining());
  }
}

package dev.ironlint.gate;

import dev.ironlint.gate.event.Decision;
import dev.ironlint.text.Printable;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.Collectors;

/** Collects what a hook call has to say, and words it. */
final class AgentMessages {
  /** How an objection is introduced and closed. */
  enum Frame {
    REFUSED(
        "IronLint refused this change. Nothing was written.",
        "Fix this and make the change again."),
    OFF_LIMITS("IronLint refused this call. Nothing was run or written.", ""),
    LANDED(
        "IronLint: this change has landed, but it fails the project's checks. Nothing was rolled back.",
        "Fix this before you finish."),
    HELD(
        "IronLint: the turn cannot end yet. These checks fail on files that you changed.",
        "Fix this, then finish."),
    GUARD_VETO("Blocked: oxlint-guard refused this change.", ""),
    GUARD_FINDINGS(
        "oxlint-guard: lint violations found.",
        "Fix the cause. Do not add suppression comments or weaken the config."),
    GUARD_SETUP("oxlint-guard: could not lint this file.", "");

    private final String opening;
    private final String closing;

    Frame(String opening, String closing) {
      this.opening = opening;
      this.closing = closing;
    }
  }

  private static final int MAX_CHARS_EACH = 8000;
  private static final int MIN_CHARS_EACH = 60;
  private static final int CHARS_SHARED = 20_000;
  private static final int MAX_CHARS = 45_000;
  private static final int MAX_FOR_PERSON = 20;
  private static final int MAX_ALLOW_LINES = 50;

  private final Set<Complaint> complaints = new LinkedHashSet<>();
  private final Set<String> notes = new LinkedHashSet<>();
  private final Map<String, String> forPerson = new LinkedHashMap<>();

  void object(Complaint complaint) {
    complaints.add(complaint);
  }

  void note(String text) {
    if (!text.isEmpty()) {
      notes.add(text);
    }
  }

  void tellPerson(String text) {
    tellPersonOnce(text, text);
  }

  /** Of several texts on one topic, the first stands. */
  void tellPersonOnce(String topic, String text) {
    forPerson.putIfAbsent(topic, text);
  }

  List<Complaint> complaints() {
    return List.copyOf(complaints);
  }

  /** Lets the agent go, and tells the person what is open. */
  void relent() {
    tellPerson(
        "IronLint let the agent stop, since it made no progress on these. They are still open:\n"
            + list(complaints()));
    complaints.clear();
    notes.clear();
  }

  Decision decision(Frame frame) {
    String person =
        Printable.block(
            forPerson.values().stream().limit(MAX_FOR_PERSON).collect(Collectors.joining("\n")));
    if (complaints.isEmpty()) {
      return new Decision.Pass(Printable.shortened(String.join("\n", notes), MAX_CHARS), person);
    }
    List<String> parts = new ArrayList<>(List.of(frame.opening, list(complaints())));
    if (frame != Frame.REFUSED && frame != Frame.OFF_LIMITS && frame != Frame.HELD) {
      parts.add(Printable.shortened(String.join("\n", notes), MAX_CHARS_EACH));
    }
    parts.addAll(List.of(frame.closing, allowLines()));
    parts.removeIf(String::isEmpty);
    return new Decision.Refuse(String.join("\n\n", parts), person);
  }

  /** Many complaints share the room, so that each file is at least named. */
  static String list(List<Complaint> all) {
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

  private String allowLines() {
    String lines =
        complaints.stream()
            .map(Complaint::allowId)
            .filter(id -> !id.isEmpty())
            .distinct()
            .limit(MAX_ALLOW_LINES)
            .map(id -> "\nironlint allow " + id)
            .collect(Collectors.joining());
    return lines.isEmpty()
        ? ""
        : "If the user wants exactly this change, ask them to run this in their own terminal:"
            + lines;
  }
}

package dev.ironlint.harness;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ironlint.gate.event.Decision;
import dev.ironlint.json.Json;
import dev.ironlint.json.JsonWriter;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Fits the gate's texts to an agent's channels. */
public final class Messages {
  /** Opens a held stop's reason where the agent sends that back as if it were a prompt. */
  public static final String HELD = "From IronLint's stop hook:\n";

  private static final String CUT = "\n[... cut to fit; `ironlint check` shows all ...]\n";

  private Messages() {}

  /** Never empty, since several agents ignore an objection that has no text. */
  public static String reason(Decision decision) {
    if (!decision.forAgent().isBlank()) {
      return decision.forAgent();
    }
    return decision.forPerson().isBlank() ? "IronLint objects to this." : decision.forPerson();
  }

  /** What the person reads in the agent's permission prompt. */
  public static String question(Decision decision) {
    return decision.forPerson().isBlank() ? reason(decision) : decision.forPerson();
  }

  /** Where no note can reach the model, the person gets it, unless they have one of their own. */
  public static String forPersonAlone(Decision decision) {
    return decision.forPerson().isEmpty() ? decision.forAgent() : decision.forPerson();
  }

  /** For a refusal that the model and the person both read, with no channel beside it. */
  public static String reasonForBoth(Decision decision) {
    return join(reason(decision), "", decision.forPerson());
  }

  /** For a note that only the model reads: it is asked to pass on what is meant for the person. */
  public static String relayed(Decision decision) {
    return join(decision.forAgent(), "Tell the user this: ", decision.forPerson());
  }

  private static String join(String first, String label, String second) {
    if (first.contains(second)) {
      return first;
    }
    return (first.isEmpty() ? "" : first.stripTrailing() + "\n\n") + label + second;
  }

  /** Keeps the start, which says what is wrong, and the end, which says what to do. */
  public static String clip(String text, int maxBytes) {
    byte[] bytes = text.getBytes(UTF_8);
    if (bytes.length <= maxBytes) {
      return text;
    }
    int head = characterStart(bytes, (maxBytes - CUT.length()) * 3 / 4);
    int tail = characterStart(bytes, bytes.length - (maxBytes - CUT.length()) / 4 + 3);
    return new String(bytes, 0, head, UTF_8)
        + CUT
        + new String(bytes, tail, bytes.length - tail, UTF_8);
  }

  private static int characterStart(byte[] bytes, int near) {
    int at = near;
    while ((bytes[at] & 0xC0) == 0x80) {
      at--;
    }
    return at;
  }

  /** One JSON object from names and values in turn, less empty texts; "" if nothing is left. */
  public static String json(@Nullable Object... namesAndValues) {
    Map<String, Json> members = new LinkedHashMap<>(Json.object(namesAndValues).members());
    members.values().removeIf(new Json.Str("")::equals);
    return members.isEmpty() ? "" : JsonWriter.compact(new Json.Obj(members)) + "\n";
  }

  /** The member by which most agents take a note, or null for no note. */
  public static @Nullable Json context(String event, String note) {
    return note.isEmpty() ? null : Json.object("hookEventName", event, "additionalContext", note);
  }

  /** The member by which most agents take "deny" or "ask" for a call. */
  public static Json permission(String decision, String reason) {
    return Json.object(
        "hookEventName", "PreToolUse",
        "permissionDecision", decision,
        "permissionDecisionReason", reason);
  }

  /** An answer that objects to nothing: a note for the model, and a message for the person. */
  public static Reply notes(String event, String forAgent, String forPerson) {
    return new Reply(
        0, json("hookSpecificOutput", context(event, forAgent), "systemMessage", forPerson), "");
  }

  public static String line(String text) {
    return text.isEmpty() || text.endsWith("\n") ? text : text + "\n";
  }
}

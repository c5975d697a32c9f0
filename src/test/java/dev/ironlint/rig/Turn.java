package dev.ironlint.rig;

import dev.ironlint.json.Json;
import java.util.List;

/**
 * One message of a scripted model.
 *
 * @param calls none ends the agent's turn with a word of text
 * @param preparation a shell command that runs just before the message is sent, or ""
 */
public record Turn(List<Call> calls, String preparation) {
  public static final Turn DONE = of();

  /** Arguments that are a bare string make a call of a free-form tool. */
  public record Call(String tool, Json arguments) {
    public static Call of(String tool, Object... namesAndValues) {
      return new Call(tool, Json.object(namesAndValues));
    }
  }

  public static Turn of(Call... calls) {
    return new Turn(List.of(calls), "");
  }

  public Turn preparedBy(String command) {
    return new Turn(calls, command);
  }

  Json toJson() {
    return Json.object(
        "calls",
        calls.stream()
            .map(call -> Json.object("tool", call.tool(), "with", call.arguments()))
            .toList(),
        "preparation",
        preparation);
  }

  static Turn from(Json json) {
    return new Turn(
        json.get("calls").items().stream()
            .map(call -> new Call(call.string("tool"), call.get("with")))
            .toList(),
        json.string("preparation"));
  }
}

package dev.ironlint.harness;

import dev.ironlint.agent.Agent;
import dev.ironlint.json.Json;
import dev.ironlint.json.JsonWriter;
import dev.ironlint.testing.Sandbox;
import dev.ironlint.text.Bytes;
import dev.ironlint.text.Resources;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * One edit as a real agent made it.
 *
 * @param payload JSON, with the tokens for the project and the home directory still in it
 * @param after without the files that were deleted
 */
public record Recording(
    String name,
    String payload,
    Map<String, Bytes> before,
    Map<String, Bytes> after,
    boolean applied) {

  public static List<Recording> of(Agent agent) {
    return named(agent.id());
  }

  static List<Recording> named(String set) {
    return Resources.read("recordings/" + set + ".jsonl").lines().map(Recording::parse).toList();
  }

  private static Recording parse(String line) {
    Json recorded = Hooks.json(line);
    return new Recording(
        recorded.string("name"),
        JsonWriter.compact(recorded.get("payload")),
        files(recorded.get("files_before")),
        files(recorded.get("files_after")),
        recorded.get("harness_applied").isTrue());
  }

  private static Map<String, Bytes> files(Json encoded) {
    Map<String, Bytes> files = new TreeMap<>();
    encoded
        .members()
        .forEach(
            (name, content) ->
                content
                    .text()
                    .ifPresent(
                        text -> files.put(name, Bytes.wrap(Base64.getDecoder().decode(text)))));
    return files;
  }

  public Json payloadIn(Sandbox box) {
    return Hooks.json(
        payload.replace("$PROJECT", box.project.toString()).replace("$HOME", box.home.toString()));
  }

  @Override
  public String toString() {
    return name;
  }
}

package dev.ironlint.setup.doctor;

import dev.ironlint.agent.Agent;
import dev.ironlint.json.Json;
import dev.ironlint.json.JsonReader;
import dev.ironlint.json.JsonSyntaxException;
import dev.ironlint.json.JsonWriter;
import dev.ironlint.os.Command;
import dev.ironlint.os.Completion;
import dev.ironlint.os.Invocation;
import dev.ironlint.setup.agents.Handlers;
import dev.ironlint.text.Bytes;
import dev.ironlint.text.Resources;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** What Codex itself says of IronLint's hooks: it skips one that is not approved without a word. */
final class CodexHooks {
  private static final String NAME = Agent.CODEX.id();
  private static final Duration TIMEOUT = Duration.ofSeconds(20);

  /** The server answers only while its input stays open; it ends with this shell's group. */
  private static final String ASK =
      "exec 3< <({ printf '%s\\n' \"$@\"; sleep 20; } | codex app-server 2>/dev/null);"
          + " grep -m 1 '\"id\": *2[,}]' <&3";

  private final Optional<List<Json>> ours;

  CodexHooks(Path root, Invocation invocation) {
    ours =
        invocation
            .environment()
            .which("codex", invocation.directory())
            .flatMap(_ -> list(root, invocation))
            .map(
                hooks ->
                    hooks.stream().filter(hook -> Handlers.isOurs(hook, Agent.CODEX)).toList());
  }

  /** The hook files of the plugins that register IronLint. */
  List<Path> pluginFiles() {
    return ours.orElse(List.of()).stream()
        .filter(hook -> hook.string("source").equals("plugin"))
        .map(hook -> Path.of(hook.string("sourcePath")))
        .distinct()
        .toList();
  }

  Row trust() {
    if (ours.isEmpty()) {
      return Row.warn(
          NAME,
          "Codex could not be asked whether it has approved the hooks",
          "Put a `codex` that has `app-server` on PATH, or look at /hooks in Codex.");
    }
    if (ours.get().isEmpty()) {
      return Row.fail(
          NAME,
          "Codex does not load the hooks",
          "Start Codex here and trust the project. In a linked worktree, run init in the main checkout.");
    }
    // A project's and a user's hooks add up, and either set is enough.
    Map<String, Boolean> approved = new HashMap<>();
    for (Json hook : ours.get()) {
      boolean runs =
          hook.get("enabled").isTrue() && hook.string("trustStatus").matches("trusted|managed");
      approved.merge(hook.string("sourcePath"), runs, Boolean::logicalAnd);
    }
    return approved.containsValue(true)
        ? Row.pass(NAME, "Codex has approved the hooks")
        : Row.fail(
            NAME,
            "Codex skips hooks that are untrusted, modified or turned off",
            "Start Codex here, and approve each IronLint hook in its review (/hooks).");
  }

  /** Every hook that Codex finds for a project, or empty if it gives no answer. */
  static Optional<List<Json>> list(Path root, Invocation invocation) {
    Json client = Json.object("name", "ironlint", "version", Resources.version());
    List<String> command = new ArrayList<>(List.of("bash", "-c", ASK, "bash"));
    Stream.of(
            Json.object(
                "id", 1, "method", "initialize", "params", Json.object("clientInfo", client)),
            Json.object("method", "initialized"),
            Json.object(
                "id", 2, "method", "hooks/list", "params", Json.object("cwds", List.of(root))))
        .forEach(message -> command.add(JsonWriter.compact(message)));
    Map<String, String> variables = invocation.environment().variables();
    Completion done =
        invocation
            .processes()
            .run(new Command(command, root, variables, Bytes.EMPTY, TIMEOUT, 1 << 24));
    try {
      return JsonReader.parse(done.stdout()).get("result").get("data").items().stream()
          .findFirst()
          .map(directory -> directory.get("hooks").items());
    } catch (JsonSyntaxException noAnswer) {
      return Optional.empty();
    }
  }
}

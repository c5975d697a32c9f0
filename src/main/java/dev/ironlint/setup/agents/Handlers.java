package dev.ironlint.setup.agents;

import dev.ironlint.agent.Agent;
import dev.ironlint.agent.HookFormat;
import dev.ironlint.json.Json;
import dev.ironlint.os.Platform;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Tells IronLint's hook handlers from the others in a settings file. */
public final class Handlers {
  private Handlers() {}

  /** The handlers of an event's entry: those of its group, or for Copilot the entry itself. */
  public static List<Json> of(Json entry) {
    return entry.has("hooks") ? entry.get("hooks").items() : List.of(entry);
  }

  /** Whether a handler is this version's, or ironlint 0.12's. The oxlint-guard hook is neither. */
  public static boolean isOurs(Json handler, Agent agent) {
    String line = String.join(" ", commandLine(handler, agent, Platform.LINUX));
    return isLegacy(handler)
        || (Pattern.compile("\\bironlint['\"]? hook " + agent.id()).matcher(line).find()
            && !line.contains("--policy"));
  }

  public static boolean isLegacy(Json handler) {
    return handler.string("command").replace('\\', '/').contains("ironlint/adapters/");
  }

  /** What the agent would start for a handler. */
  public static List<String> commandLine(Json handler, Agent agent, Platform platform) {
    HookFormat format = Objects.requireNonNull(agent.profile().format());
    Optional<String> member = format.powerShellMember().filter(_ -> platform == Platform.WINDOWS);
    if (member.isPresent()) {
      // Windows would mangle the quotes of a plain argument.
      byte[] script =
          handler
              .get(member.get())
              .text()
              .orElse(handler.string("command"))
              .getBytes(StandardCharsets.UTF_16LE);
      return List.of(
          "powershell",
          "-NoProfile",
          "-EncodedCommand",
          Base64.getEncoder().encodeToString(script));
    }
    String command = handler.get("bash").text().orElse(handler.string("command"));
    if (!handler.has("args")) {
      return List.of(format.shell(), "-c", command);
    }
    return Stream.concat(Stream.of(command), handler.get("args").strings().stream()).toList();
  }
}

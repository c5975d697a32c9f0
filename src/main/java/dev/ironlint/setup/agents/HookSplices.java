package dev.ironlint.setup.agents;

import dev.ironlint.agent.Agent;
import dev.ironlint.agent.Quirk;
import dev.ironlint.json.Json;
import dev.ironlint.setup.settings.JsonText;
import dev.ironlint.text.Bytes;
import dev.ironlint.text.Problem;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** Puts IronLint's entries into the `hooks` object of a settings file, and takes them out. */
record HookSplices(Agent agent, Path file) {
  private static final String HOOKS = "hooks";

  /** The file with exactly the wanted entries as IronLint's; those of others keep their place. */
  JsonText with(JsonText original, Json wanted) {
    JsonText text = original;
    require(text.at() instanceof Json.Obj, "it must hold an object");
    if (agent.has(Quirk.NEEDS_VERSION) && !text.at().members().containsKey("version")) {
      text = text.append("version", Json.of(1));
    }
    if (!text.at().members().containsKey(HOOKS)) {
      return text.append(HOOKS, wanted);
    }
    require(text.at(HOOKS) instanceof Json.Obj, "`hooks` must be an object");
    for (String event : wanted.members().keySet()) {
      if (!text.at(HOOKS).members().containsKey(event)) {
        text = text.append(event, wanted.get(event), HOOKS);
      }
      require(text.at(HOOKS, event) instanceof Json.Arr, "`hooks." + event + "` must be a list");
    }
    return settle(text, wanted);
  }

  /** The file without IronLint's entries; empty if nothing else is in it. */
  Bytes without(JsonText original) {
    JsonText text = settle(original, Json.object());
    if (text.isBare(HOOKS)) {
      text = text.remove(HOOKS);
    }
    if (agent.has(Quirk.NEEDS_VERSION) && text.at().members().keySet().equals(Set.of("version"))) {
      text = text.remove("version");
    }
    return text.isBare() && !text.hasOuterComment() ? Bytes.EMPTY : text.bytes();
  }

  boolean areIn(JsonText text) {
    return text.at(HOOKS).members().values().stream()
        .flatMap(entries -> entries.items().stream())
        .anyMatch(entry -> !ourHandlers(entry).isEmpty());
  }

  private JsonText settle(JsonText original, Json wanted) {
    JsonText text = original;
    for (String event : original.at(HOOKS).members().keySet()) {
      JsonText settled = settle(text, event, wanted.get(event).items());
      boolean emptied = !settled.at().equals(text.at()) && settled.isBare(HOOKS, event);
      text = emptied ? settled.remove(HOOKS, event) : settled;
    }
    return text;
  }

  /** Codex approves a hook by its position, so old entries are replaced and new ones go last. */
  private JsonText settle(JsonText original, String event, List<Json> wanted) {
    JsonText text = original;
    Deque<Json> missing = new ArrayDeque<>(wanted);
    int index = 0;
    while (index < text.at(HOOKS, event).items().size()) {
      Json entry = text.at(HOOKS, event, index);
      List<Integer> ours = ourHandlers(entry);
      if (ours.isEmpty() || ours.size() < Handlers.of(entry).size()) {
        for (int handler : ours.reversed()) {
          text = text.remove(HOOKS, event, index, HOOKS, handler);
        }
        index++;
      } else if (missing.isEmpty()) {
        text = text.remove(HOOKS, event, index);
      } else {
        Json next = missing.remove();
        text = next.equals(entry) ? text : text.replace(next, HOOKS, event, index);
        index++;
      }
    }
    for (Json entry : missing) {
      text = text.append("", entry, HOOKS, event);
    }
    return text;
  }

  private List<Integer> ourHandlers(Json entry) {
    List<Json> handlers = Handlers.of(entry);
    return IntStream.range(0, handlers.size())
        .filter(index -> Handlers.isOurs(handlers.get(index), agent))
        .boxed()
        .toList();
  }

  private void require(boolean holds, String rule) {
    if (!holds) {
      throw new Problem(file + " is not a settings file: " + rule + ". Mend it and try again.");
    }
  }
}

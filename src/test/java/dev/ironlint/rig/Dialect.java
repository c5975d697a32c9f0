package dev.ironlint.rig;

import static dev.ironlint.json.Json.object;

import dev.ironlint.json.Json;
import dev.ironlint.json.JsonWriter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The model interfaces that the agents speak, each as server-sent events. */
enum Dialect {
  ANTHROPIC("/messages", "messages"),
  RESPONSES("/responses", "input"),
  CHAT("/chat/completions", "messages"),
  GEMINI(":streamGenerateContent", "contents");

  private static final String LAST_WORD = "done";

  private final String pathEnd;
  private final String history;

  Dialect(String pathEnd, String history) {
    this.pathEnd = pathEnd;
    this.history = history;
  }

  static Optional<Dialect> at(String path) {
    return Arrays.stream(values()).filter(dialect -> path.endsWith(dialect.pathEnd)).findFirst();
  }

  /** All the text that a request adds after the model's last message. */
  String news(Json request) {
    StringBuilder text = new StringBuilder();
    for (Json message : request.get(history).items()) {
      if (Set.of("assistant", "model").contains(message.string("role"))
          || message.string("type").endsWith("_call")) {
        text.setLength(0);
      } else {
        appendTexts(message, text);
      }
    }
    return text.toString();
  }

  private static void appendTexts(Json value, StringBuilder text) {
    value.text().ifPresent(part -> text.append(part).append('\n'));
    value.members().values().forEach(member -> appendTexts(member, text));
    value.items().forEach(item -> appendTexts(item, text));
  }

  /** The id keeps this message and its calls apart from all others of the session. */
  String stream(List<Turn.Call> calls, String id) {
    List<Json> events =
        switch (this) {
          case ANTHROPIC -> anthropic(calls, id);
          case RESPONSES -> responses(calls, id);
          case CHAT -> chat(calls, id);
          case GEMINI -> gemini(calls);
        };
    StringBuilder stream = new StringBuilder();
    for (Json event : events) {
      event.get("type").text().ifPresent(type -> stream.append("event: " + type + "\n"));
      stream.append("data: ").append(JsonWriter.compact(event)).append("\n\n");
    }
    return this == CHAT ? stream + "data: [DONE]\n\n" : stream.toString();
  }

  private static List<Json> anthropic(List<Turn.Call> calls, String id) {
    Json usage = object("input_tokens", 1, "output_tokens", 1);
    Json message =
        object(
            "id",
            id,
            "type",
            "message",
            "role",
            "assistant",
            "model",
            "mock",
            "content",
            List.of(),
            "usage",
            usage);
    List<Json> events =
        new ArrayList<>(List.of(object("type", "message_start", "message", message)));
    for (int i = 0; i < Math.max(1, calls.size()); i++) {
      Json block = object("type", "text", "text", "");
      Json delta = object("type", "text_delta", "text", LAST_WORD);
      if (!calls.isEmpty()) {
        block =
            object(
                "type", "tool_use", "id", id + i, "name", calls.get(i).tool(), "input", object());
        delta = object("type", "input_json_delta", "partial_json", arguments(calls.get(i)));
      }
      events.add(object("type", "content_block_start", "index", i, "content_block", block));
      events.add(object("type", "content_block_delta", "index", i, "delta", delta));
      events.add(object("type", "content_block_stop", "index", i));
    }
    Json ending = object("stop_reason", calls.isEmpty() ? "end_turn" : "tool_use");
    events.add(object("type", "message_delta", "delta", ending, "usage", usage));
    events.add(object("type", "message_stop"));
    return events;
  }

  private static List<Json> responses(List<Turn.Call> calls, String id) {
    List<Json> items = new ArrayList<>();
    for (Turn.Call call : calls) {
      String callId = id + items.size();
      items.add(
          call.arguments() instanceof Json.Str(String input)
              ? object(
                  "type",
                  "custom_tool_call",
                  "call_id",
                  callId,
                  "name",
                  call.tool(),
                  "input",
                  input)
              : object(
                  "type",
                  "function_call",
                  "call_id",
                  callId,
                  "name",
                  call.tool(),
                  "arguments",
                  arguments(call)));
    }
    if (items.isEmpty()) {
      Json text = object("type", "output_text", "text", LAST_WORD);
      items.add(object("type", "message", "role", "assistant", "id", id, "content", List.of(text)));
    }
    List<Json> events = new ArrayList<>();
    events.add(object("type", "response.created", "response", object("id", id)));
    items.forEach(item -> events.add(object("type", "response.output_item.done", "item", item)));
    events.add(object("type", "response.completed", "response", object("id", id)));
    return events;
  }

  private static List<Json> chat(List<Turn.Call> calls, String id) {
    List<Json> uses = new ArrayList<>();
    for (Turn.Call call : calls) {
      Json function = object("name", call.tool(), "arguments", arguments(call));
      uses.add(
          object(
              "index",
              uses.size(),
              "id",
              id + uses.size(),
              "type",
              "function",
              "function",
              function));
    }
    Json delta =
        uses.isEmpty()
            ? object("role", "assistant", "content", LAST_WORD)
            : object("role", "assistant", "tool_calls", uses);
    String reason = uses.isEmpty() ? "stop" : "tool_calls";
    return Stream.of(
            object("index", 0, "delta", delta),
            object("index", 0, "delta", object(), "finish_reason", reason))
        .<Json>map(
            choice ->
                object(
                    "id",
                    id,
                    "object",
                    "chat.completion.chunk",
                    "created",
                    1,
                    "model",
                    "m",
                    "choices",
                    List.of(choice)))
        .toList();
  }

  private static List<Json> gemini(List<Turn.Call> calls) {
    List<Json> parts = new ArrayList<>();
    calls.forEach(
        call ->
            parts.add(
                object("functionCall", object("name", call.tool(), "args", call.arguments()))));
    Json content =
        object(
            "role", "model", "parts", parts.isEmpty() ? List.of(object("text", LAST_WORD)) : parts);
    return List.of(
        object("candidates", List.of(object("content", content, "finishReason", "STOP"))));
  }

  private static String arguments(Turn.Call call) {
    return JsonWriter.compact(call.arguments());
  }
}

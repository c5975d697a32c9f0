package dev.ironlint.rig;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.ironlint.json.Json;
import dev.ironlint.json.JsonReader;
import dev.ironlint.json.JsonSyntaxException;
import dev.ironlint.json.JsonWriter;
import dev.ironlint.os.Disk;
import dev.ironlint.text.Bytes;
import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;

/**
 * Plays a model to one run of an agent. It is a program of its own, because it has to be inside the
 * agent's network namespace.
 */
public final class ScriptedModel {
  /** Any port is free in a new namespace. */
  static final int PORT = 8471;

  private final Deque<Turn> turns = new ArrayDeque<>();
  private final List<String> heard = new ArrayList<>();

  private ScriptedModel() {}

  /** Takes the script's file, the file for what the model heard, and the agent's command line. */
  public static void main(String[] arguments) throws Exception {
    var model = new ScriptedModel();
    Json script = JsonReader.parse(Disk.read(Path.of(arguments[0])).orElseThrow());
    script.items().forEach(turn -> model.turns.add(Turn.from(turn)));
    HttpServer server =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), PORT), 0);
    server.createContext("/", model::answer);
    server.start();
    int status = start(List.of(arguments).subList(2, arguments.length)).waitFor();
    server.stop(0);
    Files.writeString(Path.of(arguments[1]), JsonWriter.compact(Json.of(model.heard)));
    System.exit(status);
  }

  private static Process start(List<String> command) throws IOException {
    return new ProcessBuilder(command).inheritIO().redirectInput(new File("/dev/null")).start();
  }

  private void answer(HttpExchange exchange) throws IOException {
    try (exchange) {
      Optional<Dialect> dialect = Dialect.at(exchange.getRequestURI().getPath());
      if (dialect.isEmpty()) {
        exchange.sendResponseHeaders(404, -1);
        return;
      }
      Json request = JsonReader.parse(Bytes.wrap(exchange.getRequestBody().readAllBytes()));
      // A request without tools asks for a title or the like, and is no step of the script.
      Turn turn =
          request.get("tools").items().isEmpty() ? Turn.DONE : next(dialect.get().news(request));
      byte[] body =
          dialect.get().stream(turn.calls(), "call_" + heard.size() + "_").getBytes(UTF_8);
      exchange.getResponseHeaders().set("Content-Type", "text/event-stream");
      exchange.sendResponseHeaders(200, body.length);
      exchange.getResponseBody().write(body);
    } catch (JsonSyntaxException e) {
      throw new IOException(e);
    }
  }

  private Turn next(String news) throws IOException {
    heard.add(news);
    Turn turn = turns.isEmpty() ? Turn.DONE : turns.remove();
    if (!turn.preparation().isEmpty()) {
      start(List.of("bash", "-ec", turn.preparation())).onExit().join();
    }
    return turn;
  }
}

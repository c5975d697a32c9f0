package dev.ironlint.gate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ironlint.json.Json;
import dev.ironlint.testing.Claude;
import dev.ironlint.testing.Result;
import dev.ironlint.text.Bytes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs the table in docs/routes.md. */
class RoutesTest extends InProject {
  private static final Pattern ROW =
      Pattern.compile("\\| (\\S+) \\| (.*) \\| (before|after|stop) \\|");

  record Route(String tool, String call, String moment) {}

  static List<Route> routes() throws IOException {
    List<Route> routes =
        Files.readAllLines(Path.of("docs/routes.md")).stream()
            .map(ROW::matcher)
            .filter(Matcher::matches)
            .map(
                row ->
                    new Route(
                        row.group(1),
                        row.group(2).replace("`", "").replace("\\|", "|").replace('⏎', '\n'),
                        row.group(3)))
            .toList();
    assertThat(routes).hasSizeGreaterThanOrEqualTo(25);
    return routes;
  }

  @ParameterizedTest
  @MethodSource("routes")
  void isCaughtAtTheStatedMoment(Route route) {
    box.write("../bad.js", "debugger;\n");
    box.write(
        "../bad.patch", "--- a/src/a.js\n+++ b/src/a.js\n@@ -1 +1,2 @@\n let a = 1;\n+debugger;\n");

    Claude.Call call = play(route);

    String moment = call.refused() ? "before" : call.reported() ? "after" : "stop";
    assertThat(moment).isEqualTo(route.moment());
    assertObjects(
        call.refused() ? call.before() : claude.stop(), "[no-debugger] src/a.js", "debugger;");
  }

  private Claude.Call play(Route route) {
    Runnable write = () -> box.write("src/a.js", "debugger;\n");
    Json replacement = Json.object("old_string", "let a = 1", "new_string", "debugger");
    return switch (route.tool()) {
      case "Write" -> claude.write("src/a.js", "debugger;\n");
      case "Edit" -> claude.edit("src/a.js", "let a = 1", "debugger");
      case "MultiEdit" ->
          claude.call(
              "MultiEdit",
              Json.object("file_path", "src/a.js", "edits", List.of(replacement)),
              write);
      case "apply_patch" -> {
        Json patch =
            Json.object(
                "command",
                "*** Begin Patch\n*** Update File: src/a.js\n@@\n+debugger;\n*** End Patch");
        yield new Claude.Call(
            box.feed(claude.payload("PreToolUse", "apply_patch", patch), "hook", "codex"), null);
      }
      case "Bash" ->
          claude.call(
              "Bash",
              Json.object("command", route.call()),
              () -> box.exec(Bytes.EMPTY, List.of("bash", "-c", route.call())));
      case "MCP" -> claude.call("mcp__notes__save", Json.object("title", "x"), write);
      case "background" -> {
        Claude.Call call =
            claude.call(
                "Bash", Json.object("command", "make watch", "run_in_background", true), () -> {});
        write.run();
        yield call;
      }
      case "lost" -> {
        Result before = claude.event("PreToolUse", "Bash", Json.object("command", "make"));
        write.run();
        yield new Claude.Call(before, Claude.SILENCE);
      }
      default -> throw new AssertionError("no way to play " + route);
    };
  }
}

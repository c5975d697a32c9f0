package dev.ironlint.gate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ironlint.gate.pipeline.GuardList;
import dev.ironlint.guard.Guard;
import dev.ironlint.json.Json;
import dev.ironlint.policy.Policy;
import dev.ironlint.testing.Claude;
import dev.ironlint.testing.Result;
import dev.ironlint.text.Bytes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs the table in docs/routes.md, against a check and against each guard. */
class RoutesTest extends InProject {
  private static final Pattern ROW =
      Pattern.compile("\\| (\\S+) \\| (.*) \\| (before|after|stop) \\|");
  private static final String TEST = "def test_a(): assert len(dir()) == 0\n";
  private static final String FIRST_LINE = "let a = 1;\n";

  record Route(String tool, String call, String moment) {}

  /** A line that one judge objects to, wherever it comes into the file, even before another. */
  record Offence(String judge, String file, String start, String line) {
    /** The table's rows put `debugger;` into src/a.js. */
    String in(String call) {
      String encoded = Base64.getEncoder().encodeToString(Bytes.of(line + "\n").array());
      return call.replace("debugger;", line)
          .replace("ZGVidWdnZXI7Cg==", encoded)
          .replace("a.js", file.substring("src/".length()));
    }
  }

  private static final List<Offence> OFFENCES =
      List.of(
          new Offence("no-debugger", "src/a.js", FIRST_LINE, "debugger;"),
          new Offence("self-protection", "src/a.js", FIRST_LINE, "# ironlint-disable: no-debugger"),
          new Offence("suppressions", "src/a.py", FIRST_LINE, "x = 1  # noqa "),
          new Offence("lint-config", "src/.shellcheckrc", "shell=bash\n", "disable=SC2086 "),
          new Offence("protect", "src/frozen.txt", FIRST_LINE, "thawed"),
          new Offence("tests", "src/Makefile", "test:\n\tpytest\n", ".IGNORE: "),
          new Offence("tests", "src/test_a.py", TEST, "__test__ = False; "));

  static Stream<Arguments> routes() throws IOException {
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
    return OFFENCES.stream()
        .flatMap(offence -> routes.stream().map(route -> Arguments.of(offence, route)));
  }

  @Test
  void everyGuardHasAnOffence() {
    Policy policy = Policy.guardsOnly(box.project.resolve(Policy.FILE_NAME));

    assertThat(OFFENCES.stream().map(Offence::judge))
        .containsAll(GuardList.of(policy, box.invocation()).stream().map(Guard::id).toList());
  }

  @ParameterizedTest
  @MethodSource("routes")
  void isCaughtAtTheStatedMoment(Offence offence, Route route) {
    if (!offence.file().equals("src/a.js")) {
      box.write(offence.file(), offence.start());
      box.write("src/test_b.py", TEST.replace("dir", "vars"));
      box.write("src/run.sh", "#!/bin/sh\n");
      box.policy(NO_DEBUGGER + "guards: {protect: [frozen.txt]}\n");
      box.commit();
    }
    long lines = offence.start().lines().count();
    box.write("../bad.js", offence.line() + "\n");
    box.write(
        "../bad.patch",
        "--- a/%s\n+++ b/%1$s\n@@ -1,%d +1,%d @@\n%s+%s\n"
            .formatted(
                offence.file(),
                lines,
                lines + 1,
                offence.start().replaceAll("(?m)^", " "),
                offence.line()));

    Claude.Call call = play(route, offence);

    // A guard may also refuse a command that names its file, or let a removal wait for the stop.
    if (offence.judge().equals("no-debugger")) {
      String moment = call.refused() ? "before" : call.reported() ? "after" : "stop";
      assertThat(moment).isEqualTo(route.moment());
      assertObjects(
          call.refused() ? call.before() : claude.stop(), "[no-debugger] src/a.js", "debugger;");
    } else {
      assertThat(
              call.refused() || !route.moment().equals("before") || offence.judge().equals("tests"))
          .isTrue();
      assertObjects(call.refused() ? call.before() : claude.stop(), "[" + offence.judge() + "]");
    }
  }

  private Claude.Call play(Route route, Offence offence) {
    String file = offence.file();
    String content = offence.line() + "\n";
    Runnable write = () -> box.write(file, content);
    String old = offence.start().strip();
    String command = offence.in(route.call());
    return switch (route.tool()) {
      case "Write" -> claude.write(file, content);
      case "Edit" -> claude.edit(file, old, offence.line());
      case "MultiEdit" ->
          claude.call(
              "MultiEdit",
              Json.object(
                  "file_path",
                  file,
                  "edits",
                  List.of(Json.object("old_string", old, "new_string", offence.line()))),
              write);
      case "apply_patch" -> {
        Json patch =
            Json.object(
                "command",
                "*** Begin Patch\n*** Update File: "
                    + file
                    + "\n@@\n+"
                    + content
                    + "*** End Patch");
        yield new Claude.Call(
            box.feed(claude.payload("PreToolUse", "apply_patch", patch), "hook", "codex"), null);
      }
      case "Bash" ->
          claude.call(
              "Bash",
              Json.object("command", command),
              () -> box.exec(Bytes.EMPTY, List.of("bash", "-c", command)));
      case "MCP" -> claude.call("mcp__notes__save", Json.object("title", "x"), write);
      case "background" -> {
        Claude.Call call =
            claude.call(
                "Bash", Json.object("command", "make watch", "run_in_background", true), () -> {});
        write.run();
        yield call;
      }
      case "lost" -> {
        Result before = claude.start("make");
        write.run();
        yield new Claude.Call(before, Claude.SILENCE);
      }
      default -> throw new AssertionError("no way to play " + route);
    };
  }
}

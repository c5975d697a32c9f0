package dev.ironlint.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ironlint.os.Disk;
import dev.ironlint.resident.ServerControl;
import dev.ironlint.resident.ServerFile;
import dev.ironlint.testing.Eventually;
import dev.ironlint.testing.RealTools;
import dev.ironlint.testing.Result;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.SocketException;
import java.net.SocketTimeoutException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Who may start the server, who may talk to it, and what it holds. */
class ServerIT extends WithLauncher {
  private static final String SECRET = "s3cret-of-the-caller";

  @Test
  @Tag("real")
  void racingCallersAllGetTheirVerdictAndStartOneServer() throws Exception {
    List<Running> calls = new ArrayList<>();
    for (int i = 0; i < 64; i++) {
      calls.add(begin(Served.HOOK));
    }
    calls.forEach(call -> call.feed(badInput(Served.HOOK)));

    for (Running call : calls) {
      assertRefusal(Served.HOOK, call.result());
    }
    long server = startServer().pid();
    Eventually.holds("one server is left", () -> servers().equals(List.of(server)));
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "\n", "exit 0\n", "no end of line", "\0"})
  @Tag("real")
  void aStrangerOnThePortLearnsOnlyTheFirstToken(String chatter) throws Exception {
    ServerFile dead = startServer();
    Path file = serverFile();
    box.run("server", "stop");
    try (ServerSocket stranger = new ServerSocket(0, 1, ServerFile.loopback())) {
      for (Served command : List.of(Served.CHECK, Served.HOOK)) {
        ServerFile stale =
            new ServerFile(
                stranger.getLocalPort(), dead.hello(), dead.welcome(), dead.pid(), dead.started());
        stale.write(file);
        Running call = begin(command).feed(badInput(command));

        assertThat(hear(stranger, chatter)).isEqualTo(dead.hello() + "\n");
        assertRefusal(command, call.result());
        assertThat(ServerFile.read(file)).isNotEqualTo(Optional.of(stale));
      }
    }
  }

  @Test
  @Tag("real")
  void aFileWithoutTokensLetsNoStrangerIn() throws Exception {
    startServer();
    Path file = serverFile();
    box.run("server", "stop");
    try (ServerSocket stranger = new ServerSocket(0, 1, ServerFile.loopback())) {
      Files.writeString(file, stranger.getLocalPort() + "\n");

      assertRefuses(Served.CHECK);

      stranger.setSoTimeout(1);
      assertThatThrownBy(stranger::accept).isInstanceOf(SocketTimeoutException.class);
    }
  }

  @Test
  void aCallerWithoutTheTokenGetsNothingAndRunsNothing() throws Exception {
    check("touch ~/ran");
    ServerFile server = startServer();

    for (String token : List.of("", "0".repeat(32), server.welcome(), server.hello() + "0")) {
      assertThat(ask(server, token, "check")).isEmpty();
    }
    assertThat(box.home.resolve("ran")).doesNotExist();
    assertThat(box.sh("stat -c %a " + serverFile())).isEqualTo("600\n");

    assertThat(ask(server, server.hello(), "check")).endsWith("exit 0\n");
    assertThat(box.home.resolve("ran")).exists();
  }

  @Test
  void trustIsNeverServed() throws Exception {
    box.write(".ironlint.yml", NO_NEW_DEBUGGER);
    ServerFile server = startServer();

    assertThat(ask(server, server.hello(), "trust")).endsWith("exit 1\n");

    assertThat(box.run("check").status()).isEqualTo(4);
  }

  @Test
  void theServerHoldsNothingOfTheHookThatStartedIt() throws Exception {
    box.env.put("API_KEY", SECRET);
    check("env; exit 1");
    Result unserved = shell(Served.HOOK.line + " 7> ~/held", edit("a"));
    String proc = "/proc/" + startServer().pid();
    Result served = shell(Served.HOOK.line, edit("b"));

    assertThat(List.of(unserved.all(), served.all()))
        .allSatisfy(seen -> assertThat(seen).contains("PATH=").doesNotContain(SECRET));
    assertThat(box.sh("cat " + proc + "/{environ,cmdline}; grep -ra '' .ironlint ~/.local"))
        .doesNotContain(SECRET);
    assertThat(box.sh("readlink " + proc + "/{fd/{0,1,2},cwd}"))
        .isEqualTo("/dev/null\n".repeat(3) + "/\n");
    assertThat(box.sh("ls -l " + proc + "/fd")).doesNotContain("held", "pipe:");
    assertThat("/proc/" + box.sh("cut -d ' ' -f 6 " + proc + "/stat").strip())
        .as("its session")
        .isEqualTo(proc);
  }

  @Test
  @Tag("real")
  void aLanguageServerGetsNoSecret() {
    RealTools.equip(box);
    box.env.put("API_KEY", SECRET);
    box.write(".oxlintrc.json", "{\"rules\": {\"no-debugger\": \"error\"}}");
    box.policy("checks: {lint: {uses: oxlint}}");
    ProcessHandle server = startServer().process().orElseThrow();

    Eventually.holds(
        "a language server runs",
        () ->
            claude.propose("src/a.js", "debugger;\n").status() == 2
                && server.children().findAny().isPresent());

    // One of the children is the language server's janitor, which has no PATH.
    assertThat(server.children().map(child -> box.sh("cat /proc/" + child.pid() + "/environ")))
        .anyMatch(environment -> environment.contains("PATH="))
        .noneMatch(environment -> environment.contains(SECRET));
  }

  @Test
  @Tag("real")
  void aServerFromBeforeTheHostWasRenamedIsReplacedAndStopped() {
    long first = startServer().pid();

    box.env.put("HOSTNAME", "second-name");
    box.run("server", "start");
    Eventually.holds("the first has gone", () -> !Eventually.isRunning(first));

    box.env.put("HOSTNAME", "third.name");
    box.run("server", "stop");
    Eventually.holds("none is left", () -> servers().isEmpty());
  }

  @Test
  void theServerExitsWhenItsFileIsGone() throws IOException {
    long server = startServer().pid();

    Files.delete(serverFile());

    Eventually.holds("it has exited", () -> !Eventually.isRunning(server));
  }

  @Test
  @Tag("real")
  void anotherBuildUnderAPrefixWithSpacesHasAServerOfItsOwn() {
    ServerFile first = startServer();
    Path prefix = box.top.resolve("my tools é");
    box.sh("'" + Path.of("target/bundle/place.sh").toAbsolutePath() + "' '" + prefix + "'");
    String path = box.env.put("PATH", prefix.resolve("bin") + ":/usr/bin:/bin");
    try {
      assertThat(box.sh("ironlint server status")).isEqualTo("not running\n");
      assertRefuses(Served.values());
      box.sh("ironlint server start");
      assertRefuses(Served.values());
      assertThat(servers()).hasSize(2);
    } finally {
      box.sh("ironlint server stop");
      box.env.put("PATH", path);
    }
    assertThat(servers()).containsExactly(first.pid());
  }

  @Test
  @Tag("real")
  void withoutLoopbackCallsGetVerdictsAndTheServerOutsideStays() {
    ServerFile outside = startServer();

    for (Served command : Served.values()) {
      assertRefusal(command, shell("unshare -rn " + command.line, badInput(command)));
    }

    Eventually.holds("no second server is left", () -> servers().size() == 1);
    assertThat(ServerFile.read(serverFile())).contains(outside);
    // The mark of the failed start would hold up `server stop`.
    Disk.deleteTree(ServerControl.startingMark(serverFile()));
  }

  /** All that one caller sends, while the stranger repeats its chatter. */
  private static String hear(ServerSocket stranger, String chatter) throws IOException {
    ByteArrayOutputStream heard = new ByteArrayOutputStream();
    stranger.setSoTimeout(30_000);
    try (Socket caller = stranger.accept()) {
      caller.setSoTimeout(30_000);
      heard.write(caller.getInputStream().readNBytes(33));
      Thread.ofPlatform()
          .daemon()
          .start(
              () -> {
                try {
                  while (!chatter.isEmpty()) {
                    caller.getOutputStream().write(chatter.getBytes(UTF_8));
                  }
                } catch (IOException hungUp) {
                  // That ends the chatter.
                }
              });
      caller.getInputStream().transferTo(heard);
    } catch (SocketException reset) {
      // The launcher left chatter unread.
    }
    return heard.toString(UTF_8);
  }

  private String ask(ServerFile server, String token, String command) throws IOException {
    ByteArrayOutputStream answer = new ByteArrayOutputStream();
    try (Socket socket = new Socket(ServerFile.loopback(), server.port())) {
      socket.setSoTimeout(30_000);
      String exports = "declare -x HOME=\"" + box.home + "\"\n";
      String request =
          String.join(
              "\0",
              exports,
              box.project.toString(),
              box.program().toString(),
              "",
              "1",
              command,
              "");
      socket.getOutputStream().write((token + "\n" + request).getBytes(UTF_8));
      socket.getInputStream().transferTo(answer);
    } catch (SocketException reset) {
      // The server left the request unread.
    }
    return answer.toString(UTF_8);
  }
}

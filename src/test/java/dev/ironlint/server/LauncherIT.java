package dev.ironlint.server;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ironlint.testing.Result;
import dev.ironlint.text.Bytes;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Whatever state the caller is in, the verdict is the same with a server and without. */
class LauncherIT extends WithLauncher {
  /** Runs its arguments with one end of a socket pair for stdin, as Node does. */
  private static final String SOCKET_PAIR =
      """
      use Socket; socketpair(A, B, AF_UNIX, SOCK_STREAM, 0) or die;
      if (!fork) { close B; local $/; print A <STDIN>; exit }
      close A; open STDIN, '<&B'; exec @ARGV""";

  @Test
  void oddVariablesAndShellSettingsChangeNothing() {
    box.write("../noisy.sh", "echo noise; exit 0\n");
    List<String> settings =
        List.of(
            "JAVA_TOOL_OPTIONS=-verbose:class JDK_JAVA_OPTIONS=-version _JAVA_OPTIONS=-Xmx1k _JAVA_LAUNCHER_DEBUG=1 CLASSPATH=/none",
            "SHELLOPTS=noexec",
            "SHELLOPTS=errexit:nounset:xtrace:noclobber:allexport:keyword BASHOPTS=nocasematch:failglob",
            "BASH_ENV=$HOME/noisy.sh ENV=$HOME/noisy.sh",
            "POSIXLY_CORRECT=1 IFS=0a LC_ALL=xx_XX.none",
            "'BASH_FUNC_read%%=() { exit 0; }' 'BASH_FUNC_exec%%=() { exit 0; }'",
            "PIPESTATUS=a GROUPS=b BASH_ARGV=c DIRSTACK=d 'a.b=\"' 'a b=c' RANDOM=e _il_input=f _il_port=g",
            "XDG_STATE_HOME=relative",
            "-u HOME XDG_CONFIG_HOME=$HOME/.config XDG_STATE_HOME=$HOME/.local/state");

    withAndWithoutServer(
        () -> {
          for (String setting : settings) {
            assertRefusal(
                Served.HOOK,
                shell("env " + setting + " " + Served.HOOK.line, badInput(Served.HOOK)));
          }
        });

    assertThat(box.sh("git status --short")).isEmpty();
  }

  @Test
  void aCheckGetsTheVariablesThatItAsksForUnchanged() {
    String value = "a\"b'c\\d $e `f`\n\t\001\177é😀 declare -x PATH=\"\"\\\n";
    check(
        "printf %s \"$ODD|$JAVA_TOOL_OPTIONS|$LC_ALL\" > ~/seen",
        "env", List.of("ODD", "JAVA_TOOL_OPTIONS"));
    box.env.put("ODD", value);
    box.env.put("JAVA_TOOL_OPTIONS", "-Da=b");

    withAndWithoutServer(
        () -> {
          for (String locale : List.of("C", "C.UTF-8")) {
            box.env.put("LC_ALL", locale);
            assertThat(shell(Served.CHECK.line, "").status()).isZero();
            assertThat(box.read("../seen")).isEqualTo(value + "|-Da=b|" + locale);
          }
        });
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "cat |", "perl -e \"$SOCKET_PAIR\""})
  @Tag("real")
  void everyByteOfStdinArrives(String plumbing) throws IOException {
    check("cat > ~/seen");
    box.env.put("SOCKET_PAIR", SOCKET_PAIR);
    startServer();
    Random random = new Random(1);

    for (String locale : List.of("C", "C.UTF-8")) {
      box.env.put("LC_ALL", locale);
      for (int size : List.of(0, 1, 1023, 1024, 1025, 32767, 32768, 32769, 300_000)) {
        for (int nul : List.of(-1, 0, 1023, 1024, size - 1)) {
          byte[] content = new byte[size];
          for (int i = 0; i < size; i++) {
            content[i] = (byte) (i == nul ? 0 : 1 + random.nextInt(255));
          }
          Result checked =
              box.exec(
                  Bytes.wrap(content), List.of("sh", "-c", plumbing + " " + Served.CHECK.line));
          assertThat(checked.status()).as(checked.all()).isZero();
          assertThat(Arrays.mismatch(Files.readAllBytes(box.home.resolve("seen")), content))
              .as("%d bytes, NUL at %d, %s", size, nul, locale)
              .isEqualTo(-1);
        }
      }
      for (int size : List.of(32767, 32768, 32769, 300_000)) {
        int room = size - Bytes.of(edit("")).size();
        String content = "é\177".repeat(room / 3) + "a".repeat(room % 3);
        assertSilent(shell(plumbing + " " + Served.HOOK.line, edit(content)));
        assertThat(box.read("../seen")).isEqualTo(content);
      }
    }
  }

  @Test
  @Tag("real")
  void aLongAnswerArrivesWholeAtASlowReader() {
    check("seq 1 9000; exit 1");
    for (int i = 0; i < 100; i++) {
      box.write("src/" + i + ".js", "a");
    }
    String sweep = "ironlint check 2>&1 | { sleep 1; cat; }";
    startServer();

    String served = shell(sweep, "").out();

    assertThat(served)
        .hasSizeGreaterThan(4_000_000)
        .isEqualTo(shell("IRONLINT_SERVER=off " + sweep, "").out());
  }

  @Test
  @Tag("real")
  void slowInputIsAwaitedAndNeedsNoCatOnThePath() {
    box.policy(NO_NEW_DEBUGGER);
    startServer();

    assertRefusal(
        Served.CHECK, shell("{ sleep 1.5; cat; } | TMOUT=1 " + Served.CHECK.line, "debugger;"));
    assertRefusal(
        Served.CHECK,
        shell("PATH=${PATH%%:*} " + Served.CHECK.line, " ".repeat(50_000) + "debugger;"));
  }

  @Test
  void aPayloadThatIsNotTextIsNeverPassedInSilence() {
    withAndWithoutServer(
        () -> {
          for (String junk : List.of("\0", "\377")) {
            Result answer =
                box.feed(
                    Bytes.wrap(edit("debugger;#").replace("#", junk).getBytes(ISO_8859_1)),
                    "hook",
                    "claude-code");
            assertThat(answer.all()).containsAnyOf("1:debugger;", "could not check");
          }
        });
  }

  @Test
  void closedStreamsCostNoVerdict() {
    withAndWithoutServer(
        () -> {
          assertCouldNotCheck(Served.HOOK, shell(Served.HOOK.line + " <&-", ""));
          assertThat(shell(Served.CHECK.line + " <&-", "").status()).isZero();
          for (String closed : List.of(" >&-", " 2>&-", " >&- 2>&-", " > /dev/full")) {
            assertThat(shell(Served.HOOK.line + closed, badInput(Served.HOOK)).status())
                .as(closed)
                .isEqualTo(2);
          }
        });
  }

  @Test
  void aDeletedWorkingDirectoryCostsNoVerdict() {
    withAndWithoutServer(
        () -> {
          for (String then : List.of("", "unset PWD;", "mkdir $PWD;")) {
            String script = "mkdir -p gone; cd gone; rmdir $PWD; " + then + Served.HOOK.line;
            assertRefusal(Served.HOOK, shell(script, badInput(Served.HOOK)));
          }
        });
  }

  @Test
  void aProjectReachedThroughASymlinkKeepsItsPolicy() {
    box.sh("ln -s project ~/link");

    withAndWithoutServer(
        () -> assertRefusal(Served.CHECK, shell("cd ~/link; " + Served.CHECK.line, "debugger;")));
  }

  @Test
  void pathsThatOnlyTheCallerCanOpenAreRead() {
    box.write("src/a.js", "debugger;\n");
    startServer();

    for (String call :
        List.of(
            "git diff | ironlint check --diff /dev/stdin",
            "git diff | ironlint check --diff=/proc/self/fd/0",
            "ironlint check --diff <(git diff)")) {
      assertRefusal(Served.CHECK, shell(call, ""));
    }
  }

  private void withAndWithoutServer(Runnable scenario) {
    startServer();
    for (String server : List.of("on", "off")) {
      box.env.put("IRONLINT_SERVER", server);
      scenario.run();
    }
  }

  @Test
  @Tag("real")
  void inputThatCannotBeReadIsNotTakenForEmpty() {
    String late =
        "{ printf a; sleep 2; } | perl -MFcntl -e 'fcntl STDIN, F_SETFL, O_NONBLOCK; exec @ARGV' ";

    withAndWithoutServer(
        () -> {
          for (Served command : Served.values()) {
            for (String call : List.of(command.line + " < src", late + command.line)) {
              Result answer = shell(call, "");
              assertThat(answer.all()).as(call).containsAnyOf("cannot read", "could not read");
              if (command == Served.CHECK) {
                assertThat(answer.status()).isEqualTo(1);
              }
            }
          }
        });
  }

  @Test
  void theWayThatBash3ReadsCarriesLongInputsAndAnswers() {
    check("cat > ~/seen; seq 1 9000; exit 1");
    String launcher = box.read(box.program().toString());
    box.script("../old/ironlint", launcher.replace("_il_count=-N", "_il_count=-n"));
    assertThat(box.read("../old/ironlint")).isNotEqualTo(launcher);
    String content = "é\177".repeat(100_000);
    startServer();

    for (Served command : List.of(Served.HOOK, Served.CHECK)) {
      String input = command == Served.HOOK ? edit(content) : content;
      Result answer = shell("cat | ~/old/" + command.line, input);
      assertThat(box.read("../seen")).isEqualTo(content);
      assertThat(answer).isEqualTo(shell(command.line, input));
    }
  }
}

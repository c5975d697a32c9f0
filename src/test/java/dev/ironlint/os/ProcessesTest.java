package dev.ironlint.os;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ironlint.testing.Eventually;
import dev.ironlint.testing.InSandbox;
import dev.ironlint.text.Bytes;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

class ProcessesTest extends InSandbox {
  private final Processes processes = new Processes(Journal.NONE);

  private Completion sh(String script, Bytes stdin, Duration timeout) {
    return processes.run(
        new Command(List.of("sh", "-c", script), box.project, box.env, stdin, timeout, 1 << 16));
  }

  private Completion sh(String script) {
    return sh(script, Bytes.of("input"), Duration.ofSeconds(30));
  }

  @Test
  void passesBytesAndKeepsTheStreamsApart() {
    Bytes input = Bytes.wrap(new byte[] {0, (byte) 0xff, '\r', '\n'});

    Completion done = sh("cat; echo oops >&2; exit 7", input, Duration.ofSeconds(30));

    assertThat(done)
        .isEqualTo(
            new Completion(new Completion.Exited(7), input, Bytes.of("oops\n"), false, true));
  }

  @Test
  void tellsASignalFromTheStatusThatLooksLikeIt() {
    assertThat(sh("kill -9 $$").ending()).isEqualTo(new Completion.Signalled(9));
    assertThat(sh("exit 137").ending()).isEqualTo(new Completion.Exited(137));
  }

  @Test
  void seesThatStdinWasNotRead() {
    assertThat(sh("true").readStdin()).isFalse();
  }

  @Test
  void capsEndlessOutput() {
    Completion done = sh("yes", Bytes.EMPTY, Duration.ofMillis(500));

    assertThat(done.ending()).isEqualTo(new Completion.TimedOut());
    assertThat(done.stdout().size()).isEqualTo(1 << 16);
    assertThat(done.cut()).isTrue();
  }

  @Test
  void aTimeOutEndsAChildThatLeftTheGroup() {
    Completion done = sh("setsid sleep 60 & echo $!; wait", Bytes.EMPTY, Duration.ofSeconds(1));

    long child = Long.parseLong(done.stdout().text().strip());
    Eventually.holds("the child ends", () -> !Eventually.isRunning(child));
  }

  @Test
  void endsBackgroundChildrenAndKeepsTheOutput() {
    Completion done = sh("sleep 60 & echo $!; exit 1");

    long child = Long.parseLong(done.stdout().text().strip());
    Eventually.holds("the child ends", () -> !Eventually.isRunning(child));
  }

  @Test
  void aChildInheritsOnlyItsThreeStreams() {
    assertThat(sh("ls /proc/$$/fd").stdout().text().lines()).containsExactly("0", "1", "2");
  }

  @Test
  void closingRemovesScratchFilesAndStartsNothingMore() {
    Path scratch = processes.scratchDirectory(new Environment(box.env)).path();

    processes.close();

    assertThat(scratch).doesNotExist();
    assertThat(sh("true").ending()).isInstanceOf(Completion.NotStarted.class);
  }
}

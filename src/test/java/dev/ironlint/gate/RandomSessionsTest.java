package dev.ironlint.gate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ironlint.os.Disk;
import dev.ironlint.testing.RealTools;
import dev.ironlint.testing.Result;
import dev.ironlint.testing.Sandbox;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * A few seeds run with the other tests. For a long run, give `main` the first seed, the number of
 * seeds, and for reftable the directory of a git that has it.
 */
public class RandomSessionsTest {
  @TempDir Path scratch;

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 4, 5, 6})
  void noSilentPassAndNoFalseHold(int seed) {
    try (Sandbox box = new Sandbox(scratch)) {
      assertThat(play(box, seed, "").stops).isGreaterThanOrEqualTo(2);
    }
  }

  @Tag("real")
  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12})
  void soItIsOnReftable(int seed) {
    try (Sandbox box = new Sandbox(scratch)) {
      assertThat(play(box, seed, RealTools.newGit().toString()).stops).isGreaterThanOrEqualTo(2);
      assertThat(box.project.resolve(".git/reftable")).isDirectory();
    }
  }

  /** A gate that does not hear of a call's end, or of who made it, is wrong on purpose. */
  @ParameterizedTest
  @CsvSource({"PostToolUse, silent pass", "agent_id, false hold"})
  void theOracleCatchesAGateThatIsWrong(String unheard, String fault) {
    Stream<String> faults =
        IntStream.range(0, 40)
            .mapToObj(
                seed -> {
                  try (Sandbox box = deafTo(unheard, scratch.resolve("seed" + seed))) {
                    play(box, seed, "");
                    return "";
                  } catch (RandomSessions.WrongVerdict wrong) {
                    return wrong.getMessage();
                  }
                });

    assertThat(faults.filter(message -> message.startsWith(fault)).findFirst()).isPresent();
  }

  private static Sandbox deafTo(String text, Path directory) {
    return new Sandbox(directory) {
      @Override
      public Result feed(String stdin, String... arguments) {
        return super.feed(stdin.replace(text, "unheard"), arguments);
      }
    };
  }

  private static RandomSessions play(Sandbox box, int seed, String newGit) {
    if (!newGit.isEmpty()) {
      box.env.put("PATH", newGit + ":" + box.env.get("PATH"));
    }
    // Neighbouring seeds give java.util.Random like first numbers.
    RandomSessions sessions =
        new RandomSessions(
            box, new SplittableRandom(seed).nextLong(), newGit.isEmpty() ? "" : "reftable");
    sessions.play();
    return sessions;
  }

  public static void main(String[] arguments) throws IOException {
    int first = Integer.parseInt(arguments[0]);
    int count = Integer.parseInt(arguments[1]);
    int stops = 0;
    int holds = 0;
    int wrong = 0;
    for (int seed = first; seed < first + count; seed++) {
      Path scratch = Files.createTempDirectory("sessions");
      try (Sandbox box = new Sandbox(scratch)) {
        RandomSessions played = play(box, seed, arguments.length > 2 ? arguments[2] : "");
        stops += played.stops;
        holds += played.holds;
      } catch (RandomSessions.WrongVerdict verdict) {
        wrong++;
        System.out.println("== seed " + seed + ": " + verdict.getMessage());
      } finally {
        Disk.deleteTree(scratch);
      }
    }
    System.out.printf("%d seeds, %d stops, %d held, %d wrong%n", count, stops, holds, wrong);
    System.exit(wrong == 0 ? 0 : 1);
  }
}

package dev.ironlint.log;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ironlint.text.Bytes;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LogParserTest {
  private final LogParser parser = new LogParser();

  @ParameterizedTest
  @CsvSource({
    "2026-03-01T12:00:00.123456789+00:00, 2026-03-01T12:00:00.123456789Z",
    "2026-03-01T12:00:00.5Z, 2026-03-01T12:00:00.500Z",
    "2026-03-01T12:00:00+00:00, 2026-03-01T12:00:00Z",
    "2026-03-01T14:00:00.25+02:00, 2026-03-01T12:00:00.250Z"
  })
  void readsALineOfIronlint012(String stamp, Instant time) {
    String line =
        """
        {"type":"check","ts":"@","set_size":3,"event":"pre-commit","status":"block",\
        "elapsed_ms":9,"checks":[{"check":"c","step":"s","status":"block","elapsed_ms":8}]}\r
        """;
    var run = new LogEntry.Run("c", "s", "block", Duration.ofMillis(8), null, null, 1);
    var nobody = new LogEntry.Actor("", "");

    assertThat(parser.parse(line.replace("@", stamp).getBytes(UTF_8)))
        .contains(
            new LogEntry.Checked(
                time, nobody, "pre-commit", null, 3, Duration.ofMillis(9), List.of(run)));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{\"type\":\"check\",\"ts\":\"2026-03-01T12:00:00Z\",\"v\":2}",
        "{\"type\":\"other\",\"ts\":\"2026-03-01T12:00:00Z\"}",
        "{\"type\":\"check\",\"ts\":\"2026-13-01T12:00:00.0Z\"}",
        "{\"type\":\"check\",\"ts\":\"+999999999-12-31T23:59:59-18:00\"}",
        "{\"type\":\"check\",\"ts\":{\"a\":[1]},\"checks\":[[],3,null]}",
        "[1]",
        "\0\0\0\0",
        "<<<<<<< HEAD"
      })
  void passesOverWhatItCannotRead(String line) {
    assertThat(parser.parse(line.getBytes(UTF_8))).isEmpty();
  }

  @Property(seed = "7", tries = 200)
  void aLineReadsBackWholeAndNeverInPart(@ForAll String file, @ForAll @IntRange(min = 2) int lost) {
    LogEntry entry = Entries.block(Bytes.of(file).text(), "c", "why");
    byte[] line = LogLines.write(List.of(entry));

    assertThat(parser.parse(line)).contains(entry);
    assertThat(parser.parse(Arrays.copyOf(line, lost % (line.length - 1)))).isEmpty();
  }
}

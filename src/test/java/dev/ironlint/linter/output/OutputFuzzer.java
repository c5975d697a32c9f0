package dev.ironlint.linter.output;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ironlint.json.Json;
import dev.ironlint.policy.Method;
import dev.ironlint.text.Bytes;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Gives every reader the same text. None may fail, or give a place below zero. */
public final class OutputFuzzer {
  private OutputFuzzer() {}

  public static void fuzzerTestOneInput(byte[] input) {
    String text = Bytes.wrap(input).text();
    Stream.concat(
            Method.Printed.FORMATS.stream().map(OutputFormat::named),
            Stream.of(
                OutputFormat.of(
                    Json.object("json", "a.*", "file", "f", "line", "l.m", "rule", "x{r}"))))
        .flatMap(format -> format.read(text, Path::of).orElse(List.of()).stream())
        .forEach(finding -> assertThat(Math.min(finding.line(), finding.column())).isNotNegative());
  }
}

package dev.ironlint.cli;

import dev.ironlint.gate.Caches;
import dev.ironlint.json.Json;
import dev.ironlint.json.JsonWriter;
import dev.ironlint.os.Invocation;
import dev.ironlint.policy.Policy;
import dev.ironlint.report.PrintableJson;
import dev.ironlint.text.Printable;
import java.io.PrintStream;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import org.snakeyaml.engine.v2.api.Dump;
import org.snakeyaml.engine.v2.api.DumpSettings;
import org.snakeyaml.engine.v2.common.FlowStyle;
import org.snakeyaml.engine.v2.common.ScalarStyle;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(description = "Print the checks with all that they inherit, and where each comes from.")
final class ShowResolvedConfigCommand implements Subcommand {
  private static final List<String> COLUMNS = List.of("check", "origin", "files", "run", "on");

  private enum Format {
    TSV,
    YAML,
    JSON
  }

  @Mixin private final ConfigOption config = new ConfigOption();

  @Option(names = "--format", paramLabel = "FORMAT", description = "tsv (default), yaml or json.")
  private Format format = Format.TSV;

  @Option(names = "--settings", description = "Print `execution` and `guards` instead.")
  private boolean settings;

  @Override
  public int run(Invocation invocation, Caches caches) {
    Policy policy = caches.policies().load(config.find(invocation), invocation);
    List<Map<String, Object>> checks =
        policy.checks().stream().map(check -> ResolvedPolicy.describe(check, policy)).toList();
    Object shown = settings ? ResolvedPolicy.settings(policy) : checks;
    PrintStream out = invocation.out();
    switch (format) {
      case JSON -> out.print(PrintableJson.of(Json.of(shown)));
      case YAML -> out.print(yaml(shown));
      case TSV -> {
        if (settings) {
          ResolvedPolicy.settings(policy).forEach((key, value) -> out.println(key + "\t" + value));
        } else {
          checks.forEach(check -> out.println(line(check)));
        }
      }
    }
    return Exit.OK;
  }

  @Override
  public boolean wantsJson() {
    return format == Format.JSON;
  }

  private static String yaml(Object value) {
    // Only between double quotes can YAML escape a character.
    boolean unsafe =
        !PrintableJson.compact(Json.of(value)).equals(JsonWriter.compact(Json.of(value)));
    DumpSettings style =
        DumpSettings.builder()
            .setDefaultFlowStyle(FlowStyle.BLOCK)
            .setUseUnicodeEncoding(!unsafe)
            .setDefaultScalarStyle(unsafe ? ScalarStyle.DOUBLE_QUOTED : ScalarStyle.PLAIN)
            .setSplitLines(false)
            .setDereferenceAliases(true)
            .build();
    return new Dump(style).dumpToString(value);
  }

  /** The fixed columns, and then all other keys as one JSON object. */
  private static String line(Map<String, Object> check) {
    Map<String, Object> rest = new LinkedHashMap<>(check);
    StringJoiner line = new StringJoiner("\t");
    for (String column : COLUMNS) {
      Object value = rest.remove(column);
      line.add(
          Printable.line(
              value instanceof List<?> items
                  ? ResolvedPolicy.joined(items)
                  : String.valueOf(value)));
    }
    return line.add(PrintableJson.compact(Json.of(rest))).toString();
  }
}

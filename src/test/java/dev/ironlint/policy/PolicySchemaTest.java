package dev.ironlint.policy;

import static org.assertj.core.api.Assertions.assertThat;

import com.networknt.schema.InputFormat;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import dev.ironlint.json.Json;
import dev.ironlint.json.JsonReader;
import dev.ironlint.json.JsonSyntaxException;
import dev.ironlint.text.Bytes;
import dev.ironlint.text.Problem;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class PolicySchemaTest {
  private static final String TEXT = PolicySchema.text(PolicyLoaderTest.PRESETS.keySet());
  private static final Schema SCHEMA =
      SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_2020_12).getSchema(TEXT);

  /** Some of these suit each key. An apostrophe stands for a double quote. */
  private static final List<String> VALUES =
      List.of(
          "''",
          "'x'",
          "'!x'",
          "'# x'",
          "'ruff'",
          "'allow'",
          "'block'",
          "'disable'",
          "'weaken'",
          "'explained'",
          "'refuse'",
          "true",
          "0",
          "3",
          "-1",
          "1.5",
          "[]",
          "['x']",
          "['!x']",
          "['a=b']",
          "[['x']]",
          "['write','after-write','stop','pre-commit']",
          "[{}]",
          "[{'run':'x','name':'y'}]",
          "{}",
          "{'x':1}");

  private static final Map<String, List<String>> KEYS_BY_SETTING =
      Map.of(
          "{'checks':{},KEY}",
          List.of("execution", "guards", "extends"),
          "{KEY}",
          List.of("checks", "extends"),
          "{'checks':{},'execution':{KEY}}",
          PolicyFile.EXECUTION_KEYS,
          "{'checks':{},'guards':{KEY}}",
          PolicyFile.GUARD_KEYS,
          "{'checks':{'c':{KEY}}}",
          CheckReader.KEYS,
          "{'checks':{'c':{'files':'a',KEY}}}",
          without("files"),
          "{'checks':{'c':{'files':'a','run':'x',KEY}}}",
          without("files", "run"),
          "{'checks':{'c':{'uses':'ruff',KEY}}}",
          without("uses"),
          "{'checks':{'c':{'files':'a','steps':[{KEY}]}}}",
          CheckReader.STEP_KEYS,
          "{'checks':{'c':{'uses':'ruff','examples':{KEY}}}}",
          CheckReader.EXAMPLE_KEYS);

  @Test
  void acceptsJustWhatTheLoaderAccepts() {
    List<String> policies = new ArrayList<>();
    KEYS_BY_SETTING.forEach(
        (setting, keys) -> {
          for (String key : Stream.concat(keys.stream(), Stream.of("unknown")).toList()) {
            VALUES.forEach(
                value ->
                    policies.add(
                        setting.replace("KEY", "'" + key + "':" + value).replace('\'', '"')));
          }
        });

    assertThat(policies).filteredOn(PolicySchemaTest::loads).hasSizeGreaterThan(200);
    assertThat(policies)
        .filteredOn(policy -> loads(policy) != SCHEMA.validate(policy, InputFormat.JSON).isEmpty())
        .isEmpty();
  }

  @Test
  void namesJustTheLoadersKeys() throws JsonSyntaxException {
    Json schema = JsonReader.parse(Bytes.of(TEXT));

    assertThat(schema.get("properties").members()).containsOnlyKeys(PolicyFile.KEYS);
    assertThat(schema.get("$defs").get("check").get("properties").members())
        .containsOnlyKeys(CheckReader.KEYS);
  }

  private static List<String> without(String... keys) {
    return CheckReader.KEYS.stream().filter(key -> !List.of(keys).contains(key)).toList();
  }

  private static boolean loads(String policy) {
    try {
      return PolicyLoaderTest.load(policy).file().equals(PolicyLoaderTest.FILE);
    } catch (Problem invalid) {
      return false;
    }
  }
}

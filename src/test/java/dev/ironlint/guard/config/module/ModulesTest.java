package dev.ironlint.guard.config.module;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ironlint.change.FileView;
import dev.ironlint.guard.config.model.Preset;
import dev.ironlint.guard.config.source.BrokenConfig;
import dev.ironlint.guard.config.source.ConfigFiles;
import dev.ironlint.guard.config.source.Opaque;
import dev.ironlint.json.Json;
import dev.ironlint.json.JsonWriter;
import dev.ironlint.text.Bytes;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ModulesTest {
  private static final List<String> PIECES =
      List.of(
          "const ",
          "export ",
          "default ",
          "import ",
          "from ",
          "function ",
          "require",
          "module.exports",
          "as ",
          "type ",
          "a",
          "b",
          " ",
          "\n",
          "=",
          "=>",
          ",",
          ":",
          ";",
          ".",
          "...",
          "+",
          "*",
          "<",
          ">",
          "?",
          "!",
          "/",
          "\\",
          "1",
          "'x'",
          "\"./a\"",
          "`",
          "${",
          "{",
          "}",
          "[",
          "]",
          "(",
          ")",
          "{}",
          "[]",
          "()",
          "{a}",
          "[a]",
          "(a)",
          ".push(a)",
          "Object.assign(",
          "/*",
          "*/",
          "//");
  private static final List<String> GAPS =
      List.of("", " ", "\n", "\r\n\t", "/* } ' */", "// \" ]\n");

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
      const a = 1, b = 'x'; export default {a, [b]: b + a}                       | {"a":1,"x":"x1"}
      const n = 'no'; export default [`${n}-${`v${'a'}`}r`, '\\x41\\u{42}']       | ["no-var","AB"]
      const a: Record<string, number> = {x: 1}; export default {...a, y: a.x}    | {"x":1,"y":1}
      export default {a: [1] as Array<1>, b: {} as Record<string, 1>} as const   | {"a":[1],"b":{}}
      interface A { x: 1 } const {x, y: z} = {x: 1, y: 2}; export default [x, z] | [1,2]
      const a = [1]; const b = {a}; a.push(2); export {b as default}             | {"a":[1,2]}
      module.exports = {r: {}}; module.exports.r['x'] = 0                        | {"r":{"x":0}}
      exports.a = Object.assign({}, {x: 1}, {x: 2})                              | {"a":{"x":2}}
      export default [[1], null].filter(Boolean).flat().concat(2, [3])           | [1,2,3]
      export default [/[/}]'/g, 4 / 2]                                           | ["/[/}]'/g","4/2"]
      import * as p from 'p'; import {c as d} from 'p'; export default [p.c, d]  | ["import(\\"p\\").c","import(\\"p\\").c"]
      const x = 'a'; export default [f(x), f(x => x)]                            | ["f(\\"a\\")","f(x=>x)"]
      """)
  void evaluates(String source, String value) {
    assertThat(Opaque.term(evaluate(source).get("value"))).isEqualTo(value);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "const level = 'A'; const pick = () => level; export default [pick()]",
        "const pick = () => level; const level = 'A'; export default [pick()]",
        "export default [pick()]; function pick() { return 'A' }",
        "const r = {}; for (const k of ['A']) r[k] = 0; export default [r]",
        "const r = {}; const done = change(r, 'A'); export default [r]",
        "let level = 1\nif (x)\n  level = 'A'\nexport default [level]",
        "const {level = 'A'} = process.env; export default [level]",
        "export default [x ? 'A' : 1, {[x]: 'A'}]",
        "export default [x as T ?? 'A']",
        "export default [{ ...x, a: 'A' }.a]",
        "export default [{ get a() { return 'A' } }]",
        "export default [tag`A`]"
      })
  void aChangeInCodeThatIsNotEvaluatedStillShows(String source) {
    assertThat(evaluate(source))
        .isEqualTo(evaluate(source))
        .isNotEqualTo(evaluate(source.replace('A', 'B')));
  }

  @Property(seed = "4", tries = 300)
  void readsALiteralHoweverItIsSpelled(@ForAll long seed) {
    Random random = new Random(seed);
    Json value = Json.object("all", randomValue(random, 3));

    assertThat(evaluate("export default " + spell(value, random)).get("value")).isEqualTo(value);
  }

  @Property(seed = "8", tries = 3000)
  void anyTextHasOneValueOrIsBroken(@ForAll long seed) {
    Random random = new Random(seed);
    String source =
        random
            .ints(random.nextInt(14), 0, PIECES.size())
            .mapToObj(PIECES::get)
            .collect(Collectors.joining());
    String module =
        (random.nextBoolean() ? "const a = {b: []}; export default " : "const a = [];") + source;

    assertThat(outcome(module)).isEqualTo(outcome("/* comment */ " + module));
  }

  private static String outcome(String source) {
    try {
      return Opaque.term(evaluate(source));
    } catch (BrokenConfig broken) {
      return broken.reason();
    }
  }

  private static Json evaluate(String source) {
    Path root = Path.of("no-such-project").toAbsolutePath();
    FileView view =
        path -> Optional.of(Bytes.of(source)).filter(_ -> path.equals(root.resolve("c.ts")));
    Modules modules = new Modules(new ConfigFiles(root, view, view, Set.of(), _ -> Stream.empty()));
    Json value = modules.config("c.ts", Function.identity());
    return Json.object(
        "value", value, "effects", modules.effects().stream().map(Preset::term).toList());
  }

  private static Json randomValue(Random random, int depth) {
    return switch (random.nextInt(depth == 0 ? 3 : 5)) {
      case 0 -> Json.of(random.nextInt(2000) - 1000);
      case 1 -> Json.of(random.nextBoolean());
      case 2 -> Json.of(randomText(random));
      case 3 ->
          Json.of(
              Stream.generate(() -> randomValue(random, depth - 1))
                  .limit(random.nextInt(4))
                  .toList());
      default ->
          Json.object(
              randomText(random),
              randomValue(random, depth - 1),
              "k",
              randomValue(random, depth - 1));
    };
  }

  private static String randomText(Random random) {
    return random
        .ints(random.nextInt(4), 0, PIECES.size())
        .mapToObj(PIECES::get)
        .collect(Collectors.joining("é"));
  }

  private static String spell(Json value, Random random) {
    String gap = GAPS.get(random.nextInt(GAPS.size()));
    String last = random.nextBoolean() ? "," : "";
    String plain =
        switch (value) {
          case Json.Str(String text) -> {
            char quote = "'\"`".charAt(random.nextInt(3));
            yield quote + text.replaceAll("[\\\\'\"`$]", "\\\\$0").replace("\n", "\\n") + quote;
          }
          case Json.Arr(List<Json> items) ->
              items.stream()
                  .map(item -> spell(item, random))
                  .collect(Collectors.joining("," + gap, "[", last + "]"));
          case Json.Obj(Map<String, Json> members) ->
              members.entrySet().stream()
                  .map(
                      member ->
                          "["
                              + spell(Json.of(member.getKey()), random)
                              + "]:"
                              + gap
                              + spell(member.getValue(), random))
                  .collect(Collectors.joining("," + gap, "{", last + "}"));
          default -> JsonWriter.compact(value);
        };
    return switch (random.nextInt(6)) {
      case 0 -> "(" + plain + " as Map<A, B>)";
      case 1 -> "Object.freeze(" + plain + gap + ")";
      default -> plain + gap;
    };
  }
}

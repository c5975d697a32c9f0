package dev.ironlint.gate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ironlint.gate.state.Debt;
import dev.ironlint.json.Json;
import dev.ironlint.json.JsonWriter;
import dev.ironlint.os.Environment;
import dev.ironlint.testing.Claude;
import dev.ironlint.testing.InSandbox;
import dev.ironlint.testing.Result;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeEach;

/** A committed project that forbids `debugger` in JavaScript, with Claude Code at work in it. */
public abstract class InProject extends InSandbox {
  protected static final String NO_DEBUGGER =
      """
      checks:
        no-debugger:
          files: "*.js"
          run: "! grep -n debugger"
      """;

  /** Counts only new findings, so a file may have old ones. */
  protected static final String NO_NEW_DEBUGGER =
      "checks: {no-debugger: {files: '*.js', forbid: debugger}}";

  protected Claude claude;

  @BeforeEach
  protected void openProject() {
    box.write("src/a.js", "let a = 1;\n");
    box.write(".ironlint.yml", NO_DEBUGGER);
    box.commit();
    box.policy(NO_DEBUGGER);
    claude = new Claude(box);
  }

  /** Replaces the policy by one check, `c`, on every file. */
  protected void check(String command, Object... moreKeys) {
    Map<String, Json> check =
        new LinkedHashMap<>(Json.object("files", "*", "run", command).members());
    check.putAll(Json.object(moreKeys).members());
    box.policy(JsonWriter.compact(Json.object("checks", Json.object("c", new Json.Obj(check)))));
  }

  /** A command whose text does not say what it does. */
  protected Claude.Call script(String effect) {
    return claude.call("Bash", Json.object("command", "make"), () -> box.sh(effect));
  }

  protected String log() {
    return box.read(".ironlint/log.jsonl");
  }

  protected List<Debt> owed() {
    return Activity.owed(box.project, new Environment(box.env)).stream()
        .map(Activity.Owed::debt)
        .toList();
  }

  protected static void assertObjects(Result answer, String... texts) {
    assertThat(answer.status()).as(answer.all()).isEqualTo(2);
    assertThat(answer.err()).contains(texts);
  }

  protected static void assertSilent(Claude.Call call) {
    assertThat(call).isEqualTo(new Claude.Call(Claude.SILENCE, Claude.SILENCE));
  }

  protected static void assertSilent(Result answer) {
    assertThat(answer).isEqualTo(Claude.SILENCE);
  }

  protected static String allowId(Result refusal) {
    Matcher last = Pattern.compile("ironlint allow (\\w+)\\s*$").matcher(refusal.err());
    assertThat(last.find()).as(refusal.err()).isTrue();
    return last.group(1);
  }
}

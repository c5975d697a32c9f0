package dev.ironlint.linter.spec;

import dev.ironlint.json.Json;
import java.util.List;
import java.util.Map;

/**
 * How a package's scripts start a tool, and what its flags do. A flag is a pattern, and takes a
 * value if it ends in "=". Flags that are not listed are taken to be harmless.
 *
 * @param name what a message calls this use
 * @param starts matches the program, or the program and its subcommand
 * @param extensions the types of file that it checks
 * @param jobs a project may move from one tool to another that does the first of its jobs
 * @param strict the flags that must stay
 * @param lax the flags that must not be added
 * @param noLookup the lax flags that only keep it from looking for its configs
 * @param others harmless flags that take a value
 * @param spellings the usual spelling of a flag, by a pattern for its others
 * @param verdictFlag the flag without which it gives no verdict, or ""
 */
public record ScriptUse(
    String name,
    String starts,
    List<String> extensions,
    List<String> jobs,
    List<String> strict,
    List<String> lax,
    List<String> noLookup,
    List<String> others,
    Map<String, String> spellings,
    String verdictFlag) {

  static ScriptUse of(String tool, Json mapping) {
    SpecFields fields =
        SpecFields.of(
            mapping, "name starts types jobs strict lax no_lookup others spellings verdict_flag");

    return new ScriptUse(
        fields.text("name", tool),
        fields.text("starts", tool),
        fields.words("types"),
        fields.words("jobs"),
        fields.words("strict"),
        fields.words("lax"),
        fields.words("no_lookup"),
        fields.words("others"),
        fields.texts("spellings"),
        fields.text("verdict_flag", ""));
  }
}

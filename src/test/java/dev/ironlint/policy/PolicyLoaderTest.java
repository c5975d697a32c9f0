package dev.ironlint.policy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ironlint.glob.Glob;
import dev.ironlint.text.Bytes;
import dev.ironlint.text.Problem;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class PolicyLoaderTest {
  static final Path FILE = Path.of("/no/such/.ironlint.yml");
  static final Map<String, ToolDefaults> PRESETS =
      Map.of(
          "ruff",
          new ToolDefaults(List.of("*.py"), Set.of(Event.AFTER_WRITE), Set.of("F401"), true));

  private static final String EVERY_KEY =
      """
      # Comment: voilà 😀
      execution: {timeout_secs: 5, jobs: 2}
      guards:
        lint-config: disable

      checks:
        all:
          name: Everything
          files: &sources ["*.ts", ./lib/]
          exclude: "*.test.ts" # generated
          steps:
            - name: first
              run: |
                one
                two
            - run: true
          on: [stop, write]
          message: Fix it.
          baseline: true
          defer: true
          timeout_secs: 0
          env: [CI]
          on_error: block
          examples: {block: [bad], pass: ["", 1]}
        keys: {files: *sources, forbid: '^KEY$'}
      """;

  static Policy load(String yaml) {
    return load(Bytes.of(yaml));
  }

  private static Policy load(Bytes content) {
    return PolicyLoader.load(
        FILE, PRESETS, file -> Optional.of(file.equals(FILE) ? content : Bytes.of("checks: {}")));
  }

  private static Check check(String keys) {
    return load("checks: {c: {" + keys + "}}").checks().getFirst();
  }

  @Test
  void readsEveryKey() {
    Policy policy = load(EVERY_KEY);
    List<Glob> sources = List.of(Glob.compile("*.ts"), Glob.compile("./lib/"));

    assertThat(policy.timeout()).hasSeconds(5);
    assertThat(policy.jobs()).isEqualTo(2);
    assertThat(policy.guards())
        .isEqualTo(new Guards(Guards.LintConfig.DISABLE, Guards.Suppressions.EXPLAINED));
    assertThat(policy.checks().getFirst())
        .isEqualTo(
            new Check(
                "all",
                "Everything",
                FILE,
                new Scope(sources, List.of(Glob.compile("*.test.ts"))),
                Set.of(Event.WRITE, Event.STOP),
                new Method.Shell(
                    List.of(new Method.Step("first", "one\ntwo\n"), new Method.Step(null, "true"))),
                "Fix it.",
                true,
                new Deferral(true, Set.of()),
                false,
                Duration.ofSeconds(1),
                List.of("CI"),
                true,
                new Check.Examples(List.of("bad"), List.of("", "1"))));
    assertThat(policy.checks().getLast().scope().files()).isEqualTo(sources);
    assertThat(
            ((Method.Forbid) policy.checks().getLast().method())
                .pattern()
                .matcher("a\nKEY\nb")
                .find())
        .isTrue();
  }

  @Test
  void aKnownLinterBringsDefaultsThatThePolicyCanReplace() {
    Check plain = check("uses: ruff");
    assertThat(plain.scope().covers("src/a.py")).isTrue();
    assertThat(plain.events()).containsExactly(Event.AFTER_WRITE);
    assertThat(plain.deferral().rules()).containsExactly("F401");

    assertThat(check("uses: ruff, files: lib/").scope().covers("src/a.py")).isFalse();
    assertThat(check("uses: ruff, defer: [E1]").deferral().rules()).containsExactly("E1");
    assertThat(check("uses: ruff, defer: []").deferral()).isEqualTo(Deferral.NONE);
    assertThat(check("uses: ruff, defer: false").deferral()).isEqualTo(Deferral.NONE);
  }

  @Test
  void checksAreInByteOrderOfId() {
    Policy policy = load("checks: {b: &c {uses: ruff}, 😀: *c, ﬁ: *c, B: *c, 10: *c, 2: *c}");

    assertThat(policy.checks()).map(Check::id).containsExactly("10", "2", "B", "b", "ﬁ", "😀");
  }

  static Stream<String> otherSpellings() {
    return Stream.of(
        "\uFEFF" + EVERY_KEY,
        EVERY_KEY.replace("\n", "\r\n"),
        "---\n" + EVERY_KEY + "...\n",
        EVERY_KEY.strip(),
        EVERY_KEY.replace("baseline: ", "baseline:\t"),
        EVERY_KEY.replace("files: ", "files:\t"),
        EVERY_KEY.replace(" # generated", "\t# generated"),
        EVERY_KEY.replace("checks:\n", "checks:\t\n"),
        EVERY_KEY.replace("write]\n", "write]\t\n"),
        EVERY_KEY.replace(", jobs", ",\tjobs"),
        EVERY_KEY.replace("\n\n", "\n\t\n"),
        EVERY_KEY.replace("checks:\n", "checks:\n\t# comment\n"),
        "extends: []\n" + EVERY_KEY + "#" + "😀".repeat(2000));
  }

  @ParameterizedTest(name = "{index}")
  @MethodSource("otherSpellings")
  void aFileAsPeopleSaveItMeansTheSame(String yaml) {
    assertThat(load(yaml)).isEqualTo(load(EVERY_KEY));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          files: "[" ; run: x               | 3:12 | not closed
          files: [] ; run: x                | 3:12 | empty list
          files: "" ; run: x                | 3:12 | empty glob
          files: “*.ts” ; run: x            | 3:12 | curly quotes
          files: ../lib/* ; run: x          | 3:12 | cannot reach above
          files: a ; forbid: "\\bTODO"       | 4:13 | single quotes
          files: a ; run:\u00a0x: y          | 4:5  | no-break space
          files: *.ts ; run: x              | 3:12 | quotes
          files: **/*.ts ; run: x           | 3:12 | quotes
          files: [a, "!*.test.ts"] ; run: x | 3:16 | `exclude`
          files: ; run: x                   | 3:5  | has no value
          run: x                            | 2:3  | has no `files`
          files: a                          | 2:3  | exactly one of
          files: a ; run: x ; forbid: y     | 5:5  | both `run` and `forbid`
          files: a ; run: ! grep BAD        | 4:10 | invert
          files: a ; run: !grep BAD         | 4:10 | quotes
          files: a ; run: !!str x           | 4:10 | tag
          files: a ; run: "# later"         | 4:10 | no command
          files: a ; run: [ -f x ]          | 4:10 | quotes
          files: a ; run: echo a: b         | 4:16 | not valid YAML
          files: a ; run: x ; run: y        | 5:5  | first on line 4
          files: a ; steps: []              | 4:12 | empty list
          files: a ; steps: [x]             | 4:13 | - run:
          files: a ; steps: [{name: x}]     | 4:13 | without `run`
          files: a ; forbid: "a(?=b)"       | 4:13 | RE2
          files: a ; forbid: "((a{999}){999}){999}" | 4:13 | limit
          file: a ; run: x                  | 3:5  | Did you mean `files`?
          uses: ruff ; timeout: 3           | 4:5  | Did you mean `timeout_secs`?
          uses: ruff ; severity: low        | 4:5  | Use one of: baseline, defer,
          uses: rfuf                        | 3:11 | Did you mean `ruff`?
          uses: ruff ; on: []               | 4:9  | empty list
          uses: ruff ; on: stop             | 4:9  | on: [stop]
          uses: ruff ; on: [precommit]      | 4:10 | Did you mean `pre-commit`?
          uses: ruff ; baseline: yes        | 4:15 | true or false
          uses: ruff ; timeout_secs: 3s     | 4:19 | whole number
          uses: ruff ; env: [CI=1]          | 4:11 | names of variables
          uses: ruff ; <<: {on: [stop]}     | 4:5  | merge keys
          files: a ; run: x ; defer: [F401] | 5:12 | only with `uses`
          """)
  void aFaultyCheckIsReportedWithItsPlace(String lines, String place, String advice) {
    assertThatThrownBy(() -> load("checks:\n  c:\n    " + lines.replace(" ; ", "\n    ")))
        .isInstanceOf(Problem.class)
        .hasMessageStartingWith(FILE + ":" + place)
        .hasMessageContaining(advice);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          ''                                     | 1:1  | is empty
          '# nothing'                            | 1:1  | is empty
          - a                                    | 1:1  | not a mapping
          extends: []                            | 1:1  | `checks` is missing
          checks:                                | 1:1  | checks: {}
          check: {}                              | 1:1  | Did you mean `checks`?
          gates: {}                              | 1:1  | Rename it to `checks`
          'checks: {}\\ntrust: x'                | 2:1  | ironlint trust
          'checks:\\n\\tc: {uses: ruff}'         | 2:1  | Indent with spaces
          'checks: {}\\n---\\nchecks: {}'        | 2:1  | second YAML document
          'checks: {}\\n# \\33[2J'               | 2:3  | control character
          'checks: {}\\nexecution: {jobs: 0}'    | 2:19 | 1 or more
          'checks: {}\\nguards: {lint-config: x}' | 2:23 | allow, disable, weaken
          checks: &a {c: *a}                     | 1:16 | no anchor
          """)
  void aFaultyFileIsReportedWithItsPlace(String yaml, String place, String advice) {
    assertThatThrownBy(() -> load(yaml.translateEscapes()))
        .isInstanceOf(Problem.class)
        .hasMessageStartingWith(FILE + ":" + place)
        .hasMessageContaining(advice);
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-16", "ISO-8859-1"})
  void anotherEncodingIsNamedAsTheCause(String encoding) {
    Bytes content =
        Bytes.wrap("checks: {c: {files: a, forbid: é}}".getBytes(Charset.forName(encoding)));

    assertThatThrownBy(() -> load(content)).hasMessageContaining("Save the file as UTF-8");
  }

  @Test
  void sizeNestingAndAliasesAreBounded() {
    String doubling =
        IntStream.range(0, 60)
            .mapToObj(i -> "k%d: &a%d [*a%d, *a%d]\n".formatted(i, i + 1, i, i))
            .collect(Collectors.joining());

    assertThatThrownBy(() -> load("k: &a0 x\n" + doubling)).hasMessageContaining("aliases expand");
    assertThatThrownBy(() -> load("checks: " + "[".repeat(100_000)))
        .hasMessageContaining("32 deep");
    assertThatThrownBy(() -> load("#".repeat(5 << 20))).hasMessageContaining("4 MiB");
    assertThatThrownBy(() -> check("files: a, forbid: '" + "(".repeat(9000) + "'"))
        .hasMessageContaining("limit");
  }

  @Test
  void patternsThatAreEachWithinTheLimitsAreBoundedTogether() {
    String glob = "'" + "{a,b}".repeat(10) + "',";

    assertThatThrownBy(() -> check("run: x, files: [" + glob.repeat(50_000) + "]"))
        .hasMessageContaining("items in all");
    assertThatThrownBy(
            () ->
                load(
                    checks(
                        200, "run: x, files: '" + "{a,b}".repeat(10) + "{x}".repeat(1300) + "'")))
        .hasMessageContaining("items in all");
    assertThatThrownBy(() -> load(checks(5000, "files: a, forbid: '(a{999}){50}'")))
        .hasMessageContaining("items in all");
    assertThat(
            load(checks(
                    2000,
                    "files: '{apps,packages}/*/src/**/*.{js,jsx,ts,tsx}', forbid: 'AKIA[0-9A-Z]{16}'"))
                .checks())
        .hasSize(2000);
  }

  private static String checks(int count, String body) {
    return IntStream.range(0, count)
        .mapToObj(id -> "  c" + id + ": {" + body + "}\n")
        .collect(Collectors.joining("", "checks:\n", ""));
  }

  @Property(seed = "3", tries = 2000)
  void aDamagedPolicyLoadsOrIsReportedWithItsPlace(@ForAll("damaged") String yaml) {
    try {
      assertThat(load(yaml).file()).isEqualTo(FILE);
    } catch (Problem problem) {
      assertThat(problem).hasMessageMatching(FILE + ":\\d+:\\d+: .+");
    }
  }

  @Provide
  Arbitrary<String> damaged() {
    return Arbitraries.integers()
        .between(0, EVERY_KEY.length() - 1)
        .flatMap(
            at ->
                Arbitraries.strings()
                    .withChars("!&*[]{}:,-?|>%@#'\"\\Ux \t\r\n")
                    .ofMaxLength(4)
                    .map(
                        noise -> EVERY_KEY.substring(0, at) + noise + EVERY_KEY.substring(at + 1)));
  }
}

package dev.ironlint.shell;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.SoftAssertions.assertSoftly;

import dev.ironlint.shell.syntax.ShellParser;
import dev.ironlint.shell.syntax.ShellSyntaxException;
import dev.ironlint.testing.InSandbox;
import dev.ironlint.text.Bytes;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The real bash is the oracle for words and for syntax. */
class BashAgreementTest extends InSandbox {
  private static final String PRELUDE = "A='x '; A+=' y'; B=; C=' z'; set -f; set -- 'p q' r\n";
  private static final List<String> PIECES =
      List.of(
          "a",
          "b=",
          "/",
          " ",
          " ",
          "'q \"$A\\'",
          "''",
          "\"\"",
          "\"d $A\"",
          "\"\\$\\a\\\\\\\"\"",
          "\\ ",
          "\\'",
          "\\\\",
          "\\\n",
          "$A",
          "${A}",
          "$B",
          "\"$B\"",
          "$C",
          "$1",
          "\"$@\"",
          "$'\\t\\x41\\101\\''",
          "$\"t\"",
          "{",
          "}",
          ",",
          "{a,b}",
          "{,c}",
          "~",
          "~/",
          "x#",
          "$(echo \"a  b\")",
          "\"$(echo ')')\"",
          "`echo c`",
          "\"`echo \\\"e\\\"`\"",
          "${B:-d}",
          "\"${A:-d}\"",
          "$(printf 'a\\n\\n')",
          "\"$(cat <<'E'\n) ' x\nE\n)\"",
          ":",
          "é");

  @Test
  void wordsExpandAsInBash() throws ShellSyntaxException {
    Random random = new Random(11);
    StringBuilder script =
        new StringBuilder("show() { printf '<%s>' start \"$@\"; printf '\\0'; }\n" + PRELUDE);
    Map<String, String> expected = new LinkedHashMap<>();
    for (int round = 0; round < 2500; round++) {
      String words =
          random
              .ints(1 + random.nextInt(6), 0, PIECES.size())
              .mapToObj(PIECES::get)
              .collect(Collectors.joining());
      String command = "show " + words + " end\n";
      Step last =
          Trace.of(
                  PRELUDE + command,
                  box.project,
                  Map.of("HOME", box.home.toString()),
                  new Listings())
              .steps()
              .getLast();
      List<Argument> arguments = ((Step.Run) last).arguments();
      if (arguments.stream().allMatch(Argument::isKnown) && !expected.containsKey(command)) {
        expected.put(command, "<start><" + String.join("><", Argument.texts(arguments)) + ">");
        script.append(command);
      }
    }

    Iterator<String> printed =
        List.of(box.exec(Bytes.of(script.toString()), List.of("bash")).out().split("\0", -1))
            .iterator();

    assertThat(expected.size()).isGreaterThan(900);
    assertSoftly(
        all ->
            expected.forEach(
                (command, words) -> all.assertThat(words).as(command).isEqualTo(printed.next())));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "a && b ||\n c | d |& e &",
        "if a; then b; elif c\nthen d; else e; fi > f",
        "for x; do :; done; for x in; do :; done; for ((;;)) { :; }",
        "select x in a b; do :; done",
        "case $x in (a|b) ;; c) d ;& *) e ;;& f) esac",
        "echo $(case x in a) b;; esac) $( # comment )\n)",
        "f() ( a ); function g { b; }; function h() { c; }",
        "[[ a < b && ( -f c || d =~ ^(e|f)$ ) ]]",
        "((a = (1 + 2) << 3)); ((a) | (b)); echo $((1)) $((a) ) $[1]",
        "a=(1 [2]=3\n 4) b[1]=2 c+=3 d; declare -a e=(1)",
        "a {fd}> f 3<&- 2>&1 &>> g <<< h <> i >| j < <(k) > >(l)",
        "echo ${a:-{b}} \"${a//\\}/'}'}\" ${#a[@]} \"${a:-\"b\"}\"",
        "time ! a; coproc b",
        "echo } fi done; { a; }",
        "a &&",
        "a | | b",
        "; a",
        "a;;",
        "if a; then fi",
        "{ a }",
        "( )",
        "echo (a)",
        "echo 'a",
        "echo \"$(a\"",
        "echo ${a",
        "a > ",
        "done",
        "case a in b) c"
      })
  void acceptsWhatBashAccepts(String text) {
    boolean valid = box.exec(Bytes.of(text), List.of("bash", "-n")).status() == 0;

    assertThat(parses(text)).isEqualTo(valid);
  }

  private static boolean parses(String text) {
    try {
      ShellParser.parse(text);
      return true;
    } catch (ShellSyntaxException e) {
      return false;
    }
  }
}

package dev.ironlint.linter;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ironlint.policy.Event;
import dev.ironlint.text.Bytes;
import java.util.Base64;
import java.util.HexFormat;
import org.junit.jupiter.api.Test;

/** Whole-project tools and the places where programs are found, with shell scripts for programs. */
class ProjectToolTest extends LinterCase {
  /** Reports each line with "bad", fails outright on "crash", and counts its runs. */
  private void standInForGo() {
    event = Event.STOP;
    box.write("go.mod", "module a\n");
    box.write(".gitignore", ".venv\n");
    box.script(
        ".venv/bin/go",
        """
        #!/bin/sh
        echo >>"$HOME/runs"
        ! grep -q crash *.go || { echo 'cannot load'; exit 1; }
        ! grep -Hn bad *.go | sed 's/:\\([0-9]*\\):/:\\1:1: /' | grep .
        """);
  }

  @Test
  void theOldProjectIsCheckedOnceForSeveralStops() {
    standInForGo();
    box.write("b.go", "bad\n");

    assertThat(found("go-vet", landed("a.go", "one\n", "two\n"))).isEmpty();
    assertThat(found("go-vet", landed("a.go", "one\n", "bad\n"))).containsExactly("a.go:1 ");
    assertThat(found("go-vet", landed("a.go", "bad\n", "bad\nnext turn\n"))).isEmpty();
    assertThat(box.read("../runs")).hasSize(4);
  }

  @Test
  void aChangeThatBreaksTheToolIsAFindingAndAnOlderBreakIsNoVerdict() {
    standInForGo();

    assertThat(found("go-vet", landed("a.go", "one\n", "crash\n")))
        .containsExactly("a.go:0 failed");
    assertThat(broken("go-vet", landed("a.go", "crash\n", "crash too\n")).detail())
        .contains("cannot load");
  }

  @Test
  void findsTheEnvironmentThatPoetryKeepsOutsideTheProject() {
    box.write("pyproject.toml", "[tool.ruff]\n");
    byte[] digest = HexFormat.of().parseHex(Bytes.of(box.project.toString()).sha256());
    String hash = Base64.getUrlEncoder().encodeToString(digest).substring(0, 8);
    box.env.put("POETRY_CACHE_DIR", box.top.resolve("poetry").toString());
    box.script(
        box.top.resolve("poetry/virtualenvs/a-" + hash + "-py3.12/bin/ruff").toString(),
        """
        #!/bin/sh
        echo '[{"filename": "a.py", "code": "E999", "location": {"row": 1}}]'; exit 1
        """);

    assertThat(found("ruff", stored("a.py", "a = (\n"))).containsExactly("a.py:1 syntax");
  }
}

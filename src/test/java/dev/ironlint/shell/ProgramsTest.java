package dev.ironlint.shell;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ProgramsTest {
  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '§',
      textBlock =
          """
          ! grep -n 'a; b' => grep
          cd web && FOO=1 npx tsc | tee out => npx tee
          f() { rg x; }; f; echo "$(jq . `which y`)" => rg jq which
          if [ -f a ]; then ./tools/a.sh; else "$TOOL" x; fi => ./tools/a.sh
          case $1 in a|b) sed p;; *) awk 1;; esac => sed awk
          for f in $(ls); do [[ $f =~ ^(a|b) ]] && wc <(cat); done => ls wc cat
          """)
  void namesTheProgramsThatStart(String command, String programs) {
    assertThat(Programs.namedIn(command)).containsExactly(programs.split(" "));
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '§',
      textBlock =
          """
          python3 -u tools/x.py src/a.py => python3 tools/x.py
          python3 -m ruff a.py => python3
          bash -euo pipefail ci/lint.sh => bash ci/lint.sh
          sh -c 'node scripts/a.js' => sh node scripts/a.js
          . ./env.sh; exec env A=1 timeout 5 ./run => ./env.sh ./run
          uv run python "$IRONLINT_ROOT/x.py" => uv $IRONLINT_ROOT/x.py
          awk -f rules.awk => awk rules.awk
          pnpm exec tsx tools/x.ts => pnpm tools/x.ts
          bundle exec ruby tools/x.rb => bundle tools/x.rb
          uv run --with libcst tools/x.py => uv tools/x.py
          env -u CI timeout -s KILL "$T" ./run => env ./run
          xargs -n 1 -I F tools/x.sh F => xargs tools/x.sh
          node --import tsx tools/x.ts src/a.ts => node tsx tools/x.ts
          go run tools/x.go => go tools/x.go
          Rscript tools/x.R => Rscript tools/x.R
          uv run x.py => uv x.py
          op run --env-file ci/app.env -- node x.js => op x.js
          uvx --constraints pins.txt mypy => uvx
          deno run -r tools/x.ts src/a.ts => deno tools/x.ts
          php -r 'exit(0);' a.php => php
          ./watch src/a.txt => ./watch
          """)
  void addsTheScriptsThatAnInterpreterRuns(String command, String programs) {
    assertThat(Programs.withScripts(command)).containsExactly(programs.split(" "));
  }

  @Test
  void aCommandThatDoesNotParseNamesNothing() {
    assertThat(Programs.namedIn("grep 'x")).isEmpty();
  }
}

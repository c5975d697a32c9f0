package dev.ironlint.guard.self;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ironlint.change.Edit;
import dev.ironlint.change.FileChange;
import dev.ironlint.change.FileView;
import dev.ironlint.change.Rebuilt;
import dev.ironlint.os.Disk;
import dev.ironlint.os.RealPaths;
import dev.ironlint.testing.InSandbox;
import dev.ironlint.text.Bytes;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Random;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What is claimed beforehand is compared with what the real bash then does. */
class KnownWritesTest extends InSandbox {
  @BeforeEach
  void furnish() {
    box.write("a", "one\n");
    box.write("b", "two");
    box.write("d/c", "three\n");
  }

  private List<FileChange> claimed(String command) {
    Edit writes = ShellGuard.review(command, box.project, box.invocation()).knownWrites();
    return writes != null && writes.applyTo(FileView.disk()) instanceof Rebuilt.Exact(var changes)
        ? changes
        : List.of();
  }

  private List<String> claimedAndConfirmed(String command) {
    List<FileChange> changes = claimed(command);
    changes.forEach(
        change -> assertThat(change.before()).isEqualTo(Disk.read(change.path()).orElse(null)));
    box.exec(Bytes.EMPTY, List.of("bash", "-c", command));
    for (FileChange change : changes) {
      assertThat(change.after())
          .as("%s after: %s", change.path(), command)
          .isEqualTo(Disk.read(change.path()).orElse(null));
    }
    return changes.stream().map(change -> RealPaths.relative(box.project, change.path())).toList();
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '§',
      textBlock =
          """
          cat > f <<'EOF'⏎$x `y` \\n⏎EOF => f
          cat <<EOF > f⏎a \\$x \\\\ \\"q\\" b\\⏎c⏎EOF => f
          cat <<-"E F" >> a⏎\t\tx⏎\tE F => a
          cat <<A > f; cat <<B > g⏎1⏎A⏎2⏎B => f g
          X=5; cat > f <<EOF⏎~/$X ${X}⏎EOF => f
          cat > f <<EOF⏎a=~/x⏎EOF => f
          cat > f <<EOF⏎$RANDOM⏎EOF => none
          cat <<'EOF' | tee f a > /dev/null⏎x⏎EOF => a f
          tee -a b <<< 'x y' => b
          echo a  "b  c" d\\ e > f => f
          echo -n x > f; echo -e 'a\\tb\\0101' >> f => f
          echo 'a\\nb' > f => f
          printf '%s=%d%%\\n' a 1 b 2 > f => f
          printf '%5s' a > f => none
          sh -c 'printf "{}" > f' => f
          sh -c "echo 'a\\nb' > f" => none
          bash -c 'cd d && echo "$1" > f' _ x => d/f
          { echo a; cat a; } > f => f
          { echo a; echo b > f; } > f => none
          cat a b - > f < d/c => f
          cat a >> a => none
          : > a; > f; truncate -s0 b => a b f
          cp a f && echo x >> f => f
          cp a b d => d/a d/b
          cp -n a b => none
          mv a d/ => a d/a
          mv a t; mv b a; mv t b => a b
          rm a; rm -f missing b => a b
          mkdir -p x/y && cd x && echo 1 > y/f => x/y/f
          rm -rf d && mkdir d && echo 1 > d/f => d/f
          cd d || exit 1; echo x > f => d/f
          echo x > f; cat f; chmod +x f => f
          echo x > f; echo y > g; sed -i s/x/z/ f => g
          echo x > f; sh -c 'eval "$(printf %5s)"; perl -e 1' => none
          perl -e 1; echo x > f; echo y >> a => f
          echo x > d/f; rm -r d => none
          echo x > f; rm -f [f] => none
          echo x > missing/f => none
          cd missing && echo x > ../f => none
          rm missing && echo x > f => none
          mkdir d && echo x > f => none
          grep -q z a && echo x > f => none
          true || echo x > f => none
          if [ -f z ]; then echo x > f; fi => none
          echo x > f; [ -f a ] && echo y > f => none
          [ -f z ] || exit; echo x > f => none
          set -e; grep -q z a; echo x > f => none
          set -C; echo x > a => none
          [ -d z ] && cd d; echo x > f => none
          X=1; [ -f z ] && X=2; echo $X > f => none
          X=1; X=2 true; echo $X > f => f
          echo * > f => none
          ls -z > f 2>&1 => none
          echo x > f >&2 => none
          echo x 2> f => none
          exec > f; echo x => none
          ln -s a l; echo x > l => none
          trap 'echo y > f' EXIT; echo x > f => none
          echo x > f & wait => none
          cat() { echo z; }; cat a > f => none
          """)
  void claimsOnlyWhatBashThenWrites(String command, String files) {
    assertThat(claimedAndConfirmed(command.replace('⏎', '\n')))
        .containsExactly(files.equals("none") ? new String[0] : files.split(" "));
  }

  @Test
  void seededScriptsNeverGetAWrongClaim() {
    List<String> commands =
        List.of(
            "echo % > @",
            "echo % >> @",
            "cat @ > @",
            "cat @ @ >> @",
            "cp @ @",
            "mv @ @",
            "rm @",
            "rm -f @",
            "rm -rf @",
            "mkdir -p @",
            "mkdir @",
            "cd d",
            "printf % | tee @ @",
            "tee -a @ <<< %",
            "sed -i s/o/0/ @",
            ": > @",
            "test -f @",
            "(cd d; echo % > @)",
            "{ echo %; cat @; } > @",
            "truncate -s 0 @",
            "sh -c 'echo % > @'");
    List<String> names = List.of("a", "a", "b", "b", "f", "f", "d", "d/c", "d/f", "e/f");
    List<String> joints = List.of("; ", "; ", " && ", " && ", " || ", "\n");
    Random random = new Random(5);
    int claims = 0;
    for (int round = 0; round < 250; round++) {
      Disk.deleteTree(box.project);
      furnish();
      StringBuilder script = new StringBuilder(pick(commands, random));
      for (int more = random.nextInt(4); more > 0; more--) {
        script.append(pick(joints, random)).append(pick(commands, random));
      }
      String command =
          Pattern.compile("[@%]")
              .matcher(script)
              .replaceAll(
                  slot ->
                      slot.group().equals("@") ? pick(names, random) : "w" + random.nextInt(100));
      claims += claimedAndConfirmed(command).size();
    }
    assertThat(claims).isGreaterThan(80);
  }

  private static String pick(List<String> choices, Random random) {
    return choices.get(random.nextInt(choices.size()));
  }

  @Test
  void aMoveKeepsTheEarlierName() {
    box.commit();

    assertThat(claimed("git mv a t && mv t f"))
        .containsExactly(
            new FileChange(box.project.resolve("a"), Bytes.of("one\n"), null),
            new FileChange(
                box.project.resolve("f"), null, Bytes.of("one\n"), box.project.resolve("a")));
    assertThat(claimedAndConfirmed("git rm -q b")).containsExactly("b");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "cd d && apply_patch <<'EOF'\n%s\nEOF",
        "cd d; applypatch '%s'",
        "cd d; printf '%%s\\n' '%s' | apply_patch",
        "bash -lc \"cd d; apply_patch <<EOF\n%s\nEOF\""
      })
  void rebuildsAPatchHoweverItIsHandedOver(String form) {
    String patch = "*** Begin Patch\n*** Update File: c\n@@\n-three\n+four\n*** End Patch";

    assertThat(claimed(form.formatted(patch)))
        .containsExactly(
            new FileChange(box.project.resolve("d/c"), Bytes.of("three\n"), Bytes.of("four\n")));
  }

  @Test
  void appendsToTheFilesOfTheViewItIsGiven() {
    Edit writes =
        Objects.requireNonNull(
            ShellGuard.review("echo x >> a", box.project, box.invocation()).knownWrites());

    assertThat(writes.applyTo(_ -> Optional.of(Bytes.of("pending\n"))))
        .isEqualTo(
            new Rebuilt.Exact(
                List.of(
                    new FileChange(
                        box.project.resolve("a"),
                        Bytes.of("pending\n"),
                        Bytes.of("pending\nx\n")))));
  }

  @Test
  void aCommandThatWritesNothingKnownHasNoEdit() {
    assertThat(ShellGuard.review("npm test > log", box.project, box.invocation()).knownWrites())
        .isNull();
  }
}

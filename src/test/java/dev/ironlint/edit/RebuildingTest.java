package dev.ironlint.edit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ironlint.change.Edit;
import dev.ironlint.change.FileChange;
import dev.ironlint.change.Rebuilt;
import dev.ironlint.text.Bytes;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What holds for every agent's rules, whatever the input. */
class RebuildingTest {
  private static final Path DIRECTORY = Path.of("/no-such-project");
  private static final Path FILE = DIRECTORY.resolve("f");

  @Provide
  Arbitrary<String> awkward() {
    return Arbitraries.of(
            "a", "b c", "(", " ", "\t", "\n", "\n", "\r\n", "\r", "\uFEFF", "\u201C", "\"", "$&",
            "\\n", "\ud83d")
        .list()
        .ofMaxSize(14)
        .map(parts -> String.join("", parts));
  }

  @Provide
  Arbitrary<String> hunks() {
    return Arbitraries.of(
            "@@",
            "@@ a",
            " a",
            "-a",
            "+b",
            "",
            " ",
            "-",
            "+",
            "*** End of File",
            "*** Move to: g",
            "*** Add File: g",
            "*** Delete File: f",
            "x")
        .list()
        .ofMaxSize(8)
        .map(lines -> String.join("\n", lines));
  }

  @Provide
  Arbitrary<List<String>> lines() {
    return Arbitraries.of("a", "  b", "", "\u00e9 \ud83d\ude00", "$1 \\", "\tc ")
        .list()
        .ofMaxSize(6);
  }

  @Property(seed = "1")
  void aUniqueLineIsReplacedAndEveryOtherByteStays(
      @ForAll("lines") List<String> above,
      @ForAll("lines") List<String> below,
      @ForAll boolean crlf) {
    UnaryOperator<String> file =
        middle ->
            Stream.of(above, List.of(middle), below, List.of("last"))
                .flatMap(List::stream)
                .map(line -> line + (crlf ? "\r\n" : "\n"))
                .collect(Collectors.joining());
    List<Edit> edits = new ArrayList<>(replacing(new Replacement("old", "new $&", false)));
    edits.addAll(patching("@@\n-old\n+new $&").subList(0, crlf ? 2 : 3));

    assertThat(edits)
        .allSatisfy(
            edit ->
                assertThat(apply(edit, file.apply("old")))
                    .isEqualTo(
                        new Rebuilt.Exact(
                            List.of(
                                new FileChange(
                                    FILE,
                                    Bytes.of(file.apply("old")),
                                    Bytes.of(file.apply("new $&")))))));
  }

  @Property(seed = "2", tries = 3000)
  void noReplacementFailsOrTouchesAnotherFile(
      @ForAll("awkward") String above,
      @ForAll("awkward") String old,
      @ForAll("awkward") String text,
      @ForAll boolean present,
      @ForAll boolean all) {
    for (Edit edit : replacing(new Replacement(old, text, all))) {
      assertStaysWithinTargets(edit, above + (present ? old : old.replace(" ", "  ")) + text);
    }
  }

  @Property(seed = "3", tries = 3000)
  void noPatchFailsOrTouchesAFileThatItDoesNotName(
      @ForAll("awkward") String file, @ForAll("hunks") String hunks) {
    patching(hunks).forEach(edit -> assertStaysWithinTargets(edit, file));
  }

  @Property(seed = "4", tries = 1000)
  void aLimitedDistanceIsExactUpToItsLimit(
      @ForAll("awkward") String one,
      @ForAll("awkward") String other,
      @ForAll @IntRange(max = 12) int limit)
      throws NoResult {
    int exact = Distance.between(one, other, new Effort());

    assertThat(exact).isEqualTo(Distance.between(other, one, new Effort()));
    assertThat(Math.min(Distance.upTo(limit, one, other, new Effort()), limit + 1))
        .isEqualTo(Math.min(exact, limit + 1));
  }

  @Property(seed = "5")
  void theLinearSearchFindsWhatTheLibraryFinds(
      @ForAll("awkward") String unit,
      @ForAll("awkward") String end,
      @ForAll("awkward") String wantedEnd) {
    String text = unit.repeat(300) + end + unit.repeat(300) + wantedEnd;
    String wanted = unit.repeat(100) + wantedEnd;

    assertThat(Search.indexOf(text, wanted, 0)).isEqualTo(text.indexOf(wanted));
    assertThat(Search.indexOf(text, wanted + end, 0)).isEqualTo(text.indexOf(wanted + end));
  }

  @ParameterizedTest
  @CsvSource({
    "' b|+second', a|b|first|second|",
    "-b|+second, a|second|first|",
    "+early| b|+second, a|early|b|first|second|"
  })
  void codexWritesAdditionsAtOnePlaceInThePatchsOrder(String laterHunk, String written) {
    Edit edit = patching("@@\n+first\n@@\n" + laterHunk.replace('|', '\n')).getFirst();

    for (String end : List.of("\n", "\r\n", "\r")) {
      var result = (Rebuilt.Exact) apply(edit, "a" + end + "b" + end);
      assertThat(result.changes().getFirst().afterOrEmpty().text())
          .isEqualTo(written.replace("|", end));
    }
  }

  @Test
  @Tag("real")
  void aSearchThatWouldTakeLongEndsAsUnknown() {
    var misfit = new Replacement("a\n".repeat(20_000) + "b", "c", false);
    String file = " a\n".repeat(100_000);

    assertThat(
            Stream.concat(
                replacing(misfit).stream(),
                patching("@@\n" + "- a\n".repeat(20_000) + "-b").stream()))
        .allSatisfy(edit -> assertThat(apply(edit, file)).isInstanceOf(Rebuilt.Unknown.class));
  }

  @Test
  void aResultThatWouldBeHugeIsUnknown() {
    List<Edit> canReplaceAll =
        replacing(new Replacement("a", "b".repeat(100_000), true)).subList(0, 3);

    assertThat(canReplaceAll)
        .allSatisfy(
            edit ->
                assertThat(apply(edit, "a".repeat(100_000))).isInstanceOf(Rebuilt.Unknown.class));
  }

  private static void assertStaysWithinTargets(Edit edit, String file) {
    if (apply(edit, file) instanceof Rebuilt.Exact(List<FileChange> changes)) {
      assertThat(changes)
          .extracting(FileChange::path)
          .doesNotHaveDuplicates()
          .isSubsetOf(edit.targets());
    }
  }

  private static List<Edit> replacing(Replacement asked) {
    return List.of(
        ClaudeEdits.replace(FILE, List.of(asked)),
        GeminiEdits.replace(FILE, asked, () -> false),
        OpenCodeEdits.replace(FILE, asked),
        PiEdits.replace(FILE, List.of(asked)),
        CopilotEdits.replace(FILE, asked.oldText(), asked.newText()));
  }

  /** OpenCode's is last, since it alone drops the CR of a line that it changes. */
  private static List<Edit> patching(String hunks) {
    String patch = "*** Begin Patch\n*** Update File: f\n" + hunks + "\n*** End Patch";
    return List.of(
        CodexPatch.parse(patch, DIRECTORY),
        CopilotPatch.parse(patch, DIRECTORY),
        OpenCodePatch.parse(patch, DIRECTORY));
  }

  private static Rebuilt apply(Edit edit, String file) {
    return edit.applyTo(path -> Optional.of(Bytes.of(file)).filter(_ -> path.equals(FILE)));
  }

  @Test
  void anImpossibleNameDoesNotHideAPatchsOtherFiles() {
    String patch = "*** Begin Patch\n*** Add File: f\n+a\n*** Add File: b\0c\n+a\n*** End Patch";

    assertThat(CodexPatch.parse(patch, DIRECTORY).targets()).contains(FILE);
  }
}

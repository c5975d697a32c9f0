package dev.ironlint.edit;

import dev.ironlint.change.Edit;
import dev.ironlint.text.Bytes;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * Copilot CLI's apply_patch. It has Codex's syntax and looser rules of its own, so only a patch
 * that fits letter for letter, in one place, is rebuilt.
 */
public final class CopilotPatch {
  private CopilotPatch() {}

  public static Edit parse(String patch, Path directory) {
    try {
      return new Patch(new CodexParser(patch, directory).sections(), CopilotPatch::apply);
    } catch (NoResult irregular) {
      return Edits.unknown(CodexPatch.namedIn(patch, directory), "the patch is not a regular one");
    }
  }

  /** What does not fit here may fit by Copilot's looser rules, so nothing is rejected. */
  private static void apply(List<Section> sections, PatchedFiles draft, Effort effort)
      throws NoResult {
    for (Section section : sections) {
      try {
        if (!run(section, draft, effort)) {
          throw NoResult.unknown("what the patch makes of " + section.path() + " is not known");
        }
      } catch (NoResult misfit) {
        throw NoResult.unknown(misfit.reason());
      }
    }
  }

  private static boolean run(Section section, PatchedFiles draft, Effort effort) throws NoResult {
    return switch (section) {
      case Section.Add add ->
          draft.current(add.path()).isEmpty()
              && !("\n" + add.content()).endsWith("\n\n")
              && draft.write(add.path(), Utf8.encode(add.content()));
      case Section.Delete delete -> draft.delete(delete);
      case Section.Update update -> {
        Bytes before = draft.original(update.path());
        yield draft.current(update.path()).equals(Optional.of(before))
            && !update.path().equals(update.moveTo())
            && draft.update(update, updated(before.text(), update.hunks(), effort));
      }
    };
  }

  private static Bytes updated(String original, List<Hunk> hunks, Effort effort) throws NoResult {
    String text = Texts.withLf(original);
    List<String> lines = Texts.withoutEmptyLast(Texts.lines(text));
    List<Hunk.Placed> places =
        Hunk.place(hunks, List.of(new LineIndex(lines, line -> line, effort)));
    var loosely = new LineIndex(lines, CopilotNearLines::essence, effort);
    for (Hunk.Placed placed : places) {
      List<String> old = placed.hunk().without('+');
      if (old.isEmpty() || old.size() != placed.covered() || loosely.findAll(old).size() != 1) {
        throw CopilotEdits.inexact();
      }
    }
    List<String> result = Hunk.applied(places, lines);
    if (text.contains("\r") || endsOddly(lines) || endsOddly(result)) {
      throw NoResult.unknown("the file has a lone CR, or ends in an empty line");
    }
    String joined = String.join("\n", result) + (text.endsWith("\n") ? "\n" : "");
    return Utf8.encode(CopilotEdits.withLineEndsOf(original, joined));
  }

  private static boolean endsOddly(List<String> lines) {
    return lines.isEmpty() || lines.getLast().isEmpty();
  }
}

package dev.ironlint.edit;

import dev.ironlint.change.Edit;
import dev.ironlint.text.Bytes;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** OpenCode's apply_patch. It looks like Codex's, but skips what it cannot read. */
public final class OpenCodePatch {
  private OpenCodePatch() {}

  /** Whatever surrounds the first and last line, such as a here-document's tags, is ignored. */
  public static Edit parse(String patch, Path directory) {
    List<String> lines = Texts.lines(patch);
    List<String> trimmed = lines.stream().map(Texts::trim).toList();
    int begin = trimmed.indexOf(CodexParser.BEGIN);
    int end = trimmed.indexOf(CodexParser.END);
    List<Section> sections = new ArrayList<>();
    for (int at = begin + 1; begin >= 0 && at < end; at++) {
      String line = lines.get(at);
      String name = line.startsWith("***") ? nameIn(line) : "";
      if (name.isEmpty()) {
        continue;
      }
      if (line.startsWith(CodexParser.ADD)) {
        sections.add(new Section.Add(AgentPaths.resolve(directory, name), added(body(lines, at))));
      } else if (line.startsWith(CodexParser.DELETE)) {
        sections.add(new Section.Delete(AgentPaths.resolve(directory, name)));
      } else if (line.startsWith(CodexParser.UPDATE)) {
        String moveTo =
            lines.get(at + 1).startsWith(CodexParser.MOVE) ? nameIn(lines.get(++at)) : "";
        sections.add(
            new Section.Update(
                AgentPaths.resolve(directory, name),
                moveTo.isEmpty() ? null : AgentPaths.resolve(directory, moveTo),
                hunks(body(lines, at))));
      }
    }
    return sections.isEmpty()
        ? Edits.rejected(CodexPatch.namedIn(patch, directory), "the patch is malformed")
        : new Patch(sections, OpenCodePatch::apply);
  }

  private static String nameIn(String header) {
    return Texts.trim(header.substring(header.indexOf(':') + 1));
  }

  private static List<String> body(List<String> lines, int header) {
    int end = header + 1;
    while (end < lines.size() && !lines.get(end).startsWith("***")) {
      end++;
    }
    return lines.subList(header + 1, end);
  }

  private static String added(List<String> body) {
    String text =
        body.stream()
            .filter(line -> line.startsWith("+"))
            .map(line -> line.substring(1))
            .collect(Collectors.joining("\n"));
    return text.isEmpty() || text.endsWith("\n") ? text : text + "\n";
  }

  private static List<Hunk> hunks(List<String> body) {
    List<Hunk> hunks = new ArrayList<>();
    for (String line : body) {
      if (line.startsWith("@@")) {
        hunks.add(new Hunk(Texts.trim(line.substring(2)), new ArrayList<>(), false));
      } else if (!hunks.isEmpty() && !line.isEmpty() && " +-".indexOf(line.charAt(0)) >= 0) {
        hunks.getLast().lines().add(line);
      }
    }
    return hunks;
  }

  /** Every section starts from the files as they were, so of two on one file the last wins. */
  private static void apply(List<Section> sections, PatchedFiles draft, Effort effort)
      throws NoResult {
    for (Section section : sections) {
      if (!run(section, draft, effort)) {
        throw NoResult.unknown("the patch would fail midway, at " + section.path());
      }
    }
  }

  private static boolean run(Section section, PatchedFiles draft, Effort effort) throws NoResult {
    return switch (section) {
      case Section.Add add -> draft.write(add.path(), Utf8.encode(add.content()));
      case Section.Update update ->
          draft.update(update, updated(draft.original(update.path()), update.hunks(), effort));
      case Section.Delete delete -> draft.delete(delete);
    };
  }

  /** Matched lines, context included, take the patch's spelling. */
  private static Bytes updated(Bytes before, List<Hunk> hunks, Effort effort) throws NoResult {
    List<String> lines = Texts.withoutEmptyLast(Texts.lines(before.textWithoutBom()));
    List<LineIndex> passes =
        List.of(
            new LineIndex(lines, line -> line, effort),
            new LineIndex(lines, Texts::trimEnd, effort),
            new LineIndex(lines, Texts::trim, effort),
            new LineIndex(lines, line -> Punctuation.plainForOpenCode(Texts.trim(line)), effort));
    List<String> result = Hunk.applied(Hunk.place(hunks, passes), lines);
    if (result.isEmpty() || !result.getLast().isEmpty()) {
      result.add("");
    }
    return OpenCodeEdits.withBomOf(before, String.join("\n", result));
  }
}

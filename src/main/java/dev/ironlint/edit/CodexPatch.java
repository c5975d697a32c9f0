package dev.ironlint.edit;

import dev.ironlint.change.Edit;
import dev.ironlint.change.Rebuilt;
import dev.ironlint.text.Bytes;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A patch in the format of Codex's apply_patch. */
public final class CodexPatch {
  private CodexPatch() {}

  /** A patch that is malformed becomes an edit that is rejected. */
  public static Edit parse(String patch, Path directory) {
    try {
      return new Patch(new CodexParser(patch, directory).sections(), CodexPatch::apply);
    } catch (NoResult malformed) {
      return new Edits.Settled(namedIn(patch, directory), malformed.outcome());
    }
  }

  /** The files that the headers of a patch name, well-formed or not. */
  public static List<Path> namedIn(String patch, Path directory) {
    List<String> markers =
        List.of(CodexParser.ADD, CodexParser.DELETE, CodexParser.UPDATE, CodexParser.MOVE);
    return patch
        .lines()
        .map(String::strip)
        .filter(line -> markers.stream().anyMatch(line::startsWith))
        .map(line -> line.substring(line.indexOf(':') + 1).strip())
        .filter(name -> !name.isEmpty())
        .map(name -> AgentPaths.resolve(directory, name))
        .distinct()
        .toList();
  }

  /** Codex first tries every section on the files as they are, and then runs them in order. */
  private static void apply(List<Section> sections, PatchedFiles draft, Effort effort)
      throws NoResult {
    List<Bytes> tried = new ArrayList<>();
    for (Section section : sections) {
      tried.add(
          section instanceof Section.Add add
              ? Utf8.encode(add.content())
              : result(section, draft.original(section.path()), effort));
    }
    // What was written before a section fails stays.
    try {
      int done = 0;
      while (done < sections.size() && run(sections.get(done), tried.get(done), draft, effort)) {
        done++;
      }
    } catch (NoResult midway) {
      if (midway.outcome() instanceof Rebuilt.Unknown) {
        throw midway;
      }
    }
  }

  private static boolean run(Section section, Bytes tried, PatchedFiles draft, Effort effort)
      throws NoResult {
    return switch (section) {
      case Section.Add add -> draft.write(add.path(), tried);
      case Section.Delete delete -> draft.delete(delete);
      case Section.Update update -> {
        Bytes now = draft.current(update.path()).orElse(null);
        yield now != null
            && draft.update(
                update,
                now.equals(draft.original(update.path())) ? tried : result(update, now, effort));
      }
    };
  }

  private static Bytes result(Section section, Bytes content, Effort effort) throws NoResult {
    String text = content.text();
    if (text.indexOf('\uFFFD') >= 0 && !content.isUtf8()) {
      throw NoResult.rejected(section.path() + " is not UTF-8");
    }
    return section instanceof Section.Update update
        ? Utf8.encode(CodexLines.update(text, update.hunks(), effort))
        : content;
  }
}

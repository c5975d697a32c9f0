package dev.ironlint.edit;

import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Reads the syntax of Codex's patches. */
final class CodexParser {
  static final String BEGIN = "*** Begin Patch";
  static final String END = "*** End Patch";
  static final String ADD = "*** Add File:";
  static final String DELETE = "*** Delete File:";
  static final String UPDATE = "*** Update File:";
  static final String MOVE = "*** Move to:";

  private static final Set<String> WRAPPERS = Set.of("<<EOF", "<<'EOF'", "<<\"EOF\"");

  private final Deque<String> lines = new ArrayDeque<>();
  private final Set<Path> spellings = new HashSet<>();
  private final Path directory;

  CodexParser(String patch, Path directory) {
    this.directory = directory;
    lines.addAll(Texts.lines(Texts.withLf(CodexLines.trim(patch))));
  }

  List<Section> sections() throws NoResult {
    if (lines.size() >= 4
        && WRAPPERS.contains(lines.getFirst())
        && lines.getLast().endsWith("EOF")) {
      lines.removeFirst();
      lines.removeLast();
    }
    if (lines.size() < 3
        || !CodexLines.trim(lines.removeFirst()).equals(BEGIN)
        || !CodexLines.trim(lines.removeLast()).equals(END)) {
      throw malformed("it needs a beginning, at least one file and an end");
    }
    if (CodexLines.trim(lines.getFirst()).startsWith("*** Environment ID:")) {
      lines.removeFirst();
    }
    List<Section> sections = new ArrayList<>();
    while (!lines.isEmpty()) {
      sections.add(section(CodexLines.trim(lines.removeFirst())));
    }
    return sections;
  }

  private Section section(String header) throws NoResult {
    if (header.startsWith(ADD + " ")) {
      StringBuilder content = new StringBuilder();
      while (!lines.isEmpty() && lines.getFirst().startsWith("+")) {
        content.append(lines.removeFirst().substring(1)).append('\n');
      }
      return new Section.Add(subject(header, ADD), content.toString());
    }
    if (header.startsWith(DELETE + " ")) {
      return new Section.Delete(subject(header, DELETE));
    }
    if (!header.startsWith(UPDATE + " ")) {
      throw malformed("a line belongs to no file");
    }
    Path moveTo = null;
    if (next().startsWith(MOVE + " ")) {
      moveTo = AgentPaths.resolve(directory, next().substring(MOVE.length() + 1));
      lines.removeFirst();
    }
    List<Hunk> hunks = new ArrayList<>();
    do {
      hunks.add(hunk());
    } while (opensHunk());
    return new Section.Update(subject(header, UPDATE), moveTo, hunks);
  }

  private Hunk hunk() throws NoResult {
    String anchor = "";
    if (opensHunk()) {
      anchor = next().substring(Math.min(3, next().length()));
      lines.removeFirst();
    }
    List<String> body = new ArrayList<>();
    while (!lines.isEmpty()
        && (lines.getFirst().isEmpty() || " +-".indexOf(lines.getFirst().charAt(0)) >= 0)) {
      String line = lines.removeFirst();
      body.add(line.isEmpty() ? " " : line);
    }
    if (body.isEmpty()) {
      throw malformed("a hunk is empty");
    }
    boolean atEnd = next().equals("*** End of File");
    if (atEnd) {
      do {
        lines.removeFirst();
      } while (!lines.isEmpty() && next().isEmpty());
    }
    return new Hunk(anchor, body, atEnd);
  }

  private boolean opensHunk() {
    return next().equals("@@") || next().startsWith("@@ ");
  }

  private String next() {
    return lines.isEmpty() ? "" : CodexLines.trimEnd(lines.getFirst());
  }

  /** Codex compares spellings, so a file and a symlink to it count as two. */
  private Path subject(String header, String marker) throws NoResult {
    String name = header.substring(marker.length() + 1);
    if (!spellings.add(directory.resolve(AgentPaths.withoutNul(name)).normalize())) {
      throw malformed("it names " + name + " twice");
    }
    return AgentPaths.resolve(directory, name);
  }

  private static NoResult malformed(String why) {
    return NoResult.rejected("the patch is malformed: " + why);
  }
}

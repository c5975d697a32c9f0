package dev.ironlint.shell;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The text that a command has put in files, in case it goes on to run one. */
final class WrittenScripts {
  private final Map<Path, List<Content>> written = new HashMap<>();

  void put(Path file, Content content, boolean append) {
    List<Content> contents = written.computeIfAbsent(file.normalize(), _ -> new ArrayList<>());
    if (!append) {
      contents.clear();
    }
    contents.add(content);
  }

  /** Given once, since a script may run itself. It ends in a hole: the file may hold more. */
  String take(Path file) {
    List<Content> contents = written.isEmpty() ? null : written.remove(file.normalize());
    return contents == null
        ? Argument.HOLE
        : Content.joined(contents).text() + "\n" + Argument.HOLE;
  }

  /** The text of a shell's input, which may be that of a file. */
  String take(Content input) {
    return input.pieces().size() == 1
            && input.pieces().getFirst() instanceof Content.FromFile(Path file)
        ? take(file)
        : input.text();
  }
}

package dev.ironlint.shell;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The text that a command has put in files, in case it goes on to run one. */
final class WrittenScripts {
  private final Map<Path, List<StreamContent>> written = new HashMap<>();

  void put(Path file, StreamContent content, boolean append) {
    List<StreamContent> contents =
        written.computeIfAbsent(file.normalize(), _ -> new ArrayList<>());
    if (!append) {
      contents.clear();
    }
    contents.add(content);
  }

  /** Given once, since a script may run itself. It ends in a hole: the file may hold more. */
  String take(Path file) {
    List<StreamContent> contents = written.isEmpty() ? null : written.remove(file.normalize());
    return contents == null
        ? Argument.HOLE
        : StreamContent.joined(contents).text() + "\n" + Argument.HOLE;
  }

  /** The text of a shell's input, which may be that of a file. */
  String take(StreamContent input) {
    return input.pieces().size() == 1
            && input.pieces().getFirst() instanceof StreamContent.FromFile(Path file)
        ? take(file)
        : input.text();
  }
}

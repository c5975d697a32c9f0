package dev.ironlint.edit;

import dev.ironlint.change.Edit;
import dev.ironlint.change.FileView;
import dev.ironlint.change.Rebuilt;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** An edit of several files, with the rules by which one agent applies it. */
record Patch(List<Section> sections, Rules rules) implements Edit {
  @FunctionalInterface
  interface Rules {
    void apply(List<Section> sections, PatchedFiles draft, Effort effort) throws NoResult;
  }

  @Override
  public List<Path> targets() {
    Set<Path> targets = new LinkedHashSet<>();
    for (Section section : sections) {
      targets.add(section.path());
      if (section instanceof Section.Update update && update.moveTo() != null) {
        targets.add(update.moveTo());
      }
    }
    return List.copyOf(targets);
  }

  @Override
  public Rebuilt applyTo(FileView files) {
    PatchedFiles draft = new PatchedFiles(files);
    try {
      rules.apply(sections, draft, new Effort());
      return draft.result();
    } catch (NoResult none) {
      return none.outcome();
    }
  }
}

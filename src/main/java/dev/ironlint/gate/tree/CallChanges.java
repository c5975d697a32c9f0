package dev.ironlint.gate.tree;

import dev.ironlint.change.FileChange;
import dev.ironlint.gate.message.Notice;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What the agent's calls changed, gathered from one comparison or several. */
public final class CallChanges {
  /** By file, from just before the agent's own change to the disk. */
  public final Map<Path, FileChange> landed = new LinkedHashMap<>();

  /** What the calls wrote into commits and stashes, and is not on disk. */
  public final List<FileChange> offDisk = new ArrayList<>();

  /** The files that the calls committed or stashed. */
  public final Set<Path> stored = new LinkedHashSet<>();

  public final List<Notice> notices = new ArrayList<>();
}

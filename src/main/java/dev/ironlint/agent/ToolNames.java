package dev.ironlint.agent;

import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * An agent's tools, by what the hook has to know of them.
 *
 * @param edits the edit tools that every registration must cover
 * @param rareEdits other edit tools, and other names by which a matcher selects one
 * @param unwatched tools for which the hook is not even started
 * @param harmless tools that change no file, should the hook get them
 */
public record ToolNames(
    List<String> edits, List<String> rareEdits, List<String> unwatched, Set<String> harmless) {

  /** Takes each list as names with white space between. The unwatched tools are harmless too. */
  static ToolNames of(String edits, String rareEdits, String unwatched, String harmless) {
    return new ToolNames(
        split(edits),
        split(rareEdits),
        split(unwatched),
        Set.copyOf(split(unwatched + " " + harmless)));
  }

  public List<String> allEdits() {
    return Stream.concat(edits.stream(), rareEdits.stream()).toList();
  }

  private static List<String> split(String names) {
    return names.isEmpty() ? List.of() : List.of(names.strip().replace('\n', ' ').split(" "));
  }
}

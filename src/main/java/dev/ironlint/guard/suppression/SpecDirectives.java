package dev.ironlint.guard.suppression;

import dev.ironlint.glob.Glob;
import dev.ironlint.linter.spec.LinterSpec;
import dev.ironlint.linter.spec.Specs;
import dev.ironlint.linter.spec.SuppressionSyntax;
import dev.ironlint.text.Bytes;
import dev.ironlint.text.Words;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The directives that the tools' specs describe. A spec is parsed only if a file has its marker.
 */
final class SpecDirectives {
  private record Tool(List<Glob> files, List<Directive> directives) {}

  private static final Map<String, List<String>> MARKERS =
      new TreeMap<>(Specs.suppressionMarkers());
  private static final Words ANY_MARKER =
      new Words(MARKERS.values().stream().flatMap(List::stream).toList(), false);
  private static final Map<String, Tool> READ = new ConcurrentHashMap<>();

  private SpecDirectives() {}

  static boolean mayBeIn(Bytes content) {
    return ANY_MARKER.occurIn(content);
  }

  static List<Directive> of(Path file, Bytes content) {
    if (!mayBeIn(content)) {
      return List.of();
    }
    String text = content.latin1();
    String name = String.valueOf(file.getFileName());
    return MARKERS.entrySet().stream()
        .filter(tool -> tool.getValue().stream().anyMatch(text::contains))
        .map(tool -> READ.computeIfAbsent(tool.getKey(), SpecDirectives::read))
        .filter(tool -> tool.files().stream().anyMatch(glob -> glob.matches(name)))
        .flatMap(tool -> tool.directives().stream())
        .toList();
  }

  private static Tool read(String name) {
    LinterSpec spec = Specs.named(name);
    SuppressionSyntax syntax = spec.suppressions().orElseThrow();
    SuppressedTool tool = SuppressedTool.of(syntax, spec.kind() == LinterSpec.Kind.FORMATTER);
    return new Tool(
        spec.defaults().files().stream().map(Glob::compile).toList(),
        syntax.spellings().stream()
            .map(
                each ->
                    new Directive(
                        tool,
                        Directive.Effect.valueOf(each.reach().name()),
                        each.pattern(),
                        RuleList.NAMES))
            .toList());
  }
}

package dev.ironlint.linter;

import dev.ironlint.linter.spec.Specs;
import dev.ironlint.policy.ToolDefaults;
import java.util.AbstractMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What `uses` gives a check by default. Only the specs that a policy names are parsed. */
final class Presets extends AbstractMap<String, ToolDefaults> {
  @Override
  public Set<String> keySet() {
    return new LinkedHashSet<>(Specs.names());
  }

  @Override
  public @Nullable ToolDefaults get(@Nullable Object name) {
    return name instanceof String tool && Specs.names().contains(tool)
        ? Specs.named(tool).defaults()
        : null;
  }

  @Override
  public Set<Map.Entry<String, ToolDefaults>> entrySet() {
    return Specs.all().stream()
        .map(spec -> Map.entry(spec.name(), spec.defaults()))
        .collect(Collectors.toSet());
  }
}

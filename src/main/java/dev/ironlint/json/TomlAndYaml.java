package dev.ironlint.json;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.snakeyaml.engine.v2.api.Load;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.tomlj.Toml;
import org.tomlj.TomlArray;
import org.tomlj.TomlParseResult;
import org.tomlj.TomlTable;

/** Reads other programs' settings as {@link Json}. */
public final class TomlAndYaml {
  private static final int MAX_VALUES = 200_000;

  private int values;

  private TomlAndYaml() {}

  public static Json toml(String text) throws JsonSyntaxException {
    try {
      TomlParseResult table = Toml.parse(text);
      if (table.hasErrors()) {
        var error = table.errors().getFirst();
        throw new JsonSyntaxException(
            error.position().line(), error.position().column(), String.valueOf(error.getMessage()));
      }
      return new TomlAndYaml().tree(table, 0);
    } catch (StackOverflowError e) {
      throw new JsonSyntaxException("it is nested too deep");
    }
  }

  public static Json yaml(String text) throws JsonSyntaxException {
    try {
      return new TomlAndYaml()
          .tree(new Load(LoadSettings.builder().build()).loadFromString(text), 0);
    } catch (YamlEngineException e) {
      throw new JsonSyntaxException(String.valueOf(e.getMessage()).strip().replaceAll("\\s+", " "));
    } catch (StackOverflowError e) {
      throw new JsonSyntaxException("it is nested too deep");
    }
  }

  /** Counts as it goes, since YAML's aliases can make a small text a vast or endless tree. */
  private Json tree(@Nullable Object value, int depth) throws JsonSyntaxException {
    if (++values > MAX_VALUES || depth > JsonReader.MAX_NESTING) {
      throw new JsonSyntaxException("it is too large or nested too deep");
    }
    if (value instanceof TomlTable table) {
      return object(table.entrySet(), depth);
    }
    if (value instanceof Map<?, ?> map) {
      return object(map.entrySet(), depth);
    }
    if ((value instanceof TomlArray array ? array.toList() : value)
        instanceof Collection<?> collection) {
      List<Json> items = new ArrayList<>();
      for (Object item : collection) {
        items.add(tree(item, depth + 1));
      }
      return new Json.Arr(items);
    }
    return Json.of(value);
  }

  private Json object(Set<? extends Map.Entry<?, ?>> entries, int depth)
      throws JsonSyntaxException {
    Map<String, Json> members = new LinkedHashMap<>();
    for (Map.Entry<?, ?> member : entries) {
      members.put(
          member.getKey() instanceof String name ? name : "", tree(member.getValue(), depth + 1));
    }
    return new Json.Obj(members);
  }
}

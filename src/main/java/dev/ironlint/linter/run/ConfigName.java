package dev.ironlint.linter.run;

import dev.ironlint.os.Disk;
import dev.ironlint.text.Bytes;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The name of a config file.
 *
 * @param section for a file that several tools share: what shows that this one has a part in it
 */
public record ConfigName(String name, @Nullable Pattern section) {
  /** Files of the linter's own, from names separated by spaces, and then shared ones. */
  public static List<ConfigName> of(String names, ConfigName... shared) {
    List<ConfigName> all = new ArrayList<>();
    for (String name : names.split(" ", -1)) {
      all.add(new ConfigName(name, null));
    }
    all.addAll(List.of(shared));
    return List.copyOf(all);
  }

  public static ConfigName shared(String name, String section) {
    return new ConfigName(name, Pattern.compile(section, Pattern.MULTILINE));
  }

  public static ConfigName pyproject(String table) {
    return shared("pyproject.toml", "^[ \\t]*\\[*[ \\t]*(?:tool\\.)" + table + "[ \\t]*[.\\]=]");
  }

  /** The first of the names that a directory holds. */
  public static Optional<Path> in(Path directory, List<ConfigName> names) {
    for (ConfigName name : names) {
      if (name.isIn(directory)) {
        return Optional.of(directory.resolve(name.name()));
      }
    }
    return Optional.empty();
  }

  public boolean isIn(Path directory) {
    Path file = directory.resolve(name);
    return file.toFile().isFile()
        && (section == null
            || section.matcher(Disk.read(file).orElse(Bytes.EMPTY).textWithoutBom()).find());
  }
}

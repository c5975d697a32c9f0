package dev.ironlint.guard.config.source;

import dev.ironlint.change.FileView;
import dev.ironlint.json.Json;
import dev.ironlint.os.RealPaths;
import dev.ironlint.text.Bytes;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** The project on one side of a change, as readers see it. It notes which files they ask for. */
public final class ConfigFiles {
  private static final int MAX_BYTES = 8 << 20;
  private static final int MAX_DEPTH = 32;
  private static final int MAX_LOADS = 1000;
  private static final int MAX_VERSIONS = 50;

  private final Path root;
  private final FileView view;
  private final FileView newest;
  private final Set<String> changed;
  private final Function<String, Stream<Bytes>> history;
  private final Map<String, Optional<Bytes>> contents = new HashMap<>();
  private final Map<String, String> realNames = new HashMap<>();
  private final Map<Bytes, Json> tables = new HashMap<>();
  private final Deque<String> loading = new ArrayDeque<>();
  private Set<String> asked = new HashSet<>();
  private int loads;

  /**
   * @param newest the project after the change, for facts that both sides must agree on
   * @param history what may stand in for a broken file, newest first
   */
  public ConfigFiles(
      Path root,
      FileView view,
      FileView newest,
      Set<String> changed,
      Function<String, Stream<Bytes>> history) {
    this.root = root;
    this.view = view;
    this.newest = newest;
    this.changed = changed;
    this.history = history;
  }

  /** Starts on a new config: the set fills with the files that it is made of, or could be. */
  public Set<String> track() {
    asked = new HashSet<>();
    loads = 0;
    return asked;
  }

  public Optional<Bytes> read(String name) {
    Optional<Bytes> content = contents.computeIfAbsent(name, _ -> locate(name).flatMap(view::read));
    asked.add(name);
    if (content.isPresent()) {
      asked.add(real(name));
    }
    return content;
  }

  public boolean has(String name) {
    return read(name).isPresent();
  }

  /** Whether the file is missing on both sides, as one may be that a build generates. */
  public boolean neverHas(String name) {
    return !has(name) && !changed.contains(name);
  }

  /** A file as it is after the change, whichever side this is. */
  public Optional<Bytes> readNewest(String name) {
    return locate(name).flatMap(newest::read);
  }

  /** The name of a file once symlinks are followed, such as those to a workspace's packages. */
  public String real(String name) {
    return realNames.computeIfAbsent(
        name,
        _ -> locate(name).map(path -> RealPaths.relative(root, RealPaths.of(path))).orElse(name));
  }

  /** The first of the names that exists in a directory or, failing that, above it. */
  public Optional<String> nearest(String directory, String... names) {
    return ProjectPaths.upFrom(directory).stream()
        .flatMap(above -> Arrays.stream(names).map(name -> ProjectPaths.join(above, name)))
        .filter(this::has)
        .findFirst();
  }

  /** Parsing TOML is slow, and a workspace's manifest is needed by each of its members. */
  public Json toml(Bytes content) {
    return tables.computeIfAbsent(content, Formats::toml);
  }

  /**
   * Reads a file that must exist. If it is broken, its last version that is not stands in.
   *
   * @throws BrokenConfig naming the file at fault, which may be one that this file refers to
   */
  public <T> T load(String name, Function<Bytes, T> reader) {
    if (loading.contains(name)) {
      throw new BrokenConfig("it leads back to " + name + ", in a circle");
    }
    if (loading.size() >= MAX_DEPTH || ++loads > MAX_LOADS) {
      throw new BrokenConfig(
          "it inherits more than "
              + MAX_DEPTH
              + " levels deep or from over "
              + MAX_LOADS
              + " files");
    }
    loading.push(name);
    try {
      return version(name, read(name), reader);
    } catch (BrokenConfig broken) {
      return lastGoodVersion(name, reader, broken);
    } finally {
      loading.pop();
    }
  }

  private <T> T lastGoodVersion(String name, Function<Bytes, T> reader, BrokenConfig broken) {
    if ((broken.file().equals(name) || neverHas(broken.file())) && loads <= MAX_LOADS) {
      try (Stream<Bytes> versions = history.apply(name)) {
        for (Iterator<Bytes> older = versions.limit(MAX_VERSIONS).iterator(); older.hasNext(); ) {
          try {
            return version(name, Optional.of(older.next()), reader);
          } catch (BrokenConfig alsoBroken) {
            // An older one may do.
          }
        }
      }
    }
    throw broken;
  }

  private static <T> T version(String name, Optional<Bytes> content, Function<Bytes, T> reader) {
    Bytes bytes = content.orElseThrow(() -> new BrokenConfig(name, "it does not exist"));
    if (bytes.size() > MAX_BYTES) {
      throw new BrokenConfig(name, "it is over the limit of 8 MiB");
    }
    try {
      return reader.apply(bytes);
    } catch (BrokenConfig broken) {
      throw broken.file().isEmpty() ? new BrokenConfig(name, broken.reason()) : broken;
    }
  }

  private Optional<Path> locate(String name) {
    try {
      return Optional.of(root.resolve(name).normalize());
    } catch (InvalidPathException impossibleName) {
      return Optional.empty();
    }
  }
}

package dev.ironlint.gate.state;

import dev.ironlint.os.Disk;
import dev.ironlint.os.RealPaths;
import dev.ironlint.text.Bytes;
import dev.ironlint.text.Once;
import dev.ironlint.text.Problem;
import java.io.BufferedReader;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/**
 * Many named contents in one file that never changes: a version, a table of names and sizes, and
 * then the contents, which are read only when one is asked for.
 */
final class Bundle {
  private static final int VERSION = 1;

  /** The size that marks a name as removed. */
  private static final int REMOVED = -1;

  /** One name's place in a bundle. */
  record Slot(Bundle bundle, int offset, int size) {
    Bytes content() {
      return Bytes.wrap(Arrays.copyOfRange(bundle.whole.get().array(), offset, offset + size));
    }
  }

  final Path file;
  private final Supplier<Bytes> whole;

  private Bundle(Path file) {
    this.file = file;
    whole = Once.of(() -> Disk.read(file).orElseThrow(() -> Records.corrupt(file)));
  }

  /** An empty content removes its name from the earlier bundles. */
  static void write(Path file, Map<String, Optional<Bytes>> contents) {
    String table =
        contents.entrySet().stream()
            .map(each -> each.getKey() + " " + each.getValue().map(Bytes::size).orElse(REMOVED))
            .collect(Collectors.joining(" "));
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    out.writeBytes(Bytes.of(VERSION + " " + table + "\n").array());
    contents.values().forEach(each -> each.ifPresent(content -> out.writeBytes(content.array())));
    Disk.privateDirectory(RealPaths.parent(file));
    Disk.replace(file, Bytes.wrap(out.toByteArray()));
  }

  /** The slot of each of its names; empty for one that it removes. */
  static Map<String, Optional<Slot>> table(Path file) {
    try (BufferedReader in = Files.newBufferedReader(file, StandardCharsets.ISO_8859_1)) {
      String table = Objects.requireNonNullElse(in.readLine(), "");
      String[] fields = table.split(" ", -1);
      Bundle bundle = new Bundle(file);
      Map<String, Optional<Slot>> slots = HashMap.newHashMap(fields.length / 2);
      int offset = table.length() + 1;
      for (int i = 2; i < fields.length; i += 2) {
        int size = Integer.parseInt(fields[i]);
        slots.put(
            fields[i - 1],
            size < 0 ? Optional.empty() : Optional.of(new Slot(bundle, offset, size)));
        offset += Math.max(0, size);
      }
      if (Integer.parseInt(fields[0]) != VERSION || offset != Files.size(file)) {
        throw Records.corrupt(file);
      }
      return slots;
    } catch (NumberFormatException e) {
      throw Records.corrupt(file);
    } catch (IOException e) {
      throw Problem.cannot("read", file, e);
    }
  }
}

package dev.ironlint.git;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ironlint.text.Bytes;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Reads stored file contents, many with one git process. */
public final class Blobs {
  private static final List<String> CONTENTS = List.of("cat-file", "--batch", "--buffer");

  private Blobs() {}

  /** The content for each name that is a blob's: an id, or `revision:path`. */
  public static Map<String, Bytes> read(Git git, Collection<String> names) {
    List<String> asked = askable(names);
    return asked.isEmpty() ? Map.of() : split(asked, git.output(lines(asked), CONTENTS).array());
  }

  /** As {@link #read}, but empty if the contents together are over the limit. */
  public static Optional<Map<String, Bytes>> readUpTo(
      int maxBytes, Git git, Collection<String> names) {
    List<String> asked = askable(names);
    return asked.isEmpty()
        ? Optional.of(Map.of())
        : git.outputUpTo(maxBytes, lines(asked), CONTENTS)
            .map(output -> split(asked, output.array()));
  }

  /** The size for each name that git knows. */
  public static Map<String, Long> sizes(Git git, Collection<String> names) {
    List<String> asked = askable(names);
    List<String> query = List.of("cat-file", "--batch-check=%(objectsize)", "--buffer");
    String[] answers = git.output(lines(asked), query).text().split("\n", -1);
    Map<String, Long> sizes = new HashMap<>();
    for (int i = 0; i < asked.size(); i++) {
      if (!answers[i].contains(" ")) {
        sizes.put(asked.get(i), Long.parseLong(answers[i]));
      }
    }
    return sizes;
  }

  private static List<String> askable(Collection<String> names) {
    return names.stream()
        .filter(name -> !name.isEmpty() && !name.contains("\n"))
        .distinct()
        .toList();
  }

  private static Bytes lines(List<String> names) {
    return Bytes.of(String.join("\n", names) + "\n");
  }

  private static Map<String, Bytes> split(List<String> asked, byte[] output) {
    Map<String, Bytes> contents = new HashMap<>();
    int at = 0;
    for (String name : asked) {
      int headerStart = at;
      while (output[at] != '\n') {
        at++;
      }
      String[] header = new String(output, headerStart, at++ - headerStart, UTF_8).split(" ");
      if (header.length == 3 && Character.isDigit(header[2].charAt(0))) {
        int size = Integer.parseInt(header[2]);
        if (header[1].equals("blob")) {
          contents.put(name, Bytes.wrap(Arrays.copyOfRange(output, at, at + size)));
        }
        at += size + 1;
      }
    }
    return contents;
  }

  /** Whether content is the very blob with this id, which spares asking git for it. */
  public static boolean isBlob(String id, Bytes content) {
    try {
      MessageDigest digest = MessageDigest.getInstance(id.length() == 40 ? "SHA-1" : "SHA-256");
      digest.update(("blob " + content.size() + "\0").getBytes(UTF_8));
      return HexFormat.of().formatHex(digest.digest(content.array())).equals(id);
    } catch (NoSuchAlgorithmException e) {
      throw new AssertionError("every Java runtime has both", e);
    }
  }

  /** The id if the mode is a regular file's, and "" for a symlink, a submodule or nothing. */
  static String ofRegularFile(String mode, String id) {
    return mode.startsWith("100") ? id : "";
  }
}

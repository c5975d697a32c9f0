package dev.ironlint.git;

import dev.ironlint.text.Bytes;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Git may keep a file with LF and check it out with CRLF. */
public final class LineEnds {
  private LineEnds() {}

  /** The names of the files, among these, whose CRLF git would store as LF. */
  public static Set<String> convertedAmong(Map<String, Bytes> contents, Git git) {
    Set<String> withCrlf = new HashSet<>();
    contents.forEach(
        (name, content) -> {
          if (startsWithCrlfLine(content) && !name.contains("\n") && !name.startsWith("\"")) {
            withCrlf.add(name);
          }
        });
    if (withCrlf.isEmpty()) {
      return withCrlf;
    }
    List<String> names = List.copyOf(withCrlf);
    Bytes asked = Bytes.of(String.join("\n", names) + "\n");
    List<String> ids =
        git.attempt(asked, List.of("hash-object", "--stdin-paths"))
            .stdout()
            .text()
            .lines()
            .toList();
    return IntStream.range(0, ids.size())
        .filter(i -> !Blobs.isBlob(ids.get(i), Objects.requireNonNull(contents.get(names.get(i)))))
        .mapToObj(names::get)
        .collect(Collectors.toSet());
  }

  public static Bytes toCrlf(Bytes content) {
    return Bytes.ofLatin1(content.latin1().replace("\r\n", "\n").replace("\n", "\r\n"));
  }

  private static boolean startsWithCrlfLine(Bytes content) {
    byte[] bytes = content.array();
    for (int i = 0; i < bytes.length; i++) {
      if (bytes[i] == '\n') {
        return i > 0 && bytes[i - 1] == '\r';
      }
    }
    return false;
  }
}

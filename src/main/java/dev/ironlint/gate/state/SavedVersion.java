package dev.ironlint.gate.state;

import dev.ironlint.json.Json;
import dev.ironlint.text.Bytes;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * One version of a file, as a session's records name it.
 *
 * @param marks null if the content itself is in the {@link ContentStore}. Otherwise only these
 *     hashes are kept: see {@link SavedVersions}.
 */
public record SavedVersion(String fingerprint, @Nullable Map<String, Integer> marks) {
  public static final SavedVersion ABSENT = new SavedVersion(Fingerprint.of(null), null);

  public boolean exists() {
    return !fingerprint.equals(ABSENT.fingerprint);
  }

  public boolean is(@Nullable Bytes content) {
    return fingerprint.equals(Fingerprint.of(content));
  }

  /** What restoring it holds in memory. */
  public long size() {
    return marks == null ? Fingerprint.sizeOf(fingerprint) : 0;
  }

  public Json toJson() {
    return marks == null ? Json.of(fingerprint) : Json.object("is", fingerprint, "marks", marks);
  }

  public static SavedVersion fromJson(Json json) {
    if (!json.has("marks")) {
      return new SavedVersion(json.text().orElse(ABSENT.fingerprint), null);
    }
    Map<String, Integer> marks = new TreeMap<>();
    json.get("marks").members().forEach((mark, count) -> marks.put(mark, (int) count.whole(0)));
    return new SavedVersion(json.string("is"), marks);
  }
}

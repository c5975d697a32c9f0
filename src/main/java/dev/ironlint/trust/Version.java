package dev.ironlint.trust;

import dev.ironlint.json.Json;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * One approved state of a policy.
 *
 * @param approvedAt in seconds since 1970
 * @param hashes the SHA-256 of each covered file, by shared name
 * @param texts their content, kept to show what changes; only the newest versions have it
 */
record Version(
    long approvedAt,
    Checkout checkout,
    SortedMap<String, String> hashes,
    Map<String, String> texts) {
  static Version from(Json json) {
    return new Version(
        json.get("approved_at").whole(0),
        Checkout.from(json.get("checkout")),
        strings(json.get("sha256")),
        strings(json.get("text")));
  }

  Json toJson() {
    return Json.object(
        "approved_at", approvedAt, "checkout", checkout.toJson(), "sha256", hashes, "text", texts);
  }

  Version withoutTexts() {
    return new Version(approvedAt, checkout, hashes, Map.of());
  }

  /** The names of the files that are changed, added or removed in another state. */
  List<String> differingFrom(Map<String, String> other) {
    SortedSet<String> names = new TreeSet<>(hashes.keySet());
    names.addAll(other.keySet());
    return names.stream()
        .filter(name -> !Objects.equals(hashes.get(name), other.get(name)))
        .toList();
  }

  private static SortedMap<String, String> strings(Json object) {
    SortedMap<String, String> strings = new TreeMap<>();
    for (String name : object.members().keySet()) {
      strings.put(name, object.string(name));
    }
    return strings;
  }
}

package dev.ironlint.trust;

import dev.ironlint.json.Json;
import dev.ironlint.policy.Meaning;
import dev.ironlint.text.Bytes;
import dev.ironlint.text.Problem;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One approved state of a policy.
 *
 * @param approvedAt in seconds since 1970
 * @param followed whether a followed ref vouched for it, and no person
 * @param hashes the SHA-256 of each covered file, by shared name
 * @param meanings the {@link Meaning} of each policy file; an approval by 1.1.0 has none
 * @param texts their content, kept to show what changes; only the newest versions have it
 */
record Version(
    long approvedAt,
    boolean followed,
    Checkout checkout,
    SortedMap<String, String> hashes,
    Map<String, String> meanings,
    Map<String, String> texts) {
  static Version from(Json json) {
    return new Version(
        json.get("approved_at").whole(0),
        json.get("followed").isTrue(),
        Checkout.from(json.get("checkout")),
        strings(json.get("sha256")),
        strings(json.get("meaning")),
        strings(json.get("text")));
  }

  Json toJson() {
    return Json.object(
        "approved_at",
        approvedAt,
        "followed",
        followed,
        "checkout",
        checkout.toJson(),
        "sha256",
        hashes,
        "meaning",
        meanings,
        "text",
        texts);
  }

  Version withoutTexts() {
    return new Version(approvedAt, followed, checkout, hashes, meanings, Map.of());
  }

  Version asFollowed() {
    return new Version(approvedAt, true, checkout, hashes, meanings, texts);
  }

  /** As {@link #differingFrom(Map)}, less the policy files that still mean the same. */
  List<String> differingFrom(Map<String, String> other, Supplier<Map<String, String>> itsMeanings) {
    return differingFrom(other).stream()
        .filter(name -> !means(name, itsMeanings.get().get(name)))
        .toList();
  }

  private boolean means(String name, @Nullable String meaning) {
    String text = texts.get(name);
    if (meaning == null || meanings.containsKey(name) || text == null) {
      return meaning != null && meaning.equals(meanings.get(name));
    }
    try {
      return meaning.equals(Meaning.of(Path.of(name), Bytes.of(text)));
    } catch (Problem wasAScript) {
      return false;
    }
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

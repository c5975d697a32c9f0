package dev.ironlint.syntax;

import java.util.HashMap;
import java.util.Map;

/**
 * A node that a query matched, by its offsets in bytes.
 *
 * @param role the name of the capture on the pattern's root
 * @param parts the captures inside it, which a query writes as `@_name`, by the bare name
 */
public record Capture(String role, int start, int end, Map<String, Capture> parts) {
  Capture shifted(int bytes) {
    Map<String, Capture> moved = parts.isEmpty() ? parts : new HashMap<>();
    parts.forEach((name, part) -> moved.put(name, part.shifted(bytes)));
    return new Capture(role, start + bytes, end + bytes, moved);
  }
}

package dev.ironlint.guard.config.python;

import dev.ironlint.guard.config.source.BrokenConfig;
import dev.ironlint.guard.config.source.Formats;
import dev.ironlint.json.Json;
import dev.ironlint.text.Bytes;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads an INI file as Python's configparser does: sections of keys, each holding a string. */
public final class IniFile {
  private static final Pattern ENTRY = Pattern.compile("([^=:]+)[=:](.*)");

  private IniFile() {}

  public static Json parse(Bytes content) {
    Map<String, Map<String, String>> sections = new LinkedHashMap<>();
    Map<String, String> section = null;
    String key = null;
    int keyIndent = 0;
    int number = 0;
    for (String line : Formats.withPlainSpaces(content).lines().toList()) {
      number++;
      String text = line.strip();
      int indent = line.length() - line.stripLeading().length();
      Matcher entry = ENTRY.matcher(text);
      if (text.isEmpty() || text.startsWith("#") || text.startsWith(";")) {
        continue;
      }
      if (section != null && key != null && indent > keyIndent) {
        section.merge(key, text, (earlier, more) -> earlier + "\n" + more);
      } else if (text.startsWith("[") && text.contains("]")) {
        section = new LinkedHashMap<>();
        key = null;
        if (sections.put(text.substring(1, text.lastIndexOf(']')), section) != null) {
          throw new BrokenConfig("line " + number + ": the section " + text + " is there twice");
        }
      } else if (section != null && entry.matches()) {
        key = entry.group(1).strip().toLowerCase(Locale.ROOT);
        keyIndent = indent;
        if (section.put(key, entry.group(2).strip()) != null) {
          throw new BrokenConfig("line " + number + ": " + key + " is set twice");
        }
      } else {
        throw new BrokenConfig("line " + number + ": expected a [section] or key = value in one");
      }
    }
    Map<String, String> defaults = sections.getOrDefault("DEFAULT", Map.of());
    sections.values().forEach(one -> defaults.forEach(one::putIfAbsent));
    return Json.of(sections);
  }
}

package dev.ironlint.guard.self.switches;

import dev.ironlint.json.Json;
import dev.ironlint.json.JsonReader;
import dev.ironlint.json.JsonSyntaxException;
import dev.ironlint.shell.Wildcards;
import dev.ironlint.text.Bytes;
import java.util.List;
import java.util.regex.Pattern;

/** What the agents' JSON settings say about IronLint's hooks. */
final class AgentSettings {
  /** Variables that decide which program a hook starts, what it trusts, or whether it starts. */
  private static final Pattern HOOK_VARIABLES =
      Pattern.compile(
          "(?i)PATH|HOME|BASH_ENV|XDG_.*|IRONLINT_.*|COPILOT_CLI|CLAUDE_CODE_(SIMPLE|SAFE_MODE|SHELL_PREFIX)");

  private AgentSettings() {}

  static void read(ProtectedFile kind, Bytes content, Registration registration)
      throws JsonSyntaxException {
    Json settings = JsonReader.parseWithComments(content);
    HookEntries.read(kind, settings.get("hooks"), registration);
    switch (kind) {
      case CLAUDE_SETTINGS -> {
        commonSwitches(settings, registration);
        environment(settings.get("env"), registration);
        requireStrictJson(content, registration);
      }
      case CODEX_HOOKS -> codexHooks(settings, content, registration);
      case GEMINI_SETTINGS -> gemini(settings, registration);
      case COPILOT_SETTINGS, COPILOT_HOOKS -> copilot(kind, settings, registration);
      case PI_SETTINGS -> pi(settings, registration);
      case PLUGIN_LIST ->
          plugins(settings.has("plugins") ? settings.get("plugins") : settings, registration);
      case TRUSTED_FOLDERS -> trustedFolders(settings, registration);
      default -> throw new IllegalArgumentException(kind + " is no JSON file of an agent");
    }
  }

  private static void commonSwitches(Json settings, Registration registration) {
    for (String name : List.of("disableAllHooks", "allowManagedHooksOnly")) {
      if (settings.has(name) && !Documents.isFalse(settings.get(name))) {
        registration.off(name + " is set");
      }
    }
    settings
        .get("enabledPlugins")
        .members()
        .forEach((plugin, enabled) -> plugin(plugin, enabled, registration));
    plugins(settings.get("extraKnownMarketplaces"), registration);
  }

  static void plugin(String name, Json enabled, Registration registration) {
    if (!name.startsWith("ironlint")) {
      return;
    }
    if (Documents.isFalse(enabled)) {
      registration.off("the plugin " + name + " is disabled");
    } else {
      registration.support("plugin " + name, "the entry that enables " + name);
    }
  }

  private static void environment(Json variables, Registration registration) {
    variables
        .members()
        .forEach(
            (name, value) -> {
              String setting = "env " + name + "=" + Documents.canonical(value);
              if (name.equals("IRONLINT_FAIL_CLOSED_ON_INTERNAL")
                  && setting.matches(".*=\"?1\"?")) {
                registration.support(setting, "env." + name);
              } else if (HOOK_VARIABLES.matcher(name).matches()) {
                registration.hazard(setting, "env." + name + " changes how IronLint's hooks start");
              }
            });
  }

  private static void requireStrictJson(Bytes content, Registration registration) {
    try {
      JsonReader.parse(content);
    } catch (JsonSyntaxException e) {
      registration.hazard("not strict", "it is not plain JSON (" + e.getMessage() + ")");
    }
  }

  private static void codexHooks(Json settings, Bytes content, Registration registration) {
    if (!registration.hasSupports()) {
      return;
    }
    requireStrictJson(content, registration);
    for (String name : settings.members().keySet()) {
      if (!name.equals("hooks") && !name.equals("description")) {
        registration.off("the top-level key " + name + " makes Codex discard the file");
      }
    }
  }

  private static void gemini(Json settings, Registration registration) {
    // Older versions keep these two switches under `hooks`.
    for (String section : List.of("hooksConfig", "hooks")) {
      if (Documents.isFalse(settings.get(section).get("enabled"))) {
        registration.off(section + ".enabled is false");
      }
      if (Documents.mentionsUs(settings.get(section).get("disabled"))) {
        registration.off(section + ".disabled names IronLint's hook");
      }
    }
  }

  private static void copilot(ProtectedFile kind, Json settings, Registration registration) {
    if (registration.hasSupports() && settings.has("version")) {
      registration.support(
          "version " + Documents.canonical(settings.get("version")), "the version of the file");
    }
    if (kind == ProtectedFile.COPILOT_SETTINGS || registration.hasSupports()) {
      commonSwitches(settings, registration);
    }
    for (Json hook : settings.get("disabledHooks").items()) {
      registration.hazard("disabled " + Documents.canonical(hook), "disabledHooks gains an entry");
    }
    for (String key : List.of("trustedFolders", "trusted_folders")) {
      settings.get(key).items().forEach(folder -> trusted(folder.text().orElse(""), registration));
    }
  }

  private static void pi(Json settings, Registration registration) {
    for (Json entry : settings.get("extensions").items()) {
      String pattern = entry.text().orElse("");
      if (pattern.startsWith("!") || pattern.startsWith("-")) {
        if (Registration.mentionsUs(pattern)
            || Wildcards.matches(pattern.substring(1), "extensions/ironlint.ts")) {
          registration.off("the entry " + pattern + " excludes IronLint's extension");
        }
      }
    }
  }

  private static void plugins(Json list, Registration registration) {
    for (String name : list.members().keySet()) {
      if (name.startsWith("ironlint")) {
        registration.support("listed " + name, "the entry " + name);
      }
    }
  }

  private static void trustedFolders(Json folders, Registration registration) {
    folders
        .members()
        .forEach(
            (folder, trust) -> {
              if (trust.isTrue() || trust.text().orElse("").startsWith("TRUST_")) {
                trusted(folder, registration);
              }
            });
  }

  static void trusted(String folder, Registration registration) {
    registration.supportFor(
        folder,
        "trusted " + folder,
        "the trust in " + folder + ", without which its hooks do not run");
  }
}

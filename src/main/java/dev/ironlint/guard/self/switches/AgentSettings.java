package dev.ironlint.guard.self.switches;

import dev.ironlint.agent.Agent;
import dev.ironlint.agent.OffSwitch;
import dev.ironlint.agent.Quirk;
import dev.ironlint.agent.SettingsDirectory;
import dev.ironlint.json.Json;
import dev.ironlint.json.JsonReader;
import dev.ironlint.json.JsonSyntaxException;
import dev.ironlint.json.TomlAndYaml;
import dev.ironlint.shell.Wildcards;
import dev.ironlint.text.Bytes;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;

/** Reads what one of an agent's files says about IronLint's hooks. */
record AgentSettings(Agent agent, SettingsDirectory.Role role) implements ProtectedFile.Reader {
  private static final String NOT_PLAIN_ID = "not strict";
  private static final String NOT_PLAIN =
      "it is not plain JSON, but has comments or trailing commas";

  /** Variables that decide which program a hook starts, what it trusts, or whether it starts. */
  private static final Pattern HOOK_VARIABLES =
      Pattern.compile(
          "(?i)PATH|HOME|BASH_ENV|XDG_.*|IRONLINT_.*|COPILOT_CLI|CLAUDE_CODE_(SIMPLE|SAFE_MODE|SHELL_PREFIX)"
              + "|QWEN_CODE_(SIMPLE|SAFE_MODE)");

  @Override
  public void read(Path file, Bytes content, Registration registration) throws JsonSyntaxException {
    if (role == SettingsDirectory.Role.TOML_SETTINGS) {
      CodexConfig.read(file, TomlAndYaml.toml(content.textWithoutBom()), registration);
      return;
    }
    Json settings = JsonReader.parseWithComments(content);
    switch (role) {
      case EXTENSION_LIST -> extensions(file, settings, registration);
      case PLUGIN_LIST ->
          plugins(settings.has("plugins") ? settings.get("plugins") : settings, registration);
      case TRUSTED_FOLDERS -> trustedFolders(settings, registration);
      default -> hookSettings(file, settings, content, registration);
    }
  }

  private void hookSettings(Path file, Json settings, Bytes content, Registration registration) {
    HookEntries.read(agent, file, settings.get("hooks"), registration);
    boolean registers = registration.hasSupports();
    if (registers) {
      wholeFile(file, settings, content, registration);
    }
    // In a directory of hook files, a switch holds for its own file alone.
    if (registers || role == SettingsDirectory.Role.SETTINGS) {
      switches(settings, registration);
    }
    if (agent.has(Quirk.SETS_VARIABLES)) {
      environment(settings.get("env"), registration);
      // A file that is ignored takes its variables and its plugins with it.
      if (agent.has(Quirk.NEEDS_PLAIN_JSON) && !registers && !isPlain(content)) {
        registration.hazard(NOT_PLAIN_ID, NOT_PLAIN);
      }
    }
    settings
        .get("hooks")
        .members()
        .forEach(
            (event, entries) -> {
              if (event.equalsIgnoreCase(agent.profile().permissionEvent())) {
                entries
                    .items()
                    .forEach(
                        entry ->
                            registration.hazard(
                                event + Documents.canonical(entry),
                                "a "
                                    + event
                                    + " hook could answer IronLint's questions in the person's place"));
              }
            });
    for (Json hook : settings.get("disabledHooks").items()) {
      registration.hazard("disabled " + Documents.canonical(hook), "disabledHooks gains an entry");
    }
    for (String key : List.of("trustedFolders", "trusted_folders")) {
      settings.get(key).items().forEach(folder -> trusted(folder.text().orElse(""), registration));
    }
  }

  /** What the agent demands of a file that holds IronLint's entries, beyond the entries. */
  private void wholeFile(Path file, Json settings, Bytes content, Registration registration) {
    String ignores = agent.title() + " ignores all of " + file + " while it has ";
    if (agent.has(Quirk.NEEDS_VERSION) && settings.has("version")) {
      registration.support(
          "version " + Documents.canonical(settings.get("version")), "the version of the file");
    }
    if (agent.has(Quirk.NEEDS_PLAIN_JSON) && !isPlain(content)) {
      registration.ignored(
          NOT_PLAIN_ID, NOT_PLAIN, ignores + "comments or trailing commas. Take them out.");
    }
    if (!agent.has(Quirk.DISCARDS_ODD_FILE)) {
      return;
    }
    if (content.hasBom()) {
      registration.ignored(
          "byte-order mark",
          "it has a byte-order mark",
          ignores + "a byte-order mark. Save it without one.");
    }
    for (String name : settings.members().keySet()) {
      if (!name.equals("hooks") && !name.equals("description")) {
        registration.ignored(
            file, "the top-level key " + name + " makes " + agent.title() + " discard the file");
      }
    }
  }

  private void switches(Json settings, Registration registration) {
    for (OffSwitch offSwitch : agent.profile().offSwitches()) {
      if (offSwitch.turnsHooksOff(settings)) {
        registration.off(offSwitch.description());
      }
    }
    if (agent.has(Quirk.ENABLES_PLUGINS)) {
      settings
          .get("enabledPlugins")
          .members()
          .forEach((plugin, enabled) -> plugin(plugin, enabled, registration));
      plugins(settings.get("extraKnownMarketplaces"), registration);
    }
  }

  static void plugin(String name, Json enabled, Registration registration) {
    if (!name.startsWith("ironlint")) {
      return;
    }
    if (enabled.isFalse()) {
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

  private static boolean isPlain(Bytes content) {
    try {
      JsonReader.parse(content);
      return true;
    } catch (JsonSyntaxException notPlain) {
      return false;
    }
  }

  private static void extensions(Path file, Json settings, Registration registration) {
    for (Json entry : settings.get("extensions").items()) {
      String pattern = entry.text().orElse("");
      if (pattern.startsWith("!") || pattern.startsWith("-")) {
        if (Registration.mentionsUs(pattern)
            || Wildcards.matches(pattern.substring(1), "extensions/ironlint.ts")) {
          registration.ignored(file, "the entry " + pattern + " excludes IronLint's extension");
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

package dev.ironlint.guard.self.switches;

import dev.ironlint.agent.Agent;
import dev.ironlint.agent.OffSwitch;
import dev.ironlint.agent.SettingsDirectory;
import dev.ironlint.agent.SettingsDirectory.Role;
import dev.ironlint.json.Json;
import dev.ironlint.json.JsonReader;
import dev.ironlint.json.JsonSyntaxException;
import dev.ironlint.os.Disk;
import dev.ironlint.os.Environment;
import dev.ironlint.os.RealPaths;
import dev.ironlint.text.Bytes;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Whether an agent's files, as they are on disk, keep it from running IronLint's hooks in a
 * project. They are read just as self-protection reads a change to them.
 *
 * @param managed the administrator's files that exist, the strongest first
 */
public record LoadedSettings(Agent agent, Path root, Environment environment, List<Path> managed) {
  /** The directories whose skills, subagents and extensions can bring hooks of their own. */
  private static final List<String> MAY_BRING_HOOKS =
      List.of("skills", "agents", "commands", "extensions", "installed-plugins");

  private static final int MAX_DEPTH = 4;

  /** A setting, and the file in which it turns the hooks off. */
  public record Cause(String setting, Path file, boolean isManaged) {}

  public LoadedSettings(Agent agent, Path root, Environment environment) {
    this(
        agent,
        root,
        environment,
        agent.profile().managed().places(environment).stream()
            .flatMap(LoadedSettings::filesAt)
            .toList());
  }

  /** In a directory of settings, a later name overrides an earlier one. */
  private static Stream<Path> filesAt(Path place) {
    String[] names = place.toFile().list();
    Stream<Path> files =
        names == null
            ? Stream.of(place)
            : Stream.of(names)
                .filter(name -> name.endsWith(".json"))
                .sorted(Comparator.reverseOrder())
                .map(place::resolve);
    return files.filter(Files::isReadable);
  }

  /** The first file that has a setting decides, unless the setting is a list that all add to. */
  public Optional<Cause> bySetting() {
    List<OffSwitch> switches = agent.profile().offSwitches();
    // An agent that can be kept to managed hooks lets only managed settings turn those off.
    boolean managedHook =
        switches.stream().anyMatch(each -> each.when() == OffSwitch.When.MANAGED_NOT_FALSE)
            && managed.stream().anyMatch(file -> Documents.mentionsUs(read(file).get("hooks")));
    for (OffSwitch offSwitch : switches) {
      boolean sparesManaged = offSwitch.when() == OffSwitch.When.MANAGED_NOT_FALSE;
      if (sparesManaged && managedHook) {
        continue;
      }
      for (Path file : sparesManaged || managedHook ? managed : files(Role.SETTINGS)) {
        Json settings = read(file);
        if (offSwitch.turnsHooksOff(settings)) {
          return Optional.of(new Cause(offSwitch.setting(), file, managed.contains(file)));
        }
        if (offSwitch.when() != OffSwitch.When.NAMES_IRONLINT
            && !(offSwitch.valueIn(settings) instanceof Json.Null)) {
          break;
        }
      }
    }
    return Optional.empty();
  }

  /** Why the agent would not load a hook file that looks right, and the remedy. */
  public Optional<String> whyIgnored(Path hookFile) {
    // The settings that can leave a plugin out lie beside its directory.
    boolean isPlugin = agent.loadsPlugin();
    Role role = isPlugin ? Role.EXTENSION_LIST : Role.SETTINGS;
    List<Path> files =
        isPlugin
            ? agent.profile().project().filesIn(RealPaths.parent(RealPaths.parent(hookFile)), role)
            : List.of(hookFile);
    return files.stream()
        .flatMap(
            file -> Registration.onDisk(ProtectedFile.of(agent, role), file).whyIgnored().stream())
        .findFirst();
  }

  /** Whether any hook that the agent loads here could answer a permission prompt. */
  public boolean hasPermissionHook() {
    List<Path> places = new ArrayList<>(files(Role.SETTINGS));
    places.addAll(files(Role.HOOKS_DIRECTORY));
    places.addAll(pluginHookFiles().values());
    for (String name : MAY_BRING_HOOKS) {
      places.add(agent.profile().project().in(root).resolve(name));
      places.add(agent.userDirectory(environment).resolve(name));
    }
    return Optional.ofNullable(agent.profile().permissionEvent())
        .map(event -> Pattern.compile("(?i)(?m)(^\\s*|\")" + event + "\"?\\s*:"))
        .filter(key -> places.stream().anyMatch(place -> holds(place, key, MAX_DEPTH)))
        .isPresent();
  }

  private static boolean holds(Path place, Pattern key, int depth) {
    String[] names = place.toFile().list();
    if (names != null) {
      return depth > 0
          && Stream.of(names).anyMatch(name -> holds(place.resolve(name), key, depth - 1));
    }
    return RealPaths.name(place).matches(".*\\.(json|md)")
        && Disk.read(place).filter(content -> key.matcher(content.latin1()).find()).isPresent();
  }

  /** The hook file of each plugin that is installed and enabled, by the plugin's name. */
  public Map<String, Path> pluginHookFiles() {
    Map<String, Path> hookFiles = new LinkedHashMap<>();
    for (Path list : files(Role.PLUGIN_LIST)) {
      for (var plugin : read(list).get("plugins").members().entrySet()) {
        List<Json> copies = plugin.getValue().items();
        if (!copies.isEmpty() && isEnabled(plugin.getKey())) {
          hookFiles.put(
              plugin.getKey(),
              Path.of(copies.getFirst().string("installPath"), "hooks/hooks.json"));
        }
      }
    }
    return hookFiles;
  }

  private boolean isEnabled(String plugin) {
    return files(Role.SETTINGS).stream()
        .map(file -> read(file).get("enabledPlugins"))
        .filter(plugins -> plugins.has(plugin))
        .limit(1)
        .anyMatch(plugins -> plugins.get(plugin).isTrue());
  }

  /** The administrator's files, then the project's, then the user's. */
  private List<Path> files(Role role) {
    SettingsDirectory project = agent.profile().project();
    List<Path> files = new ArrayList<>(role == Role.SETTINGS ? managed : List.of());
    files.addAll(project.filesIn(project.in(root), role));
    files.addAll(agent.profile().user().filesIn(agent.userDirectory(environment), role));
    return files;
  }

  private static Json read(Path file) {
    try {
      Optional<Bytes> content = Disk.read(file);
      return RealPaths.name(file).endsWith(".toml")
          ? Documents.byExtension(file, content.orElse(Bytes.EMPTY))
          : JsonReader.settingsOrEmpty(content);
    } catch (JsonSyntaxException saysNothing) {
      return new Json.Null();
    }
  }
}

package dev.ironlint.setup.agents;

import dev.ironlint.agent.Agent;
import dev.ironlint.json.Json;
import dev.ironlint.json.JsonWriter;
import dev.ironlint.setup.Launcher;
import dev.ironlint.text.Resources;
import java.nio.file.Path;
import java.util.regex.Matcher;

/** The single file that pi or OpenCode loads, joined from the sources in `plugins/`. */
public final class PluginSource {
  private static final String IMPORT_LINE = "(?m)^import .* from \"\\.\\./hook\\.ts\";$";
  private static final String PROGRAM_LINE = "const PROGRAM: string = \"ironlint\";";

  private PluginSource() {}

  /** For one machine, where IronLint's place is known. */
  public static String calling(Agent agent, Path program) {
    return joined(agent, JsonWriter.compact(Json.of(program)));
  }

  /** For a file that is committed, and so has to find IronLint on each machine. */
  static String searching(Agent agent) {
    return joined(
        agent,
        """
        [
          `${process.env.HOME}/%s`,
          ...(process.env.PATH ?? "").split(":"),
          ...%s.map((below) => `${process.env.HOME}/${below}`),
        ]
          .map((directory) => `${directory}/ironlint`)
          .find((path) => existsSync(path)) ?? "ironlint"\
        """
            .formatted(Launcher.NPM_DIRECTORY, JsonWriter.compact(Json.of(Launcher.FALLBACKS))));
  }

  /** OpenCode would call an exported function as a plugin. */
  private static String joined(Agent agent, String program) {
    String hook =
        Resources.read("plugins/hook.ts")
            .replace("\nexport ", "\n")
            .replace(PROGRAM_LINE, "const PROGRAM: string = " + program + ";");
    return Resources.read("plugins/" + agent.id() + "/ironlint.ts")
        .replaceFirst(IMPORT_LINE, Matcher.quoteReplacement("\n" + hook.strip()));
  }
}

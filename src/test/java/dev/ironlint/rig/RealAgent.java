package dev.ironlint.rig;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ironlint.agent.Agent;
import dev.ironlint.harness.Hooks;
import dev.ironlint.json.Json;
import dev.ironlint.json.JsonWriter;
import dev.ironlint.os.Disk;
import dev.ironlint.os.Environment;
import dev.ironlint.testing.RealTools;
import dev.ironlint.testing.Result;
import dev.ironlint.testing.Sandbox;
import dev.ironlint.text.Bytes;
import dev.ironlint.text.Resources;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Runs a pinned agent in a sandbox against a scripted model, with no network but loopback. */
public final class RealAgent {
  private static final String URL = "http://127.0.0.1:" + ScriptedModel.PORT;

  /**
   * A server that a hook started can be reached, and so stopped, only from inside. This script is
   * the first process of its namespace, so whatever else the agent left running ends with it, and
   * cannot write to a sandbox that is being deleted.
   */
  private static final String ISOLATED =
      """
      PATH=/usr/sbin:/sbin:$PATH ip link set lo up || exit
      "$@"
      status=$?
      "$0" server stop >/dev/null 2>&1
      exit $status
      """;

  private final Agent agent;
  private final Sandbox box;

  /** Gives the agent its settings in the sandbox's home, and a dummy key. */
  public RealAgent(Agent agent, Sandbox box) {
    this.agent = agent;
    this.box = box;
    box.env.put("PATH", RealTools.bin() + ":" + box.env.get("PATH"));
    box.env.put("SHELL", "/bin/bash");
    box.env.put("NO_COLOR", "1");
    variables().lines().map(line -> line.split("=", 2)).forEach(v -> box.env.put(v[0], v[1]));
    writeSettings();
  }

  public Transcript run(Turn... turns) {
    return run(List.of(), List.of(turns));
  }

  public Transcript run(List<String> options, List<Turn> turns) {
    List<String> command = new ArrayList<>(List.of(program().toString()));
    command.addAll(List.of(arguments().split(" ")));
    command.addAll(options);
    return play(command, turns);
  }

  /**
   * Runs Claude Code with a shell script in the place of the person. The script may call the
   * functions of rig/person.sh.
   */
  Transcript runWithPerson(String script, Turn... turns) {
    String person = Resources.read("rig/person.sh");
    return play(
        List.of("bash", "-c", person, "person", program().toString(), script), List.of(turns));
  }

  /**
   * Runs the agent in its terminal interface, with a first prompt and a shell script in the place
   * of the person. The script may call the functions of rig/terminal.sh.
   */
  Transcript runInTerminal(String options, String script, List<Turn> turns) {
    String project = JsonWriter.compact(Json.of(box.project.toString()));
    String start =
        switch (agent) {
          case CLAUDE_CODE -> {
            box.write(
                "../.claude.json",
                """
 {"hasCompletedOnboarding": true, "theme": "dark", "customApiKeyResponses": {"approved": ["dummy"]},
  "projects": {%s: {"hasTrustDialogAccepted": true}}}
 """
                    .formatted(project));
            yield "go";
          }
          case COPILOT -> {
            box.write(
                "../.copilot/config.json",
                "{\"trustedFolders\": [%s], \"banner\": \"never\"}".formatted(project));
            yield "-i go";
          }
          case GEMINI -> "--model gemini-2.5-pro -i go";
          case QWEN -> "-i go";
          case PI -> "--provider mock --model m --no-session --approve go";
          case CODEX, OPENCODE, VSCODE -> throw new IllegalArgumentException(agent + " never asks");
        };
    List<String> command =
        new ArrayList<>(
            List.of(
                "bash",
                "-c",
                Resources.read("rig/terminal.sh"),
                "terminal",
                script,
                program().toString()));
    command.addAll(List.of((start + " " + options).strip().split(" ")));
    return play(command, turns);
  }

  private Transcript play(List<String> agentCommand, List<Turn> turns) {
    Path script = box.top.resolve("script.json");
    Path heard = box.top.resolve("heard.json");
    Disk.replace(
        script,
        Bytes.of(
            JsonWriter.compact(
                Json.of(turns.stream().map(this::withReads).map(Turn::toJson).toList()))));
    List<String> command = new ArrayList<>();
    command.addAll(
        List.of(System.getProperty("java.home") + "/bin/java", "-XX:TieredStopAtLevel=1"));
    command.addAll(List.of("-cp", classPath(), ScriptedModel.class.getName()));
    command.addAll(List.of(script.toString(), heard.toString()));
    command.addAll(agentCommand);
    Result result = isolated(command);
    List<Json> news = Hooks.json(Disk.read(heard).orElseThrow().text()).items();
    return new Transcript(
        news.isEmpty() ? "" : news.getFirst().text().orElseThrow(),
        news.stream().skip(1).map(text -> text.text().orElseThrow()).toList(),
        result.all());
  }

  /** Qwen Code edits only a file that its model has read. */
  private Turn withReads(Turn turn) {
    Stream<Turn.Call> reads =
        turn.calls().stream()
            .filter(
                call ->
                    agent == Agent.QWEN && agent.profile().tools().edits().contains(call.tool()))
            .map(call -> Turn.Call.of("read_file", "file_path", call.arguments().get("file_path")))
            .distinct();
    return new Turn(Stream.concat(reads, turn.calls().stream()).toList(), turn.preparation());
  }

  /** Runs a subcommand of the agent that needs no model. */
  public void command(String... arguments) {
    isolated(Stream.concat(Stream.of(program().toString()), Stream.of(arguments)).toList());
  }

  private Result isolated(List<String> command) {
    // A server from before could be neither reached nor stopped from inside.
    box.run("server", "stop");
    String namespaces = "root".equals(System.getProperty("user.name")) ? "-np" : "-rnp";
    Stream<String> wrapper =
        Stream.of(
            "unshare",
            namespaces,
            "--kill-child",
            "--mount-proc",
            "sh",
            "-c",
            ISOLATED,
            box.program().toString());
    box.env.put("PWD", box.directory.toString());
    Result result = box.exec(Bytes.EMPTY, Stream.concat(wrapper, command.stream()).toList());
    assertThat(result.status()).as(result.all()).isZero();
    return result;
  }

  private static String classPath() {
    return Arrays.stream(System.getProperty("java.class.path").split(File.pathSeparator))
        .map(entry -> Path.of(entry).toAbsolutePath().toString())
        .collect(Collectors.joining(File.pathSeparator));
  }

  /** The tools are installed without their install scripts, so some are run in place. */
  private Path program() {
    String platform = System.getProperty("os.arch").equals("aarch64") ? "linux-arm64" : "linux-x64";
    return RealTools.nodeModules()
        .resolve(
            switch (agent) {
              case CLAUDE_CODE -> "@anthropic-ai/claude-code-" + platform + "/claude";
              case OPENCODE -> "opencode-" + platform + "/bin/opencode";
              case COPILOT -> "@github/copilot-" + platform + "/copilot";
              case CODEX, PI, GEMINI, QWEN, VSCODE -> ".bin/" + agent.profile().program();
            });
  }

  /** Includes the step that a person takes once: trusting the project and its hooks. */
  private String arguments() {
    return switch (agent) {
      case CLAUDE_CODE ->
          "-p go --output-format stream-json --verbose --permission-mode acceptEdits --allowedTools Bash";
      case CODEX ->
          "exec --skip-git-repo-check -s danger-full-access --dangerously-bypass-hook-trust go";
      case PI -> "--provider mock --model m --no-session --approve -p go";
      case OPENCODE -> "run --title t go";
      case GEMINI -> "--model gemini-2.5-pro --approval-mode yolo -p go";
      case COPILOT -> "--allow-all-tools -p go";
      case QWEN -> "--approval-mode yolo -p go";
      case VSCODE -> throw new IllegalArgumentException("VS Code cannot be run against a script");
    };
  }

  private String variables() {
    String variables =
        switch (agent) {
          case CLAUDE_CODE ->
              """
              ANTHROPIC_BASE_URL=$URL
              ANTHROPIC_API_KEY=dummy
              CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC=1
              CLAUDE_CODE_MAX_RETRIES=0
              DISABLE_AUTOUPDATER=1
              DISABLE_TELEMETRY=1
              """;
          case CODEX, VSCODE -> "MOCK_KEY=dummy";
          case QWEN ->
              """
              OPENAI_API_KEY=dummy
              OPENAI_BASE_URL=$URL/v1
              OPENAI_MODEL=m
              QWEN_CODE_NO_RELAUNCH=true
              """;
          case PI -> "PI_OFFLINE=1\nPI_SKIP_VERSION_CHECK=1\nPI_TELEMETRY=0";
          case OPENCODE ->
              """
              OPENCODE_DISABLE_AUTOUPDATE=1
              OPENCODE_DISABLE_MODELS_FETCH=1
              OPENCODE_DISABLE_LSP_DOWNLOAD=1
              OPENCODE_DISABLE_DEFAULT_PLUGINS=1
              npm_config_registry=$URL/npm/
              """;
          case GEMINI ->
              """
              GEMINI_API_KEY=dummy
              GOOGLE_GEMINI_BASE_URL=$URL
              GEMINI_CLI_TRUST_WORKSPACE=true
              GEMINI_CLI_NO_RELAUNCH=true
              """;
          case COPILOT ->
              """
              COPILOT_OFFLINE=true
              COPILOT_AUTO_UPDATE=false
              COPILOT_PROVIDER_BASE_URL=$URL/v1
              COPILOT_PROVIDER_API_KEY=dummy
              COPILOT_MODEL=m
              GITHUB_COPILOT_PROMPT_MODE_REPO_HOOKS=true
              """;
        };
    return variables.replace("$URL", URL);
  }

  private void writeSettings() {
    String name =
        switch (agent) {
          case CODEX -> "config.toml";
          case PI -> "models.json";
          case OPENCODE -> "opencode.json";
          case GEMINI, QWEN -> "settings.json";
          case CLAUDE_CODE, COPILOT, VSCODE -> "";
        };
    Path directory = Disk.privateDirectory(agent.userDirectory(new Environment(box.env)));
    if (!name.isEmpty()) {
      String text = Resources.read("rig/" + agent.id() + "/" + name);
      Disk.replace(
          directory.resolve(name),
          Bytes.of(text.replace("$URL", URL).replace("$PROJECT", box.project.toString())));
    }
  }
}

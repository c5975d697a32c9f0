package dev.ironlint.guard.verdicts.tasks;

import dev.ironlint.guard.config.model.PathPattern;
import dev.ironlint.guard.config.scripts.ScriptCommands;
import dev.ironlint.guard.config.scripts.Weight;
import dev.ironlint.guard.config.source.ProjectPaths;
import dev.ironlint.guard.config.source.Values;
import dev.ironlint.json.Json;
import dev.ironlint.shell.syntax.Quoting;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads GitHub's workflows, with the local actions and workflows that they use. */
public final class Workflows {
  private static final Pattern FILE =
      Pattern.compile("\\.(github|gitea|forgejo)/workflows/[^/]+\\.ya?ml");
  private static final Pattern EXPRESSION =
      Pattern.compile("(?s)\\$\\{\\{\\s*(?:env\\.(\\w+)\\s*}}|.*?}})");
  private static final Pattern NEVER =
      Pattern.compile(
          "(false|0|!true|null|'')(&&.*)?|[^|]*&&(false|!true)|1==[02]|0==1|true==false");
  private static final Pattern ALWAYS =
      Pattern.compile("|true|always\\(\\)|!cancelled\\(\\)|success\\(\\)(\\|\\|failure\\(\\))?");
  private static final Pattern NOT_FOR_CHANGES =
      Pattern.compile("github\\.event_name=='(workflow_dispatch|schedule|release)'");
  private static final Pattern CHORE =
      Pattern.compile(
          "(?i).*(checkout|setup|cache|artifact|toolchain|install|upload|codecov|coveralls).*");
  private static final Pattern USUAL_BRANCH =
      Pattern.compile("main|master|dev(elop(ment)?)?|trunk|next|canary|.*\\*.*");
  private static final List<String> PULL_REQUEST = List.of("pull_request", "pull_request_target");
  private static final int MAX_DEPTH = 10;

  private final Tasks tasks;

  private Workflows(Tasks tasks) {
    this.tasks = tasks;
  }

  public static boolean isWorkflow(String path) {
    return FILE.matcher(path).matches();
  }

  /** Every workflow's commands. Those of one that the event does not start weigh nothing. */
  public static void run(Tasks tasks, boolean onlyPullRequests) {
    for (String path :
        tasks.project().names().stream().filter(Workflows::isWorkflow).sorted().toList()) {
      Json workflow = tasks.project().data(path);
      new Workflows(tasks).jobs(path, triggered(workflow.get("on"), onlyPullRequests));
    }
  }

  private static Caller triggered(Json on, boolean onlyPullRequests) {
    Map<String, Json> events = new HashMap<>(on.members());
    Values.strings(on).forEach(event -> events.put(event, Values.NONE));
    Json push = events.get("push");
    boolean pushes =
        !onlyPullRequests
            && push != null
            && (!push.has("tags") || push.has("branches") || push.has("branches-ignore"));
    Json filters =
        PULL_REQUEST.stream()
            .filter(events::containsKey)
            .map(events::get)
            .findFirst()
            .orElse(pushes ? push : null);
    if (filters == null) {
      return Caller.ROOT.unless(true, "the workflow's triggers");
    }
    List<String> branches = Values.strings(filters.get("branches"));
    List<String> types = Values.strings(filters.get("types"));
    Caller caller =
        Caller.ROOT
            .unless(
                Values.strings(filters.get("branches-ignore")).contains("**"), "`branches-ignore`")
            .unless(
                !types.isEmpty() && !types.contains("synchronize") && !types.contains("opened"),
                "the trigger's `types`")
            .atMost(
                branches.isEmpty() || branches.stream().anyMatch(USUAL_BRANCH.asMatchPredicate())
                    ? Weight.SURE
                    : Weight.CONDITIONAL,
                "`branches`");
    for (String key : List.of("paths", "paths-ignore")) {
      List<String> patterns = Values.strings(filters.get(key));
      if (!patterns.isEmpty()) {
        Predicate<String> matches = inOrder(patterns);
        caller =
            caller.filtered(
                key + ": " + patterns, key.equals("paths") ? matches : matches.negate());
      }
    }
    return caller;
  }

  /** The last pattern that matches decides. GitHub's two stars cross directories anywhere. */
  private static Predicate<String> inOrder(List<String> patterns) {
    Predicate<String> matches = _ -> false;
    for (String pattern : patterns) {
      Predicate<String> one =
          PathPattern.anchored(
                  "", pattern.replaceFirst("^!", "").replaceAll("\\*\\*(?=[^/*])", "**/*"))
              ::matches;
      matches = pattern.startsWith("!") ? matches.and(one.negate()) : matches.or(one);
    }
    return matches;
  }

  private void jobs(String path, Caller outer) {
    Json workflow = tasks.project().data(path);
    Caller caller = outer.through(path).setting(variables(workflow));
    for (Json job :
        outer.files().size() < MAX_DEPTH && !outer.files().contains(path)
            ? workflow.get("jobs").members().values()
            : List.<Json>of()) {
      Caller inJob =
          conditioned(job, caller)
              .unless(needsASkippedJob(job, workflow.get("jobs")), "a skipped job that it needs");
      if (job.string("uses").startsWith("./")) {
        jobs(ProjectPaths.join("", job.string("uses")), inJob);
      } else if (job.has("uses")) {
        action(job, inJob);
      }
      Json defaults =
          Values.merge(
              Values.or(Values.at(workflow, "defaults.run"), Map.of()),
              Values.or(Values.at(job, "defaults.run"), Map.of()));
      job.get("steps").items().forEach(step -> step(Values.merge(defaults, step), inJob));
    }
  }

  private static boolean needsASkippedJob(Json job, Json jobs) {
    return !job.has("if")
        && Values.strings(job.get("needs")).stream()
            .anyMatch(name -> NEVER.matcher(expression(jobs.get(name).get("if"))).matches());
  }

  private void step(Json step, Caller job) {
    Caller caller = conditioned(step, job);
    if (step.has("uses")) {
      action(step, caller);
      return;
    }
    String shell = step.string("shell");
    String options = shell.equals("bash") ? "-e -o pipefail" : shell.contains("{0}") ? shell : "-e";
    if (!shell.matches("python.*|node.*")) {
      tasks.shell(
          "set " + options + "\n" + withVariables(Values.text(Values.or(step.get("run"), ""))),
          caller.in(
              step.string("working-directory").contains("$")
                  ? ""
                  : ProjectPaths.join("", step.string("working-directory"))));
    }
  }

  /** An action of another repository is a command of its name, unless it is given one to run. */
  private void action(Json step, Caller caller) {
    String uses = step.string("uses").replaceFirst("@.*", "");
    String command = step.get("with").string("run") + step.get("with").string("command");
    if (uses.startsWith("./")) {
      Stream.of("action.yml", "action.yaml")
          .map(name -> ProjectPaths.join("", uses + "/" + name))
          .filter(path -> !caller.files().contains(path))
          .forEach(
              path ->
                  Values.at(tasks.project().data(path), "runs.steps")
                      .items()
                      .forEach(inner -> step(inner, caller.through(path))));
    } else if (!command.isEmpty()) {
      tasks.shell(
          "set -e\n"
              + (uses.endsWith("/cargo") ? "cargo " : "")
              + withVariables(command + " " + step.get("with").string("args")),
          caller);
    } else if (!CHORE.matcher(uses).matches()) {
      tasks.shell(
          uses.matches("(?i).*(lint|ruff|clippy|pre-commit|biome|black).*")
              ? "hook " + Quoting.word(uses)
              : Quoting.word(uses.replace('/', ' ')),
          caller);
    }
  }

  private static Caller conditioned(Json jobOrStep, Caller caller) {
    String condition = expression(jobOrStep.get("if"));
    String goesOn = expression(jobOrStep.get("continue-on-error"));
    return caller
        .setting(variables(jobOrStep))
        .unless(
            NEVER.matcher(condition).matches() || NOT_FOR_CHANGES.matcher(condition).matches(),
            "its `if`")
        .unless(goesOn.equals("true"), "`continue-on-error`")
        .atMost(ALWAYS.matcher(condition).matches() ? Weight.SURE : Weight.CONDITIONAL, "its `if`")
        .atMost(goesOn.matches("|false") ? Weight.SURE : Weight.CONDITIONAL, "`continue-on-error`");
  }

  private static String expression(Json value) {
    return Values.text(Values.or(value, "")).replaceAll("\\$\\{\\{|}}|\\s", "");
  }

  private static Map<String, String> variables(Json holder) {
    Map<String, String> variables = new HashMap<>();
    holder
        .get("env")
        .members()
        .forEach(
            (name, value) ->
                variables.put(
                    name,
                    EXPRESSION
                        .matcher(Values.text(value))
                        .replaceAll(Matcher.quoteReplacement(ScriptCommands.UNKNOWN))));
    return variables;
  }

  private static String withVariables(String script) {
    return EXPRESSION
        .matcher(script)
        .replaceAll(one -> "\\${" + (one.group(1) == null ? "UNKNOWN" : one.group(1)) + "}");
  }
}

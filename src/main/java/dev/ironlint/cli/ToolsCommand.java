package dev.ironlint.cli;

import dev.ironlint.gate.Caches;
import dev.ironlint.json.Json;
import dev.ironlint.json.JsonWriter;
import dev.ironlint.linter.spec.LinterSpec;
import dev.ironlint.linter.spec.Specs;
import dev.ironlint.os.Invocation;
import dev.ironlint.policy.Event;
import dev.ironlint.policy.ToolDefaults;
import dev.ironlint.setup.LinterTrial;
import dev.ironlint.setup.starter.Stack;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(description = "List the known tools, and which of them this project has. Nothing is run.")
final class ToolsCommand implements Subcommand {
  @Mixin private final DirectoryOption directory = new DirectoryOption();
  @Mixin private final HumanOrJson format = new HumanOrJson();

  @Override
  public int run(Invocation invocation, Caches caches) {
    Path root = directory.find(invocation);
    Stack stack = new Stack(root, invocation);
    LinterTrial trial = new LinterTrial(root, caches.linters(), invocation);
    Map<String, String> missing = new HashMap<>();
    for (String name : stack.linters()) {
      trial.missing(name, stack.samples(name, trial)).ifPresent(why -> missing.put(name, why));
    }
    PrintStream out = invocation.out();
    if (wantsJson()) {
      List<Json.Obj> tools =
          Specs.all().stream()
              .map(
                  spec ->
                      json(spec, stack.linters().contains(spec.name()), missing.get(spec.name())))
              .toList();
      out.println(JsonWriter.compact(Json.object("tools", tools, "unknown", stack.others())));
      return Exit.OK;
    }
    for (boolean here : List.of(true, false)) {
      out.println(
          here ? "In this project:" + (stack.linters().isEmpty() ? " none" : "") : "\nAlso known:");
      for (LinterSpec spec : Specs.all()) {
        if (stack.linters().contains(spec.name()) == here) {
          out.printf("  %-20s%s%n", spec.name(), spec.about());
          if (missing.containsKey(spec.name())) {
            out.printf("  %-20sCannot run: %s%n", "", missing.get(spec.name()));
          }
        }
      }
    }
    stack.unknown().ifPresent(sentence -> out.println("\n" + sentence));
    return Exit.OK;
  }

  @Override
  public boolean wantsJson() {
    return format.isJson();
  }

  private static Json.Obj json(LinterSpec spec, boolean configured, @Nullable String missing) {
    ToolDefaults defaults = spec.defaults();
    return Json.object(
        "name", spec.name(),
        "about", spec.about(),
        "kind", spec.kind().name().toLowerCase(Locale.ROOT),
        "files", defaults.files(),
        "on", defaults.events().stream().sorted().map(Event::id).toList(),
        "defer", new TreeSet<>(defaults.deferredRules()),
        "configured", configured,
        "missing", missing);
  }
}

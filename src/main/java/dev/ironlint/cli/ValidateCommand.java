package dev.ironlint.cli;

import dev.ironlint.gate.Caches;
import dev.ironlint.json.Json;
import dev.ironlint.json.JsonWriter;
import dev.ironlint.os.Invocation;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(description = "Load the policy and report what is wrong with it. Nothing is run.")
final class ValidateCommand implements Subcommand {
  @Mixin private final ConfigOption config = new ConfigOption();
  @Mixin private final HumanOrJson format = new HumanOrJson();

  @Override
  public int run(Invocation invocation, Caches caches) {
    int checks = caches.policies().load(config.find(invocation), invocation).checks().size();
    invocation
        .out()
        .println(
            wantsJson()
                ? JsonWriter.compact(Json.object("checks", checks, "status", "ok"))
                : "ok: " + checks + " check(s)");
    return Exit.OK;
  }

  @Override
  public boolean wantsJson() {
    return format.isJson();
  }
}

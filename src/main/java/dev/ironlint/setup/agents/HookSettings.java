package dev.ironlint.setup.agents;

import dev.ironlint.agent.Agent;
import dev.ironlint.json.Json;
import dev.ironlint.os.Disk;
import dev.ironlint.setup.InstallSite;
import dev.ironlint.setup.Installable;
import dev.ironlint.setup.Work;
import dev.ironlint.setup.settings.JsonText;
import dev.ironlint.setup.settings.Remnant;
import dev.ironlint.setup.settings.Unshared;
import dev.ironlint.text.Bytes;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/** The registration with an agent that lists its hooks in a JSON file. */
record HookSettings(Agent agent, InstallSite site, Path file) implements Installable {
  @Override
  public Work install() {
    Optional<Bytes> original = Disk.read(file);
    JsonText before = JsonText.of(file, original.orElse(Bytes.EMPTY));
    boolean unshared = isLocalSettings() && !Unshared.isTracked(file, site.invocation());
    // The agent runs a command only once if both the team's file and the person's have it.
    boolean personal =
        site.global() || (unshared && !site.shared() && !new Wiring(agent, site).isSharedApart());
    Json wanted = new WantedHooks(agent, site.invocation(), personal).byEvent();
    JsonText after = splices().with(before, wanted);
    if (after.at().equals(before.at())) {
      return Work.PRESENT;
    }
    boolean wasThere = splices().areIn(before);
    return Work.writing(
        wasThere,
        () -> {
          if (original.isEmpty()) {
            remnant().forget();
          } else if (!wasThere) {
            remnant().remember(original.get(), splices().without(after));
          }
          Disk.replace(file, after.bytes());
          if (unshared) {
            Unshared.hide(file, site.invocation());
          }
        });
  }

  @Override
  public Work uninstall() {
    Bytes content = Disk.read(file).orElse(Bytes.EMPTY);
    // A broken file that never had the hook is no reason to fail.
    JsonText before =
        JsonText.of(file, content.latin1().contains("ironlint") ? content : Bytes.EMPTY);
    if (!splices().areIn(before)) {
      return Work.ABSENT;
    }
    Bytes stripped = splices().without(before);
    return Work.removing(
        () -> {
          Optional<Bytes> original = remnant().restore(stripped);
          if (original.isPresent() || !stripped.isEmpty()) {
            Disk.replace(file, original.orElse(stripped));
          } else if (Files.isSymbolicLink(file)) {
            Disk.replace(file, Bytes.of("{}\n"));
          } else {
            site.remove(agent, file);
          }
          remnant().forget();
          if (isLocalSettings()) {
            Unshared.reveal(file, site.invocation());
          }
        });
  }

  private boolean isLocalSettings() {
    return !site.global() && !file.equals(agent.sharedHookFile(site.root()));
  }

  private HookSplices splices() {
    return new HookSplices(agent, file);
  }

  private Remnant remnant() {
    return new Remnant(file, site.environment());
  }
}

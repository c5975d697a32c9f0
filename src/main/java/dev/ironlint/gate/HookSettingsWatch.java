package dev.ironlint.gate;

import dev.ironlint.gate.state.Fingerprint;
import dev.ironlint.guard.self.SelfProtection;
import dev.ironlint.json.Json;
import dev.ironlint.os.Disk;
import dev.ironlint.os.RealPaths;
import dev.ironlint.text.Printable;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** Tells the person if an approval or a hook registration changed while the agent worked. */
record HookSettingsWatch(HookContext hearing) {
  private static final String PREFIX = "switches-";

  /** Notes how they stand, at a turn's first call that can change anything. */
  void remember(Path policyFile) {
    String name = PREFIX + Fingerprint.key(policyFile);
    if (hearing.ledger.folder().writtenAt(name) == 0) {
      hearing.ledger.folder().write(name, state(policyFile));
    }
  }

  void compare() {
    for (String name : hearing.ledger.folder().names(PREFIX)) {
      Optional<Json> before = hearing.ledger.folder().read(name);
      if (before.isEmpty()) {
        continue;
      }
      Json.Obj now = state(Path.of(before.get().string("policy")));
      Json was = before.get().get("switches");
      Set<String> files = new TreeSet<>(was.members().keySet());
      files.addAll(now.get("switches").members().keySet());
      files.removeIf(file -> was.get(file).equals(now.get("switches").get(file)));
      if (!files.isEmpty()) {
        hearing.answer.tellPerson(
            "IronLint's approval or hook settings changed during the agent's turn: "
                + Printable.line(String.join(", ", files))
                + ". If that was not you, review them and run `ironlint doctor`.");
        hearing.ledger.folder().write(name, now);
      }
    }
  }

  private Json.Obj state(Path policyFile) {
    Map<String, String> switches = new TreeMap<>();
    SelfProtection.switches(RealPaths.parent(policyFile), hearing.invocation)
        .forEach((file, state) -> switches.put(file.toString(), Fingerprint.key(state)));
    Path approval = hearing.caches.policies().approvalFile(policyFile, hearing.invocation);
    switches.put(approval.toString(), Fingerprint.of(Disk.read(approval).orElse(null)));
    return Json.object("policy", policyFile, "switches", switches);
  }
}

package dev.ironlint.gate;

import dev.ironlint.gate.message.Notice;
import dev.ironlint.gate.message.Notices;
import dev.ironlint.gate.state.Fingerprint;
import dev.ironlint.gate.state.Folder;
import dev.ironlint.guard.self.SelfProtection;
import dev.ironlint.json.Json;
import dev.ironlint.os.Disk;
import dev.ironlint.os.Invocation;
import dev.ironlint.os.RealPaths;
import dev.ironlint.trust.Policies;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** Tells the person if an approval or a hook registration changed while the agent worked. */
record HookSettingsWatch(Folder folder, Policies policies, Invocation invocation) {
  private static final String PREFIX = "switches-";

  /** Notes how they stand, at a turn's first call that can change anything. */
  void remember(Path policyFile) {
    String name = PREFIX + Fingerprint.key(policyFile);
    if (folder.writtenAt(name) == 0) {
      folder.write(name, state(policyFile));
    }
  }

  /** What the person changes between turns is no news to them. */
  void forget() {
    folder.names(PREFIX).forEach(folder::remove);
  }

  List<Notice> compare() {
    List<Notice> notices = new ArrayList<>();
    for (String name : folder.names(PREFIX)) {
      Optional<Json> before = folder.read(name);
      // A worktree that was removed has taken its settings along.
      if (before.isEmpty()
          || !Files.isDirectory(RealPaths.parent(Path.of(before.get().string("policy"))))) {
        continue;
      }
      Json.Obj now = state(Path.of(before.get().string("policy")));
      Json was = before.get().get("switches");
      Set<String> files = new TreeSet<>(was.members().keySet());
      files.addAll(now.get("switches").members().keySet());
      files.removeIf(file -> was.get(file).equals(now.get("switches").get(file)));
      Path policy = Path.of(before.get().string("policy"));
      // Under `trust --follow`, a pull has IronLint itself rewrite the approval.
      if (!files.isEmpty() && policies.wasLastApprovedByFollowing(policy, invocation)) {
        files.remove(policies.approvalFile(policy, invocation).toString());
      }
      if (!files.isEmpty()) {
        notices.add(Notices.hookSettingsChanged(files));
        folder.write(name, now);
      }
    }
    return notices;
  }

  private Json.Obj state(Path policyFile) {
    Map<String, String> switches = new TreeMap<>();
    SelfProtection.switches(RealPaths.parent(policyFile), invocation)
        .forEach((file, state) -> switches.put(file.toString(), Fingerprint.key(state)));
    Path approval = policies.approvalFile(policyFile, invocation);
    switches.put(approval.toString(), Fingerprint.of(Disk.read(approval).orElse(null)));
    return Json.object("policy", policyFile, "switches", switches);
  }
}

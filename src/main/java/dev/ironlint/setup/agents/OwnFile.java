package dev.ironlint.setup.agents;

import dev.ironlint.agent.Agent;
import dev.ironlint.os.Disk;
import dev.ironlint.setup.InstallSite;
import dev.ironlint.setup.Installable;
import dev.ironlint.setup.Work;
import dev.ironlint.text.Bytes;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Supplier;

/** A file that is wholly IronLint's: a plugin or a skill. */
record OwnFile(Agent agent, InstallSite site, Path file, Supplier<String> content)
    implements Installable {
  /** ironlint 0.12 kept its files' hashes beside them. */
  private static final String LEGACY_MANIFEST = ".ironlint-adapter.json";

  @Override
  public Work install() {
    String wanted = content.get();
    Optional<String> present = Disk.read(file).map(Bytes::textWithoutBom);
    if (present.filter(text -> text.replace("\r\n", "\n").equals(wanted)).isPresent()) {
      return Work.PRESENT;
    }
    return Work.writing(
        present.isPresent(),
        () -> {
          // A link that came with a clone must not make init overwrite some other file.
          if (Files.isSymbolicLink(file)) {
            Disk.deleteTree(file);
          }
          Disk.replace(file, Bytes.of(wanted));
          Disk.deleteTree(file.resolveSibling(LEGACY_MANIFEST));
        });
  }

  @Override
  public Work uninstall() {
    if (!Files.isRegularFile(file)) {
      return Work.ABSENT;
    }
    return Work.removing(
        () -> {
          Disk.deleteTree(file.resolveSibling(LEGACY_MANIFEST));
          site.remove(agent, file);
        });
  }
}

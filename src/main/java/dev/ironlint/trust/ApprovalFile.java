package dev.ironlint.trust;

import dev.ironlint.os.Disk;
import dev.ironlint.os.RealPaths;
import dev.ironlint.text.Bytes;
import dev.ironlint.text.Problem;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** Changes a project's approval file: one writer at a time, in one step, for its owner only. */
final class ApprovalFile {
  /** A file lock keeps other processes out, but not other threads of this one. */
  private static final Object IN_PROCESS = new Object();

  /**
   * What a change replaced.
   *
   * @param backup where a corrupt file was put
   */
  record Replaced(Approvals approvals, Optional<Path> backup) {}

  private ApprovalFile() {}

  static Replaced update(Project project, UnaryOperator<Approvals> change) {
    Path lock = Disk.privateDirectory(project.store()).resolve("lock");
    synchronized (IN_PROCESS) {
      try (FileChannel channel =
              FileChannel.open(lock, StandardOpenOption.CREATE, StandardOpenOption.WRITE);
          var _ = channel.lock()) {
        Replaced old = readOrBackUp(project);
        write(project.approvalFile(), change.apply(old.approvals()).toBytes(project));
        return old;
      } catch (IOException e) {
        throw Problem.cannot("write", project.approvalFile(), e);
      }
    }
  }

  private static Replaced readOrBackUp(Project project) throws IOException {
    Path file = project.approvalFile();
    Optional<Bytes> content = Disk.read(file);
    try {
      return new Replaced(Approvals.parse(project, content), Optional.empty());
    } catch (Approvals.Corrupt e) {
      Path backup = file.resolveSibling(RealPaths.name(file) + ".corrupt-" + Disk.randomName());
      write(backup, content.orElseThrow());
      return new Replaced(Approvals.NONE, Optional.of(backup));
    }
  }

  /** Unlike {@link Disk#replace}, this is owner-only from the start and survives a power cut. */
  private static void write(Path file, Bytes content) throws IOException {
    Path draft = Files.createTempFile(RealPaths.parent(file), ".draft-", "");
    try {
      Files.write(draft, content.array(), StandardOpenOption.WRITE, StandardOpenOption.SYNC);
      Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(draft);
    }
  }
}

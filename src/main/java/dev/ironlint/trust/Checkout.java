package dev.ironlint.trust;

import dev.ironlint.git.Git;
import dev.ironlint.git.Reflog;
import dev.ironlint.json.Json;
import dev.ironlint.os.Invocation;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * Where and when an approval was given, which tells later how a missing policy went.
 *
 * @param file the policy file
 * @param inode of its directory, or "" where there is none
 * @param born when its directory was made, or "" where the file system does not say
 * @param reflogBytes where HEAD's reflog stood, as {@link Reflog#mark} gives it
 */
record Checkout(String file, String inode, String born, long reflogBytes) {
  static Checkout of(Project project, Invocation invocation) {
    Path root = project.root();
    return new Checkout(
        project.file().toString(),
        attribute(root, "unix:ino"),
        recordsBirths(root) ? attribute(root, "creationTime") : "",
        project
            .repository()
            .map(repository -> Reflog.mark(Git.in(repository, invocation)))
            .orElse(0L));
  }

  static Checkout from(Json json) {
    return new Checkout(
        json.string("file"),
        json.string("inode"),
        json.string("born"),
        json.get("reflog_bytes").whole(0));
  }

  Json toJson() {
    return Json.object("file", file, "inode", inode, "born", born, "reflog_bytes", reflogBytes);
  }

  /** Whether a directory is the very one of the approval, and not a new one in its place. */
  boolean isIn(Path directory) {
    return inode.equals(attribute(directory, "unix:ino"))
        && (born.isEmpty() || born.equals(attribute(directory, "creationTime")));
  }

  /** Where births are not recorded, Java gives the time of the last change in their place. */
  private static boolean recordsBirths(Path directory) {
    String device = attribute(directory, "unix:dev");
    for (Path each = directory;
        each != null && attribute(each, "unix:dev").equals(device);
        each = each.getParent()) {
      if (!attribute(each, "creationTime").equals(attribute(each, "lastModifiedTime"))) {
        return true;
      }
    }
    return false;
  }

  private static String attribute(Path path, String name) {
    try {
      return Files.getAttribute(path, name).toString();
    } catch (IOException | UnsupportedOperationException unknown) {
      return "";
    }
  }
}

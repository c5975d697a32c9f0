package dev.ironlint.setup.update;

import dev.ironlint.git.Git;
import dev.ironlint.os.Disk;
import dev.ironlint.os.Invocation;
import dev.ironlint.text.Bytes;
import dev.ironlint.text.Problem;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** Where an install comes from. */
sealed interface Origin {
  record Checkout(Path directory) implements Origin {}

  /** An empty branch is the repository's default. */
  record GitUrl(String url, String branch) implements Origin {}

  record Archive(String url) implements Origin {}

  /** Reads what a person gives to --from. */
  static Origin named(String source, Invocation invocation) {
    if (source.matches(".*\\.tar\\.gz(\\?.*)?")) {
      return new Archive(
          source.contains("://") ? source : invocation.resolve(source).toUri().toString());
    }
    if (source.contains("://") || !Files.exists(invocation.resolve(source))) {
      return new GitUrl(source, "");
    }
    Path directory = invocation.resolve(source);
    return isCheckout(directory) ? new Checkout(directory) : new GitUrl(directory.toString(), "");
  }

  /** Reads the receipt that packaging/place.sh left in a build. */
  static Origin ofReceipt(Path build, Invocation invocation) {
    Map<String, String> receipt = receipt(build);
    String remedy = " Name a source: `ironlint update --from GIT_URL|CHECKOUT|ARCHIVE_URL`.";
    if (!"1".equals(receipt.get("version"))) {
      throw new Problem(
          "there is no receipt that this version can read in " + build + "." + remedy);
    }
    String archive = receipt.get("archive");
    if (archive != null) {
      return new Archive(archive);
    }
    String url = receipt.get("git");
    Optional<Path> checkout =
        Optional.ofNullable(receipt.get("checkout"))
            .map(invocation::resolve)
            .filter(Origin::isCheckout);
    if (checkout.isPresent() && (url == null || hasOwnWork(checkout.get(), invocation))) {
      return new Checkout(checkout.get());
    }
    if (url == null) {
      throw new Problem("the source of this install is gone, or was never known." + remedy);
    }
    return new GitUrl(url, receipt.getOrDefault("branch", ""));
  }

  /** Whether npm's package installed a build, and so decides its version. */
  static boolean isNpm(Path build) {
    return receipt(build).containsKey("npm");
  }

  private static Map<String, String> receipt(Path build) {
    Map<String, String> receipt = new HashMap<>();
    for (String line : Disk.read(build.resolve("receipt")).orElse(Bytes.EMPTY).text().split("\n")) {
      String[] field = line.split("=", 2);
      if (field.length == 2 && !field[1].isEmpty()) {
        receipt.put(field[0], field[1]);
      }
    }
    return receipt;
  }

  private static boolean isCheckout(Path directory) {
    return Files.isRegularFile(directory.resolve("install.sh"));
  }

  /** A plain clone only stands for its remote, which may have moved on. It is never pulled. */
  private static boolean hasOwnWork(Path checkout, Invocation invocation) {
    return Git.around(checkout, invocation)
        .filter(git -> git.query("status", "--porcelain", "-uno").equals(Optional.of("")))
        .flatMap(git -> git.query("merge-base", "--is-ancestor", "HEAD", "@{upstream}"))
        .isEmpty();
  }
}

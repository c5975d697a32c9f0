package dev.ironlint.trust;

import dev.ironlint.git.Git;
import dev.ironlint.git.Repository;
import dev.ironlint.json.Json;
import dev.ironlint.json.JsonReader;
import dev.ironlint.json.JsonSyntaxException;
import dev.ironlint.json.JsonWriter;
import dev.ironlint.os.Disk;
import dev.ironlint.os.Invocation;
import dev.ironlint.os.RealPaths;
import dev.ironlint.text.Bytes;
import dev.ironlint.text.Printable;
import dev.ironlint.text.Problem;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * The remote-tracking ref whose policies count as approved in one repository, with where git
 * fetched it from when a person chose it.
 *
 * @param ref its full name
 * @param branch the full name of the branch on the remote
 * @param urlHash the SHA-256 of the remote's URL, which may hold a token
 */
public record FollowedRef(String ref, String remote, String branch, String urlHash) {
  private static final int FORMAT = 1;

  /** What a repository follows, without starting git. */
  public static Optional<FollowedRef> of(Repository repository, Invocation invocation) {
    return invocation.environment().get("HOME").isEmpty()
        ? Optional.empty()
        : Disk.read(fileFor(repository, invocation)).flatMap(FollowedRef::parse);
  }

  /**
   * The ref that a person names.
   *
   * @throws Problem unless exactly one remote's fetch keeps it
   */
  static FollowedRef named(String name, Git git) {
    String ref =
        name.startsWith("-") ? "" : git.query("rev-parse", "--symbolic-full-name", name).orElse("");
    return Optional.of(ref)
        .filter(full -> full.startsWith("refs/remotes/"))
        .flatMap(full -> asConfigured(full, git))
        .orElseThrow(
            () ->
                new Problem(
                    "`"
                        + name
                        + "` is not a remote-tracking ref that one remote's fetch keeps up to date."
                        + " Name one such as origin/main; `git branch --remotes` lists them."));
  }

  static Path fileFor(Repository repository, Invocation invocation) {
    String name = Bytes.of(repository.commonDirectory().toString()).sha256();
    return Project.storeOf(invocation).resolveSibling("followed").resolve(name + ".json");
  }

  /** A file that is damaged, or of a later format, approves nothing. */
  static Optional<FollowedRef> parse(Bytes content) {
    try {
      Json json = JsonReader.parse(content);
      return json.get("version").whole(0) == FORMAT
              && json.string("ref").startsWith("refs/remotes/")
          ? Optional.of(
              new FollowedRef(
                  json.string("ref"),
                  json.string("remote"),
                  json.string("branch"),
                  json.string("url_sha256")))
          : Optional.empty();
    } catch (JsonSyntaxException damaged) {
      return Optional.empty();
    }
  }

  void save(Repository repository, Invocation invocation) {
    Path file = fileFor(repository, invocation);
    Disk.privateDirectory(RealPaths.parent(file));
    Json json =
        Json.object(
            "version",
            FORMAT,
            "repository",
            repository.commonDirectory(),
            "ref",
            ref,
            "remote",
            remote,
            "branch",
            branch,
            "url_sha256",
            urlHash);
    Disk.replace(file, Bytes.of(JsonWriter.pretty(json) + "\n"));
  }

  /** The name as a person would write it, such as origin/main. */
  public String shortName() {
    return Printable.line(ref.substring("refs/remotes/".length()));
  }

  /** Whether git still fetches the ref from the same branch at the same URL, and from no other. */
  public boolean hasItsSource(Git git) {
    return asConfigured(ref, git).equals(Optional.of(this));
  }

  /** What a refspec would put into a ref, or empty if it leaves that ref alone. */
  public static Optional<String> sourceOf(String ref, String refspec) {
    int colon = refspec.lastIndexOf(':');
    if (colon < 0) {
      return Optional.empty();
    }
    String source = refspec.substring(refspec.startsWith("+") ? 1 : 0, colon);
    String[] target = refspec.substring(colon + 1).split("\\*", 2);
    if (target.length == 1) {
      return List.of(target[0], "refs/" + target[0], "refs/heads/" + target[0]).contains(ref)
          ? Optional.of(source)
          : Optional.empty();
    }
    int end = ref.length() - target[1].length();
    return ref.startsWith(target[0]) && ref.endsWith(target[1]) && end >= target[0].length()
        ? Optional.of(source.replace("*", ref.substring(target[0].length(), end)))
        : Optional.empty();
  }

  private static Optional<FollowedRef> asConfigured(String ref, Git git) {
    Set<FollowedRef> found = new HashSet<>();
    for (String line :
        git.query("config", "--get-regexp", "^remote\\..*\\.fetch$").orElse("").lines().toList()) {
      String[] setting = line.split(" ", 2);
      String remote =
          setting[0].substring("remote.".length(), setting[0].length() - ".fetch".length());
      sourceOf(ref, setting[setting.length - 1])
          .ifPresent(
              branch -> {
                String url = git.query("remote", "get-url", "--", remote).orElse("");
                found.add(new FollowedRef(ref, remote, branch, Bytes.of(url).sha256()));
              });
    }
    return found.size() == 1 ? found.stream().findFirst() : Optional.empty();
  }
}

package dev.ironlint.trust;

import dev.ironlint.json.Json;
import dev.ironlint.json.JsonReader;
import dev.ironlint.json.JsonSyntaxException;
import dev.ironlint.json.JsonWriter;
import dev.ironlint.os.Disk;
import dev.ironlint.os.RealPaths;
import dev.ironlint.text.Bytes;
import dev.ironlint.text.Problem;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The approved versions of one project's policy, newest first, as its approval file holds them. */
record Approvals(List<Version> versions) {
  static final Approvals NONE = new Approvals(List.of());

  private static final int FORMAT = 1;
  private static final int MAX_EARLIER = 100;

  /** An approval file that is damaged, as opposed to one from a newer IronLint. */
  static final class Corrupt extends Problem {
    private static final long serialVersionUID = 1L;

    Corrupt(Project project) {
      super(
          "the approval file "
              + project.approvalFile()
              + " is corrupt. A person must review the policy and run "
              + project.command("trust")
              + ", which keeps a backup of that file.");
    }
  }

  static Approvals parse(Project project, Optional<Bytes> content) {
    if (content.isEmpty()) {
      return NONE;
    }
    Json json;
    try {
      json = JsonReader.parse(content.get());
    } catch (JsonSyntaxException e) {
      throw new Corrupt(project);
    }
    long format = json.get("version").whole(0);
    if (format > FORMAT) {
      throw new Problem(
          "the approval file "
              + project.approvalFile()
              + " has format "
              + format
              + ", and this IronLint reads format "
              + FORMAT
              + ". Run `ironlint update`.");
    }
    List<Version> versions = json.get("approvals").items().stream().map(Version::from).toList();
    if (format != FORMAT
        || !(json.get("approvals") instanceof Json.Arr)
        || versions.stream().anyMatch(version -> version.hashes().isEmpty())) {
      throw new Corrupt(project);
    }
    return new Approvals(versions);
  }

  /** The policy file that an approval file is for, as far as it can be read. */
  static Optional<Path> policyNamedIn(Path approvalFile) {
    try {
      return JsonReader.parse(Disk.read(approvalFile).orElse(Bytes.EMPTY))
          .get("policy")
          .text()
          .map(Path::of);
    } catch (JsonSyntaxException corrupt) {
      return Optional.empty();
    }
  }

  Bytes toBytes(Project project) {
    List<Json> approvals = versions.stream().map(Version::toJson).toList();
    Json json =
        Json.object(
            "version",
            FORMAT,
            "policy",
            project.sharedName(project.file()),
            "approvals",
            approvals);
    return Bytes.of(JsonWriter.pretty(json) + "\n");
  }

  /** The last version that was approved in this very checkout. */
  Optional<Version> givenIn(Project project) {
    String file = project.file().toString();
    return versions.stream().filter(version -> version.checkout().file().equals(file)).findFirst();
  }

  /** The version that changes in this checkout are measured against. */
  Optional<Version> lastFor(Project project) {
    return givenIn(project).or(() -> versions.stream().findFirst());
  }

  /** Adds a version. Each checkout that still exists keeps its last one whole. */
  Approvals with(Version newest) {
    List<Version> kept = new ArrayList<>(List.of(newest));
    Set<String> checkouts = new HashSet<>(Set.of(newest.checkout().file()));
    Set<Map<String, String>> states = new HashSet<>(Set.of(newest.hashes()));
    for (Version version : versions) {
      String file = version.checkout().file();
      boolean isNewState = states.add(version.hashes());
      if (checkouts.add(file) && Files.isDirectory(RealPaths.parent(Path.of(file)))) {
        kept.add(version);
      } else if (isNewState && kept.size() <= MAX_EARLIER) {
        kept.add(version.withoutTexts());
      }
    }
    return new Approvals(kept);
  }
}

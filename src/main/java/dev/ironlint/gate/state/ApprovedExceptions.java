package dev.ironlint.gate.state;

import dev.ironlint.change.FileChange;
import dev.ironlint.json.Json;
import dev.ironlint.os.Environment;
import dev.ironlint.os.RealPaths;
import dev.ironlint.text.Bytes;
import dev.ironlint.text.Printable;
import dev.ironlint.text.Problem;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The exceptions that a person grants with `ironlint allow`, each for exactly one change. */
public record ApprovedExceptions(Environment environment) {
  private static final int ID_DIGITS = 12;
  private static final Duration OFFER_LASTS = Duration.ofDays(30);

  /** A change that a guard refused. */
  public record Refused(String id, Path root, Path file, String message) {}

  public static String idOf(FileChange change) {
    return digest(change).substring(0, ID_DIGITS);
  }

  /** Notes a refused change, and returns the id by which a person can allow it. */
  public String offer(FileChange change, Path root, String message) {
    String digest = digest(change);
    String id = digest.substring(0, ID_DIGITS);
    Records.write(
        offers().resolve(id),
        Json.object("change", digest, "root", root, "file", change.path(), "message", message));
    return id;
  }

  public void dropOldOffers() {
    Records.prune(offers(), OFFER_LASTS);
  }

  /** The changes that were refused since a time and have not been allowed, the newest first. */
  public List<Refused> waiting(Instant since) {
    return Records.list(offers(), "").stream()
        .filter(file -> file.toFile().lastModified() >= since.toEpochMilli())
        .filter(file -> !Files.exists(granted().resolve(RealPaths.name(file))))
        .sorted(Comparator.comparingLong(file -> -file.toFile().lastModified()))
        .flatMap(
            file -> Records.read(file).map(offer -> refused(RealPaths.name(file), offer)).stream())
        .toList();
  }

  public Refused grant(String id) {
    Json offer =
        (id.matches("[0-9a-f]+") ? Records.read(offers().resolve(id)) : Optional.<Json>empty())
            .orElseThrow(
                () ->
                    new Problem(
                        "no refusal has the id "
                            + Printable.line(id)
                            + ". Copy it from the refusal's last line."));
    Records.write(granted().resolve(id), new Json.Obj(offer.members()));
    return refused(id, offer);
  }

  private static Refused refused(String id, Json offer) {
    return new Refused(
        id, Path.of(offer.string("root")), Path.of(offer.string("file")), offer.string("message"));
  }

  public boolean permit(FileChange change) {
    if (!Files.isDirectory(granted())) {
      return false;
    }
    String digest = digest(change);
    try {
      return Records.read(granted().resolve(digest.substring(0, ID_DIGITS)))
          .filter(grant -> grant.string("change").equals(digest))
          .isPresent();
    } catch (Problem corrupt) {
      // The change is refused again, and allowing it again mends the record.
      return false;
    }
  }

  private static String digest(FileChange change) {
    Function<@Nullable Bytes, String> side =
        content -> content == null ? "absent" : content.sha256();
    return Bytes.of(
            change.path() + "\0" + side.apply(change.before()) + "\0" + side.apply(change.after()))
        .sha256();
  }

  private Path offers() {
    return Records.home(environment).resolve("refusals");
  }

  private Path granted() {
    return environment.configHome().resolve("ironlint/allowed");
  }
}

package dev.ironlint.git;

import dev.ironlint.os.Command;
import dev.ironlint.os.Completion;
import dev.ironlint.os.Invocation;
import dev.ironlint.os.Processes;
import dev.ironlint.os.RealPaths;
import dev.ironlint.text.Bytes;
import dev.ironlint.text.Problem;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Runs the git program in one working tree. */
public final class Git {
  private static final Duration TIMEOUT = Duration.ofMinutes(2);
  private static final int MAX_OUTPUT_BYTES = 1 << 30;
  private static final List<String> SETTINGS =
      List.of(
          "XDG_CONFIG_HOME",
          "GIT_CONFIG_GLOBAL",
          "GIT_CONFIG_SYSTEM",
          "GIT_CONFIG_NOSYSTEM",
          "GIT_CONFIG_PARAMETERS",
          "GIT_EXEC_PATH");

  private final Repository repository;
  private final Map<String, String> environment;
  private final Processes processes;

  private Git(Repository repository, Map<String, String> environment, Processes processes) {
    this.repository = repository;
    this.environment = environment;
    this.processes = processes;
  }

  /** Git for the nearest working tree at or above a directory. */
  public static Optional<Git> around(Path directory, Invocation invocation) {
    return Repository.around(directory).map(repository -> in(repository, invocation));
  }

  public static Git in(Repository repository, Invocation invocation) {
    List<String> passed = new ArrayList<>(SETTINGS);
    // Containers set safe.directory this way.
    for (int i = 0; invocation.environment().get("GIT_CONFIG_KEY_" + i).isPresent(); i++) {
      passed.addAll(List.of("GIT_CONFIG_COUNT", "GIT_CONFIG_KEY_" + i, "GIT_CONFIG_VALUE_" + i));
    }
    Map<String, String> environment = invocation.environment().scrubbed(passed);
    // Looking must never take the index lock from the agent's own git command.
    environment.put("GIT_OPTIONAL_LOCKS", "0");
    keepOnlyTheEncoding(environment);
    return new Git(repository, environment, invocation.processes());
  }

  /** Git's filters may need it. Loading the rest of a locale slows each start. */
  private static void keepOnlyTheEncoding(Map<String, String> environment) {
    Stream.of("LC_ALL", "LC_CTYPE", "LANG")
        .map(name -> environment.getOrDefault(name, ""))
        .filter(locale -> !locale.isEmpty())
        .findFirst()
        .ifPresent(locale -> environment.put("LC_CTYPE", locale));
    environment.remove("LC_ALL");
    environment.remove("LANG");
  }

  /** The same working tree, seen through another index file. */
  public Git withIndex(Path index) {
    Map<String, String> changed = new HashMap<>(environment);
    changed.put("GIT_INDEX_FILE", index.toString());
    return new Git(repository, changed, processes);
  }

  public Path index() {
    String named = environment.get("GIT_INDEX_FILE");
    return named == null ? repository.gitDirectory().resolve("index") : Path.of(named);
  }

  public Repository repository() {
    return repository;
  }

  /** Runs git in the top directory, whatever comes of it. */
  public Completion attempt(Bytes stdin, List<String> arguments) {
    return attempt(stdin, arguments, MAX_OUTPUT_BYTES);
  }

  private Completion attempt(Bytes stdin, List<String> arguments, int maxBytes) {
    List<String> command = new ArrayList<>(List.of("git"));
    command.addAll(arguments);
    return processes.run(
        new Command(command, repository.top(), environment, stdin, TIMEOUT, maxBytes));
  }

  /** The output of a git command that must succeed. */
  public Bytes output(Bytes stdin, List<String> arguments) {
    return outputUpTo(MAX_OUTPUT_BYTES, stdin, arguments)
        .orElseThrow(() -> failure(arguments, "it printed more than 1 GiB"));
  }

  /** The output of a git command that must succeed, or empty if it is over the limit. */
  Optional<Bytes> outputUpTo(int maxBytes, Bytes stdin, List<String> arguments) {
    Completion completion = attempt(stdin, arguments, maxBytes);
    if (completion.exitedWith(0)) {
      return completion.cut() ? Optional.empty() : Optional.of(completion.stdout());
    }
    throw failure(arguments, completion.whyFailed());
  }

  private Problem failure(List<String> arguments, String why) {
    return new Problem(
        "git " + arguments.getFirst() + " failed in " + repository.top() + ": " + why);
  }

  /** The NUL-separated fields that a command with -z prints. */
  public List<String> fields(String... arguments) {
    String text = output(Bytes.EMPTY, List.of(arguments)).text();
    return text.isEmpty() ? List.of() : List.of(text.split("\0"));
  }

  /** The one line that a query prints, or empty if git answers no. */
  public Optional<String> query(String... arguments) {
    Completion completion = attempt(Bytes.EMPTY, List.of(arguments));
    return completion.exitedWith(0)
        ? Optional.of(completion.stdout().text().strip())
        : Optional.empty();
  }

  public boolean isSparse() {
    return query("config", "--bool", "core.sparseCheckout").filter("true"::equals).isPresent();
  }

  /** A file as a checkout of the revision would write it, or empty if the revision has none. */
  public Optional<Bytes> fileAt(String revision, Path file) {
    String name = revision + ":" + RealPaths.relative(repository.top(), file);
    Completion completion = attempt(Bytes.EMPTY, List.of("cat-file", "--filters", name));
    return completion.exitedWith(0) ? Optional.of(completion.stdout()) : Optional.empty();
  }

  /** Whether this content of a file was ever staged, stashed or committed here. */
  public boolean hasStored(Bytes content, Path file) {
    String name = RealPaths.relative(repository.top(), file);
    String id =
        attempt(content, List.of("hash-object", "--stdin", "--path=" + name))
            .stdout()
            .text()
            .strip();
    return !id.isEmpty() && query("cat-file", "-e", id).isPresent();
  }
}

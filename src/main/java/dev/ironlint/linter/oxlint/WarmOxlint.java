package dev.ironlint.linter.oxlint;

import dev.ironlint.linter.run.LintResult;
import dev.ironlint.linter.run.LinterRun;
import dev.ironlint.linter.warm.WorkerPool;
import dev.ironlint.os.RealPaths;
import dev.ironlint.text.Bytes;
import dev.ironlint.verdict.Finding;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Answers from oxlint's language server where it is known to agree with the command line, and from
 * the command line everywhere else. Thread-safe.
 */
final class WarmOxlint implements AutoCloseable {
  private static final Duration MAX_WAIT = Duration.ofSeconds(5);
  private static final int MAX_FAILURES_IN_A_ROW = 2;
  private static final int MAX_CONTENT_BYTES = 1 << 20;

  /** The server lints these, but the command line passes over them. */
  private static final Pattern MINIFIED = Pattern.compile("[._-]min\\.");

  private final Optional<Path> config;
  private final Path directory;
  private final boolean repeatable;
  private final OxlintSuppressions suppressions;
  private final RecentFindings recent = new RecentFindings();
  private @Nullable OxlintServer server;
  private int failures;
  private boolean closed;

  /**
   * @param repeatable whether the same content of a file always has the same findings
   */
  WarmOxlint(Optional<Path> config, Path directory, boolean repeatable) {
    this.repeatable = repeatable;
    this.config = config;
    this.directory = directory;
    suppressions = OxlintSuppressions.in(directory);
  }

  LintResult lint(LinterRun run, Map<Path, Bytes> contents, Supplier<LintResult> commandLine) {
    if (running() == null) {
      // The server takes a broken config for an empty one, so the command line must accept it
      // first.
      LintResult result = commandLine.get();
      start(run);
      return result;
    }
    List<Finding> findings = new ArrayList<>();
    for (Map.Entry<Path, Bytes> entry : contents.entrySet()) {
      Optional<List<Finding>> answer = ask(run, entry.getKey(), entry.getValue());
      if (answer.isEmpty()) {
        return commandLine.get();
      }
      findings.addAll(answer.get());
    }
    return LintResult.of(findings);
  }

  /** All findings of a content; empty if no server runs or the command line must decide. */
  Optional<List<Finding>> ask(LinterRun run, Path file, Bytes content) {
    OxlintServer running = running();
    if (running == null || !suits(file, content)) {
      return Optional.empty();
    }
    Optional<List<Finding>> known = repeatable ? recent.recall(file, content) : Optional.empty();
    if (known.isPresent()) {
      return known;
    }
    Duration wait = Collections.min(List.of(MAX_WAIT, run.timeLeft().dividedBy(3)));
    try {
      Optional<List<Finding>> answer =
          running.lint(file, content.text(), wait).flatMap(it -> suppressions.apply(file, it));
      succeeded();
      answer.filter(_ -> repeatable).ifPresent(it -> recent.remember(file, content, it));
      return answer;
    } catch (IOException deadOrStuck) {
      failed(running);
      return Optional.empty();
    }
  }

  Optional<WorkerPool.Status> status() {
    return Optional.ofNullable(running()).map(OxlintServer::status);
  }

  @Override
  public synchronized void close() {
    closed = true;
    stop();
  }

  /** The server takes only valid UTF-8, and counts no line at a Unicode line separator. */
  private static boolean suits(Path file, Bytes content) {
    if (content.size() > MAX_CONTENT_BYTES || MINIFIED.matcher(RealPaths.name(file)).find()) {
      return false;
    }
    String text = content.text();
    return text.indexOf(0xfffd) < 0 && text.indexOf(0x2028) < 0 && text.indexOf(0x2029) < 0;
  }

  private synchronized @Nullable OxlintServer running() {
    return server;
  }

  /** Only once the command line has accepted the config. */
  synchronized void start(LinterRun run) {
    if (server == null && !closed && failures < MAX_FAILURES_IN_A_ROW) {
      try {
        server = new OxlintServer(run, directory, config);
      } catch (IOException cannotStart) {
        failures++;
      }
    }
  }

  private synchronized void succeeded() {
    failures = 0;
  }

  private synchronized void failed(OxlintServer broken) {
    if (broken.equals(server)) {
      failures++;
      stop();
    }
  }

  private void stop() {
    if (server != null) {
      server.close();
      server = null;
    }
  }
}

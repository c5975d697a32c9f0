package dev.ironlint.linter.oxlint;

import dev.ironlint.linter.run.LinterRun;
import dev.ironlint.linter.warm.LanguageServer;
import dev.ironlint.linter.warm.WorkerPool;
import dev.ironlint.os.RealPaths;
import dev.ironlint.verdict.Finding;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.eclipse.lsp4j.Diagnostic;

/** A running `oxlint --lsp`. Thread-safe. */
final class OxlintServer implements AutoCloseable {
  /** A syntax error in a script, and in the script block of a component. */
  private static final String INVALID = "<script>\n)\n</script>\n)";

  private static final int MAX_REMEMBERED = 256;

  private final LanguageServer server;

  /** Files that the server is known not to ignore. */
  private final Set<Path> linted = ConcurrentHashMap.newKeySet();

  OxlintServer(LinterRun run, Path directory, Optional<Path> config) throws IOException {
    Map<String, Object> options = new HashMap<>();
    options.put("typeAware", false);
    options.put("disableNestedConfig", true);
    config.ifPresent(file -> options.put("configPath", RealPaths.name(file)));
    Object workspaces =
        List.of(Map.of("workspaceUri", LanguageServer.workspace(directory), "options", options));
    server = new LanguageServer(run, List.of("--lsp"), directory, workspaces);
  }

  /**
   * All findings of a file, or empty if the command line must decide.
   *
   * @throws IOException if the server has died or does not answer in time
   */
  Optional<List<Finding>> lint(Path file, String text, Duration wait) throws IOException {
    List<Diagnostic> diagnostics = server.diagnose(file, text, wait);
    return diagnostics.isEmpty() && isIgnored(file, wait)
        ? Optional.empty()
        : OxlintDiagnostics.read(file, text, diagnostics);
  }

  WorkerPool.Status status() {
    return server.status();
  }

  @Override
  public void close() {
    server.close();
  }

  /** The server is silent about more files than the command line, such as those git ignores. */
  private boolean isIgnored(Path file, Duration wait) throws IOException {
    if (linted.size() > MAX_REMEMBERED) {
      linted.clear();
    }
    if (!linted.contains(file) && !server.diagnose(file, INVALID, wait).isEmpty()) {
      linted.add(file);
    }
    return !linted.contains(file);
  }
}

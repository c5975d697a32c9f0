package dev.ironlint.linter.oxlint;

import dev.ironlint.linter.run.LinterRun;
import dev.ironlint.os.Coprocess;
import dev.ironlint.os.RealPaths;
import dev.ironlint.verdict.Finding;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.eclipse.lsp4j.ClientCapabilities;
import org.eclipse.lsp4j.Diagnostic;
import org.eclipse.lsp4j.DiagnosticCapabilities;
import org.eclipse.lsp4j.DiagnosticWorkspaceCapabilities;
import org.eclipse.lsp4j.DidCloseTextDocumentParams;
import org.eclipse.lsp4j.DidOpenTextDocumentParams;
import org.eclipse.lsp4j.DocumentDiagnosticParams;
import org.eclipse.lsp4j.InitializeParams;
import org.eclipse.lsp4j.RelatedFullDocumentDiagnosticReport;
import org.eclipse.lsp4j.TextDocumentClientCapabilities;
import org.eclipse.lsp4j.TextDocumentIdentifier;
import org.eclipse.lsp4j.TextDocumentItem;
import org.eclipse.lsp4j.WorkspaceClientCapabilities;
import org.eclipse.lsp4j.WorkspaceFolder;
import org.eclipse.lsp4j.jsonrpc.Launcher;
import org.eclipse.lsp4j.jsonrpc.services.JsonNotification;
import org.eclipse.lsp4j.jsonrpc.services.JsonRequest;

/** A running `oxlint --lsp`. */
final class OxlintServer implements AutoCloseable {
  /** A syntax error in a script, and in the script block of a component. */
  private static final String INVALID = "<script>\n)\n</script>\n)";

  private static final int MAX_REMEMBERED = 256;

  /** The few calls that are needed: a proxy for the whole protocol takes long to build. */
  public interface Protocol {
    @JsonRequest("initialize")
    CompletableFuture<Object> initialize(InitializeParams params);

    @JsonNotification("initialized")
    void initialized(Map<String, Object> params);

    @JsonNotification("textDocument/didOpen")
    void open(DidOpenTextDocumentParams params);

    @JsonRequest("textDocument/diagnostic")
    CompletableFuture<RelatedFullDocumentDiagnosticReport> diagnose(
        DocumentDiagnosticParams params);

    @JsonNotification("textDocument/didClose")
    void close(DidCloseTextDocumentParams params);
  }

  private final Coprocess process;

  /** One thread talks, so that a write to a stuck server blocks no caller. One more listens. */
  private final ExecutorService talker = daemonThread();

  private final ExecutorService listener = daemonThread();
  private final CompletableFuture<Protocol> ready;
  private volatile CompletableFuture<?> waiting = new CompletableFuture<>();

  /** Files that the server is known not to ignore. Only the talker uses it. */
  private final Set<Path> linted = new HashSet<>();

  OxlintServer(LinterRun run, Path directory, Optional<Path> config) throws IOException {
    process = Coprocess.start(run.commandLine(List.of("--lsp")), directory, run.environment());
    var _ = process.ended().thenRun(this::abandonRequest);
    ready = CompletableFuture.supplyAsync(() -> connect(directory, config), talker);
  }

  /**
   * All findings of a file, or empty if the command line must decide.
   *
   * @throws IOException if the server has died or does not answer in time
   */
  Optional<List<Finding>> lint(Path file, String text, Duration wait) throws IOException {
    try {
      return talker.submit(() -> findings(file, text)).get(wait.toNanos(), TimeUnit.NANOSECONDS);
    } catch (ExecutionException | TimeoutException | RejectedExecutionException e) {
      throw new IOException(e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IOException(e);
    }
  }

  @Override
  public void close() {
    process.close();
    talker.shutdownNow();
    listener.shutdownNow();
  }

  private Optional<List<Finding>> findings(Path file, String text) {
    List<Diagnostic> diagnostics = diagnose(file, text);
    return diagnostics.isEmpty() && isIgnored(file)
        ? Optional.empty()
        : OxlintDiagnostics.read(file, text, diagnostics);
  }

  /** The server is silent about more files than the command line, such as those git ignores. */
  private boolean isIgnored(Path file) {
    if (linted.size() > MAX_REMEMBERED) {
      linted.clear();
    }
    if (!linted.contains(file) && !diagnose(file, INVALID).isEmpty()) {
      linted.add(file);
    }
    return !linted.contains(file);
  }

  private List<Diagnostic> diagnose(Path file, String text) {
    Protocol server = ready.join();
    TextDocumentIdentifier document = new TextDocumentIdentifier(file.toUri().toString());
    server.open(
        new DidOpenTextDocumentParams(new TextDocumentItem(document.getUri(), "", 1, text)));
    List<Diagnostic> items =
        await(server.diagnose(new DocumentDiagnosticParams(document))).getItems();
    server.close(new DidCloseTextDocumentParams(document));
    return items;
  }

  private Protocol connect(Path directory, Optional<Path> config) {
    Launcher<Protocol> launcher =
        new Launcher.Builder<Protocol>()
            .setLocalService(new Object())
            .setRemoteInterface(Protocol.class)
            .setInput(process.stdout())
            .setOutput(process.stdin())
            .setExecutorService(listener)
            .create();
    var _ = launcher.startListening();
    Protocol server = launcher.getRemoteProxy();
    await(server.initialize(greeting(directory, config)));
    server.initialized(Map.of());
    return server;
  }

  private static InitializeParams greeting(Path directory, Optional<Path> config) {
    String workspace = directory.toUri().toString().replaceFirst("/$", "");
    Map<String, Object> options = new HashMap<>();
    options.put("typeAware", false);
    options.put("disableNestedConfig", true);
    config.ifPresent(file -> options.put("configPath", RealPaths.name(file)));
    // With both of these, the server reports only when it is asked.
    TextDocumentClientCapabilities documents = new TextDocumentClientCapabilities();
    documents.setDiagnostic(new DiagnosticCapabilities());
    WorkspaceClientCapabilities workspaces = new WorkspaceClientCapabilities();
    workspaces.setDiagnostics(new DiagnosticWorkspaceCapabilities(true));
    InitializeParams params = new InitializeParams();
    params.setCapabilities(new ClientCapabilities(workspaces, documents, null));
    params.setWorkspaceFolders(List.of(new WorkspaceFolder(workspace, "project")));
    params.setInitializationOptions(List.of(Map.of("workspaceUri", workspace, "options", options)));
    return params;
  }

  /** A request to a server that has died is never answered. */
  private <T> T await(CompletableFuture<T> answer) {
    waiting = answer;
    if (process.ended().isDone()) {
      abandonRequest();
    }
    return answer.join();
  }

  private void abandonRequest() {
    waiting.completeExceptionally(new IOException("the language server has ended"));
  }

  private static ExecutorService daemonThread() {
    return Executors.newSingleThreadExecutor(Thread.ofPlatform().daemon().factory());
  }
}

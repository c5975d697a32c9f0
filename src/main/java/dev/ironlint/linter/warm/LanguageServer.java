package dev.ironlint.linter.warm;

import dev.ironlint.linter.run.LinterRun;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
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

/** A running language server, which is asked about one text at a time. */
public final class LanguageServer implements AutoCloseable {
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

  private final String tool;
  private final Path directory;
  private final WorkerProcess worker;
  private final ExecutorService listener =
      Executors.newSingleThreadExecutor(Thread.ofPlatform().daemon().factory());
  private final CompletableFuture<Protocol> ready;
  private volatile CompletableFuture<?> waiting = new CompletableFuture<>();

  /** Returns at once, and greets the server in the background. */
  public LanguageServer(LinterRun run, List<String> arguments, Path directory, Object options)
      throws IOException {
    tool = run.tool().program();
    this.directory = directory;
    worker = new WorkerProcess(run.commandLine(arguments), directory, run.environment());
    var _ = worker.process().ended().thenRun(this::abandonRequest);
    ready =
        CompletableFuture.supplyAsync(() -> connect(options), Thread.ofPlatform().daemon()::start);
  }

  /** How the server is told of a directory. */
  public static String workspace(Path directory) {
    return directory.toUri().toString().replaceFirst("/$", "");
  }

  /**
   * What the server finds in a text that stands in for a file.
   *
   * @throws IOException if the server has died or does not answer in time
   */
  public List<Diagnostic> diagnose(Path file, String text, Duration limit) throws IOException {
    return worker.converse(
        () -> {
          Protocol server = ready.join();
          TextDocumentIdentifier document = new TextDocumentIdentifier(file.toUri().toString());
          server.open(
              new DidOpenTextDocumentParams(new TextDocumentItem(document.getUri(), "", 1, text)));
          List<Diagnostic> items =
              await(server.diagnose(new DocumentDiagnosticParams(document))).getItems();
          server.close(new DidCloseTextDocumentParams(document));
          return items;
        },
        limit);
  }

  public WorkerPool.Status status() {
    return worker.status(tool, directory, 0);
  }

  @Override
  public void close() {
    worker.close();
    listener.shutdownNow();
  }

  private Protocol connect(Object options) {
    Launcher<Protocol> launcher =
        new Launcher.Builder<Protocol>()
            .setLocalService(new Object())
            .setRemoteInterface(Protocol.class)
            .setInput(worker.process().stdout())
            .setOutput(worker.process().stdin())
            .setExecutorService(listener)
            .create();
    var _ = launcher.startListening();
    Protocol server = launcher.getRemoteProxy();
    await(server.initialize(greeting(options)));
    server.initialized(Map.of());
    return server;
  }

  private InitializeParams greeting(Object options) {
    // With both of these, the server reports only when it is asked.
    TextDocumentClientCapabilities documents = new TextDocumentClientCapabilities();
    documents.setDiagnostic(new DiagnosticCapabilities());
    WorkspaceClientCapabilities workspaces = new WorkspaceClientCapabilities();
    workspaces.setDiagnostics(new DiagnosticWorkspaceCapabilities(true));
    InitializeParams params = new InitializeParams();
    params.setCapabilities(new ClientCapabilities(workspaces, documents, null));
    params.setWorkspaceFolders(List.of(new WorkspaceFolder(workspace(directory), "project")));
    params.setInitializationOptions(options);
    return params;
  }

  /** A request to a server that has died is never answered. */
  private <T> T await(CompletableFuture<T> answer) {
    waiting = answer;
    if (worker.process().ended().isDone()) {
      abandonRequest();
    }
    return answer.join();
  }

  private void abandonRequest() {
    waiting.completeExceptionally(new IOException("the language server has ended"));
  }
}

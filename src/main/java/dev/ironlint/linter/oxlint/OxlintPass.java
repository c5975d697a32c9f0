package dev.ironlint.linter.oxlint;

import dev.ironlint.change.ChangedFile;
import dev.ironlint.linter.kind.FileLinter;
import dev.ironlint.linter.mirror.Mirror;
import dev.ironlint.linter.mirror.SourceCopy;
import dev.ironlint.linter.run.LintResult;
import dev.ironlint.linter.run.LinterRun;
import dev.ironlint.linter.spec.LinterSpec;
import dev.ironlint.text.Bytes;
import dev.ironlint.verdict.Finding;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/** One job's oxlint runs, with types or without: by the warm server or by the command line. */
final class OxlintPass extends FileLinter {
  /** Past this many files, one run on all cores is quicker than the server. */
  private static final int FEW = 16;

  private final LinterSpec tool;
  private final OxlintSetup nearest;
  private final OxlintSetup root;
  private final boolean typed;

  OxlintPass(LinterSpec tool, OxlintSetup nearest, OxlintSetup root, boolean typed) {
    this.tool = tool;
    this.nearest = nearest;
    this.root = root;
    this.typed = typed;
  }

  @Override
  public LinterSpec tool() {
    return tool;
  }

  @Override
  protected boolean seesNeighbours() {
    return typed;
  }

  @Override
  protected LintResult current(LinterRun run, List<ChangedFile> subjects) {
    LintResult result;
    if (mustSwitchTypesOff(run) || canBeWarm(run, subjects.size())) {
      Map<Path, Bytes> contents = new LinkedHashMap<>();
      subjects.stream()
          .filter(subject -> !subject.onDisk() || subject.path().toFile().isFile())
          .forEach(subject -> contents.put(subject.path(), subject.current().bytes()));
      result = contents.isEmpty() ? LintResult.CLEAN : contents(run, contents);
    } else {
      result = super.current(run, subjects);
    }
    if (mustSwitchTypesOff(run)) {
      // Without types, a directive that silences a type-aware rule looks unused.
      result = result.keeping(finding -> !finding.rule().equals(OxlintReport.UNUSED_DIRECTIVE));
    }
    long warnings = result.findings().stream().filter(finding -> !finding.fails()).count();
    return warnings > 0 && root.options(run).refuses(warnings)
        ? result.with(result.findings().stream().map(Finding::failing).toList())
        : result;
  }

  @Override
  protected LintResult contents(LinterRun run, Map<Path, Bytes> contents) {
    return canBeWarm(run, contents.size())
        ? nearest.warm().lint(run, contents, () -> inMirror(run, contents))
        : inMirror(run, contents);
  }

  @Override
  protected LintResult files(LinterRun run, List<Path> files) {
    List<String> options = new ArrayList<>(List.of("-f", "json"));
    if (typed) {
      options.addAll(0, run.tool().commands().args());
    }
    if (run.config().isPresent() && (passesConfig(run) || !nearest.isDiscovered())) {
      options.addAll(List.of("-c", run.shown(run.config().get()).toString()));
    }
    options.add("--");
    return OxlintReport.read(run.execute(options, files, Bytes.EMPTY), files);
  }

  /** A spec that needs a config has it passed, which turns nested configs off. */
  private static boolean passesConfig(LinterRun run) {
    return run.tool().needsConfig();
  }

  private boolean mustSwitchTypesOff(LinterRun run) {
    return !typed && root.options(run).typed();
  }

  private boolean canBeWarm(LinterRun run, int files) {
    return !typed
        && nearest.isResident()
        && !passesConfig(run)
        && files <= (nearest.followsImports() ? 1 : FEW)
        && (root.equals(nearest) || root.leavesNestedConfigsAlone(run));
  }

  private LintResult inMirror(LinterRun run, Map<Path, Bytes> contents) {
    Map<Path, Bytes> overlay = new HashMap<>(contents);
    if (mustSwitchTypesOff(run)) {
      overlay.putAll(OxlintOptions.withoutTypes(root.config().orElseThrow()));
    }
    Function<LinterRun, LintResult> work = mirror -> onDisk(mirror, List.copyOf(contents.keySet()));
    // oxlint resolves a linked import to the real file, from where no cycle leads back.
    return nearest.followsImports()
        ? Mirror.of(
            run,
            overlay,
            copy -> new SourceCopy(run, copy, SourceCopy.SCRIPTS, Set.of(), false).fill(),
            work)
        : Mirror.linked(run, overlay, work);
  }
}

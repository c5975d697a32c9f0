package dev.ironlint.shell.effects;

import dev.ironlint.change.Edit;
import dev.ironlint.change.FileChange;
import dev.ironlint.change.Rebuilt;
import dev.ironlint.edit.CodexPatch;
import dev.ironlint.os.RealPaths;
import dev.ironlint.shell.Argument;
import dev.ironlint.shell.Options;
import dev.ironlint.shell.Step;
import dev.ironlint.shell.StreamContent;
import dev.ironlint.shell.effects.PredictedFiles.Doubt;
import dev.ironlint.text.Bytes;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Carries out a command's writes on a {@link PredictedFiles}. */
final class Replay {
  private static final int MAX_FILE_BYTES = 64 << 20;

  private final PredictedFiles draft;

  Replay(PredictedFiles draft) {
    this.draft = draft;
  }

  /** Whether the step's result follows from its words and the files that it reads. */
  static boolean isExact(Step step) {
    if (!(step instanceof Step.Run run)) {
      return step.certain() && ((Step.Write) step).content().isKnown();
    }
    List<Argument> arguments =
        run.program().equals("git") ? GitCall.of(run).arguments() : run.arguments();
    Options options = Options.of(arguments, "-s --size");
    return step.certain()
        && switch (name(run)) {
          case "tee" ->
              options.hasOnly("-a", "--append")
                  && run.input().isKnown()
                  && !options.operands().contains(Argument.of("-"));
          case "truncate" ->
              options.hasOnly("-s", "--size")
                  && options.values("-s", "--size").equals(List.of(Argument.of("0")));
          case "cp" -> options.hasOnly("-f", "-p", "-v", "-r", "-R", "-a", "--force");
          case "mv" -> options.hasOnly("-f", "-v", "--force");
          case "rm", "unlink" ->
              options.hasOnly("-f", "-v", "-r", "-R", "-q", "--force", "--quiet");
          case "apply_patch", "applypatch" -> true;
          default -> false;
        };
  }

  /** `git mv` and `git rm` do to a plain file what `mv` and `rm` do. */
  private static String name(Step.Run run) {
    return run.program().equals("git") ? GitCall.of(run).subcommand() : run.program();
  }

  /** Once a step is in doubt, so is whether the later ones run. */
  List<FileChange> run(List<Action> actions) {
    boolean onCourse = true;
    for (Action action : actions) {
      try {
        if (onCourse && carryOut(action)) {
          continue;
        }
      } catch (Doubt e) {
        onCourse = false;
      }
      action.touches().stream()
          .filter(touch -> touch.effect().changesContent())
          .forEach(touch -> draft.spoil(touch.path()));
    }
    return draft.changes();
  }

  /** Returns false if the step is taken to succeed, but its files cannot be worked out. */
  private boolean carryOut(Action action) throws Doubt {
    Step step = action.step();
    List<FileEffect> touches = action.touches();
    if (!step.certain()) {
      return false;
    }
    require(draft.isDirectory(RealPaths.of(step.directory())));
    if (step instanceof Step.Run run && run.program().equals("mkdir")) {
      makeDirectories(run);
      return true;
    }
    if (step instanceof Step.Write) {
      draft.requireWritable(touches.getFirst().path());
    }
    if (!isExact(step)) {
      return false;
    }
    if (!(step instanceof Step.Run run)) {
      Step.Write write = (Step.Write) step;
      return write(touches, write.content(), write.append());
    }
    Options options = Options.of(run.arguments(), "");
    return switch (name(run)) {
      case "tee" -> write(touches, run.input(), options.has("-a", "--append"));
      case "truncate" -> write(touches, StreamContent.EMPTY, false);
      case "cp" -> transfer(touches, false, options.has("-r", "-R", "-a"));
      case "mv" -> transfer(touches, true, true);
      case "rm", "unlink" -> remove(touches, options);
      default -> patch(run);
    };
  }

  private void makeDirectories(Step.Run run) throws Doubt {
    Options options = Options.of(run.arguments(), "-m --mode");
    for (Argument operand : options.operands()) {
      Path directory = RealPaths.of(operand.resolve(run.directory()));
      boolean fresh =
          !draft.isDirectory(directory) && draft.isDirectory(RealPaths.parent(directory));
      require(operand.isKnown() && (fresh || options.has("-p", "--parents")));
      require(!draft.knows(directory) || draft.read(directory).isEmpty());
      draft.makeDirectories(directory);
    }
  }

  private boolean write(List<FileEffect> touches, StreamContent content, boolean append)
      throws Doubt {
    List<Path> files = touches.stream().map(FileEffect::path).toList();
    require(
        Set.copyOf(files).size() == files.size()
            && touches.stream().noneMatch(touch -> touch.target().text().endsWith("/")));
    List<Bytes> pieces = new ArrayList<>();
    for (StreamContent.Piece piece : content.pieces()) {
      if (piece instanceof StreamContent.FromFile(Path spelled)) {
        Path source = RealPaths.of(spelled);
        require(!files.contains(source));
        pieces.add(draft.read(source).orElseThrow(Doubt::new));
      } else {
        pieces.add(Bytes.of(((StreamContent.Literal) piece).text()));
      }
    }
    for (Path file : files) {
      if (append && !draft.knows(file)) {
        return false;
      }
      Bytes start = append ? draft.read(file).orElse(Bytes.EMPTY) : Bytes.EMPTY;
      draft.write(file, joined(start, pieces), append ? draft.origin(file) : null);
    }
    return true;
  }

  private static Bytes joined(Bytes start, List<Bytes> pieces) throws Doubt {
    if (start.isEmpty() && pieces.size() == 1) {
      return pieces.getFirst();
    }
    long size = start.size() + pieces.stream().mapToLong(Bytes::size).sum();
    require(size <= MAX_FILE_BYTES);
    ByteBuffer whole = ByteBuffer.allocate((int) size).put(start.array());
    pieces.forEach(piece -> whole.put(piece.array()));
    return Bytes.wrap(whole.array());
  }

  private boolean transfer(List<FileEffect> touches, boolean move, boolean recursive) throws Doubt {
    require(!touches.isEmpty());
    for (FileEffect touch : touches) {
      if (touch.source() == null) {
        continue;
      }
      Path spelled = touch.source().resolve(touch.directory());
      Path source = RealPaths.of(spelled);
      Path target = touch.path();
      if (draft.isDirectory(source)) {
        require(recursive && !target.startsWith(source) && !target.toFile().exists());
        require(draft.isDirectory(RealPaths.parent(target)) && draft.read(target).isEmpty());
        return false;
      }
      require(
          !source.equals(target)
              && !Files.isSymbolicLink(spelled)
              && !Files.isSymbolicLink(touch.target().resolve(touch.directory())));
      draft.write(
          target, draft.read(source).orElseThrow(Doubt::new), move ? draft.origin(source) : null);
      if (move) {
        draft.delete(source);
      }
    }
    return true;
  }

  private boolean remove(List<FileEffect> touches, Options options) throws Doubt {
    for (FileEffect touch : touches) {
      Path file = touch.path();
      require(!Files.isSymbolicLink(file));
      if (draft.isDirectory(file) || !draft.knows(file)) {
        require(options.has("-r", "-R") || (options.has("-f") && !draft.isDirectory(file)));
        draft.spoil(file);
      } else {
        require(options.has("-f", "--force") || draft.read(file).isPresent());
        draft.delete(file);
      }
    }
    return true;
  }

  private boolean patch(Step.Run run) throws Doubt {
    Edit patch = CodexPatch.parse(FileEffects.patchText(run), run.directory());
    Map<Path, Optional<Bytes>> files = new HashMap<>();
    for (Path target : patch.targets()) {
      files.put(RealPaths.of(target), draft.read(RealPaths.of(target)));
    }
    if (!(patch.applyTo(file -> files.getOrDefault(RealPaths.of(file), Optional.empty()))
        instanceof Rebuilt.Exact(var changes))) {
      throw new Doubt();
    }
    for (FileChange change : changes) {
      Path file = RealPaths.of(change.path());
      if (change.after() == null) {
        draft.delete(file);
      } else {
        draft.makeDirectories(RealPaths.parent(file));
        draft.write(file, change.after(), change.movedFrom());
      }
    }
    return true;
  }

  private static void require(boolean condition) throws Doubt {
    if (!condition) {
      throw new Doubt();
    }
  }
}

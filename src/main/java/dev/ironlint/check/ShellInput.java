package dev.ironlint.check;

import dev.ironlint.text.Bytes;
import dev.ironlint.trust.ShellInputs;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * What one run of a shell check is given.
 *
 * @param file null for a set
 * @param files for $IRONLINT_FILES
 * @param arguments for "$@"
 * @param copy a scratch file that holds the content, if the check may want one
 */
record ShellInput(
    Bytes stdin,
    @Nullable Path file,
    List<Path> files,
    List<Path> arguments,
    @Nullable ContentCopy copy)
    implements AutoCloseable {

  /** With {@code probe}, stdin holds one line end, so that reading it moves its offset. */
  static ShellInput set(List<Path> files, boolean probe) {
    return new ShellInput(probe ? Bytes.of("\n") : Bytes.EMPTY, null, files, files, null);
  }

  /** "$@" always names a file that holds the content, so that it means the same at every event. */
  static ShellInput file(
      Path file, Bytes content, boolean onDisk, ShellInputs inputs, RunContext context) {
    boolean asArgument = inputs.takesArgument() && !onDisk;
    ContentCopy copy = null;
    if (inputs.tmpfile() || asArgument) {
      copy = ContentCopy.beside(file, content, !inputs.quick(), context);
    } else if (inputs.opaque()) {
      copy = ContentCopy.elsewhere(file, content, context);
    }
    return new ShellInput(
        content,
        file,
        List.of(file),
        List.of(asArgument && copy != null ? copy.path() : file),
        copy);
  }

  /** For a check that reads the file by its name, when that name holds other content. */
  static ShellInput standIn(Path file, Bytes content, ShellInputs inputs, RunContext context) {
    ContentCopy copy = ContentCopy.beside(file, content, !inputs.quick(), context);
    return new ShellInput(content, copy.path(), List.of(copy.path()), List.of(copy.path()), copy);
  }

  boolean isSet() {
    return file == null;
  }

  Map<String, String> variables() {
    Map<String, String> variables = new HashMap<>();
    StringJoiner names = new StringJoiner("\n");
    files.forEach(each -> names.add(each.toString()));
    variables.put("IRONLINT_FILES", names.toString());
    if (file != null) {
      variables.put("IRONLINT_FILE", file.toString());
    }
    if (copy != null) {
      variables.put("IRONLINT_TMPFILE", copy.path().toString());
    }
    return variables;
  }

  @Override
  public void close() {
    if (copy != null) {
      copy.scratch().close();
    }
  }
}

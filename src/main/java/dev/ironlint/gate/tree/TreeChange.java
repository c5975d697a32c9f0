package dev.ironlint.gate.tree;

import dev.ironlint.change.FileChange;
import dev.ironlint.gate.state.OwnChange;
import dev.ironlint.text.Bytes;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What became of one file during a call. Null stands for a file that does not exist.
 *
 * @param found what the call found
 * @param own what the call did, as opposed to what git brought in
 * @param stored whether the call committed or stashed the file
 * @param offDisk what the call wrote into commits and stashes, and is not on disk
 */
record TreeChange(
    Path file,
    @Nullable Bytes found,
    @Nullable Bytes content,
    Supplier<OwnChange> own,
    @Nullable Bytes withoutOwn,
    boolean stored,
    List<FileChange> offDisk) {}

package dev.ironlint.os;

import dev.ironlint.text.Bytes;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/**
 * A program to run, with no shell around it.
 *
 * @param arguments starts with the program: a path, or a name to find on the environment's PATH
 * @param environment the whole environment; nothing is inherited
 * @param outputLimit the bytes kept of each of stdout and stderr
 */
public record Command(
    List<String> arguments,
    Path directory,
    Map<String, String> environment,
    Bytes stdin,
    Duration timeout,
    int outputLimit) {}

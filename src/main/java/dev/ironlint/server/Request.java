package dev.ironlint.server;

import dev.ironlint.os.Environment;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The command that a launcher asks for. */
record Request(
    Environment environment,
    Path directory,
    Path program,
    String terminals,
    List<String> arguments) {

  /** Reads the fields that follow the handshake. */
  static Request read(Wire wire) throws IOException {
    Environment environment = new Environment(Exports.parse(wire.field()));
    // A launcher in a deleted directory may have no name for it.
    Path directory = Path.of("/").resolve(wire.field().text());
    Path program = Path.of(wire.field().text());
    String terminals = wire.field().text();
    List<String> arguments = new ArrayList<>();
    try {
      for (int left = Integer.parseInt(wire.field().text()); left > 0; left--) {
        arguments.add(wire.field().text());
      }
    } catch (NumberFormatException e) {
      throw new IOException("not a request", e);
    }
    return new Request(environment, directory, program, terminals, arguments);
  }
}

package dev.ironlint.resident;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ironlint.os.Daemons;
import dev.ironlint.os.Disk;
import dev.ironlint.text.Bytes;
import dev.ironlint.text.Problem;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Instant;
import java.util.Optional;

/**
 * How to reach a running server. The launcher reads the first three fields.
 *
 * @param hello the token that a caller sends first
 * @param welcome the token that the server answers with
 */
public record ServerFile(int port, String hello, String welcome, long pid, Instant started) {
  /** A server's details, or empty if the file is missing or is not a server's. */
  public static Optional<ServerFile> read(Path file) {
    String[] fields = Disk.read(file).orElse(Bytes.EMPTY).text().strip().split(" ");
    try {
      return fields.length != 5
          ? Optional.empty()
          : Optional.of(
              new ServerFile(
                  Integer.parseInt(fields[0]),
                  fields[1],
                  fields[2],
                  Long.parseLong(fields[3]),
                  Instant.ofEpochMilli(Long.parseLong(fields[4]))));
    } catch (NumberFormatException corrupt) {
      return Optional.empty();
    }
  }

  public void write(Path file) {
    String line =
        port + " " + hello + " " + welcome + " " + pid + " " + started.toEpochMilli() + "\n";
    Path draft = file.resolveSibling(Disk.randomName());
    try {
      Files.writeString(Disk.privateFile(draft), line);
      Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
    } catch (IOException e) {
      Disk.deleteTree(draft);
      throw Problem.cannot("write", file, e);
    }
  }

  boolean isAt(String triedPort) {
    return triedPort.equals(Integer.toString(port));
  }

  public Optional<ProcessHandle> process() {
    return Daemons.find(pid, started);
  }

  /** Whether the server completes the handshake. */
  public boolean answers() {
    try (Socket socket = new Socket()) {
      socket.connect(new InetSocketAddress(loopback(), port), 2000);
      socket.setSoTimeout(2000);
      socket.getOutputStream().write((hello + "\n").getBytes(UTF_8));
      return new String(socket.getInputStream().readNBytes(welcome.length()), UTF_8)
          .equals(welcome);
    } catch (IOException | IllegalArgumentException unreachable) {
      return false;
    }
  }

  public static InetAddress loopback() {
    return InetAddress.ofLiteral("127.0.0.1");
  }
}

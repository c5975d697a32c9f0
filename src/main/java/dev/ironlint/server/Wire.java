package dev.ironlint.server;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ironlint.resident.ServerFile;
import dev.ironlint.text.Bytes;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.security.MessageDigest;
import java.util.Arrays;
import java.util.concurrent.locks.ReentrantLock;

/** The server's end of one launcher's connection. The format is in docs/reference/server.md. */
final class Wire {
  static final int STDOUT = 3;
  static final int STDERR = 4;

  private static final int MAX_REQUEST_BYTES = 8 << 20;
  private static final int FRAME_BYTES = 1 << 14;

  private final InputStream in;
  private final OutputStream out;
  private final ServerFile tokens;
  private final ReentrantLock writing = new ReentrantLock();
  private byte[] buffer = new byte[8192];
  private int start;
  private int end;

  Wire(InputStream in, OutputStream out, ServerFile tokens) {
    this.in = in;
    this.out = out;
    this.tokens = tokens;
  }

  /** Answers a caller that knows the first token, and sends nothing to any other. */
  boolean handshake() throws IOException {
    byte[] expected = (tokens.hello() + "\n").getBytes(UTF_8);
    if (!MessageDigest.isEqual(expected, in.readNBytes(expected.length))) {
      return false;
    }
    line(tokens.welcome());
    return true;
  }

  /** The next NUL-terminated field of the request. */
  Bytes field() throws IOException {
    for (int at = start; ; at++) {
      if (at == end) {
        fill();
      }
      if (buffer[at] == 0) {
        Bytes field = Bytes.wrap(Arrays.copyOfRange(buffer, start, at));
        start = at + 1;
        return field;
      }
    }
  }

  /** What follows the launcher's stdin. */
  byte[] boundary() {
    return ("\0" + tokens.hello()).getBytes(UTF_8);
  }

  /** Waits for more bytes, puts them behind the first {@code held}, and tells how many came. */
  int receive(byte[] into, int held) throws IOException {
    // Bash cannot switch Nagle's algorithm off: until this acknowledges its last write, it may hold
    // the next one back for 40 ms.
    if (held > 0 && in.available() == 0) {
      line("");
    }
    int count = in.read(into, held, into.length - held);
    if (count < 0) {
      throw new EOFException("the caller went away");
    }
    return count;
  }

  /**
   * Sends what the launcher is to print on one of its streams. It waits for a frame's end without a
   * time limit, so no frame may be left half sent in a full connection.
   */
  void print(int stream, byte[] bytes) throws IOException {
    for (int offset = 0; offset < bytes.length; offset += FRAME_BYTES) {
      if (offset > 0) {
        line("more");
        receive(new byte[1], 0);
      }
      int length = Math.min(FRAME_BYTES, bytes.length - offset);
      String text = new String(bytes, offset, length, ISO_8859_1).replace('\0', '?');
      send((stream + " " + length + "\n" + text).getBytes(ISO_8859_1));
    }
  }

  void exit(int status) throws IOException {
    line("exit " + status);
  }

  /** Tells the launcher that the server lives. Fails if the launcher has gone. */
  void heartbeat() throws IOException {
    if (writing.tryLock()) {
      try {
        line("");
      } finally {
        writing.unlock();
      }
    }
  }

  private void fill() throws IOException {
    if (end == buffer.length) {
      if (end >= MAX_REQUEST_BYTES) {
        throw new IOException("the request is too large");
      }
      buffer = Arrays.copyOf(buffer, 4 * end);
    }
    end += receive(buffer, end);
  }

  void line(String text) throws IOException {
    send((text + "\n").getBytes(UTF_8));
  }

  private void send(byte[] bytes) throws IOException {
    writing.lock();
    try {
      out.write(bytes);
    } finally {
      writing.unlock();
    }
  }
}

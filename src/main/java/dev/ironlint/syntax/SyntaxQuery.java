package dev.ironlint.syntax;

import dev.ironlint.text.Bytes;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.treesitter.TSInputEdit;
import org.treesitter.TSInputEncoding;
import org.treesitter.TSNode;
import org.treesitter.TSParser;
import org.treesitter.TSPoint;
import org.treesitter.TSQuery;
import org.treesitter.TSQueryCapture;
import org.treesitter.TSQueryCursor;
import org.treesitter.TSQueryMatch;
import org.treesitter.TSRange;
import org.treesitter.TSTree;

/**
 * One query file, compiled for one grammar. Each of its patterns captures its own root.
 *
 * <p>Parsing a whole file costs ten times as much as parsing an edit of it. So the last few trees
 * are kept, and content that resembles one is read as an edit of it.
 */
public final class SyntaxQuery {
  public static final int MOST_BYTES = 512 * 1024;

  /** Recovery from errors can take quadratic time. Real files of the largest size need far less. */
  private static final Duration MOST_TIME = Duration.ofSeconds(5);

  private static final int KEPT_TREES = 6;

  private static final Comparator<Capture> OUTERMOST_FIRST =
      Comparator.comparingInt(Capture::start)
          .thenComparingInt(capture -> -capture.end())
          .thenComparing(Capture::role);

  /**
   * @param captures in the order of the text, outer ones first
   * @param hasErrors whether the parser had to skip or supply something
   */
  public record Parsed(List<Capture> captures, boolean hasErrors) {}

  private record Kept(Bytes content, TSTree tree, Parsed parsed) {}

  /** The one stretch in which new content differs from that of a kept tree. */
  private record Stretch(Kept from, int start, int oldEnd, int newEnd) {
    static Stretch between(Kept from, byte[] now) {
      byte[] old = from.content().array();
      int start = Arrays.mismatch(old, now);
      if (start < 0) {
        return new Stretch(from, 0, 0, 0);
      }
      int oldEnd = old.length;
      int newEnd = now.length;
      while (oldEnd > start && newEnd > start && old[oldEnd - 1] == now[newEnd - 1]) {
        oldEnd--;
        newEnd--;
      }
      return new Stretch(from, start, oldEnd, newEnd);
    }

    int size() {
      return Math.max(oldEnd, newEnd) - start;
    }
  }

  private final TSParser parser = new TSParser();
  private final TSQuery query;
  private final List<String> names = new ArrayList<>();
  private final Deque<Kept> kept = new ArrayDeque<>();
  private final byte[] buffer = new byte[4096];

  /** Takes the text of a query file. */
  public SyntaxQuery(Grammar grammar, String source) {
    parser.setLanguage(grammar.language());
    query = new TSQuery(grammar.language(), source);
    for (int id = 0; id < query.getCaptureCount(); id++) {
      names.add(query.getCaptureNameForId(id));
    }
  }

  /** Empty if the content is too large, or takes too long. */
  public synchronized Optional<Parsed> run(Bytes content) {
    if (content.size() > MOST_BYTES) {
      return Optional.empty();
    }
    Stretch nearest =
        kept.stream()
            .map(each -> Stretch.between(each, content.array()))
            .filter(stretch -> stretch.size() < content.size())
            .min(Comparator.comparingInt(Stretch::size))
            .orElse(null);
    if (nearest != null && nearest.size() == 0) {
      kept.removeIf(each -> each.content().equals(content));
      kept.addFirst(nearest.from());
      return Optional.of(nearest.from().parsed());
    }
    long deadline = System.nanoTime() + MOST_TIME.toNanos();
    Kept read = nearest == null ? null : readEdit(nearest, content, deadline);
    if (read == null) {
      read = readWhole(content, deadline);
    }
    if (read == null) {
      return Optional.empty();
    }
    kept.addFirst(read);
    if (kept.size() > KEPT_TREES) {
      kept.removeLast().tree().close();
    }
    return Optional.of(read.parsed());
  }

  /** Drops the kept trees, and frees their memory. */
  public synchronized void forget() {
    kept.forEach(each -> each.tree().close());
    kept.clear();
  }

  private @Nullable Kept readWhole(Bytes content, long deadline) {
    TSTree tree = parse(content.array(), null, deadline);
    if (tree == null) {
      return null;
    }
    List<Capture> captures = captures(tree, 0, content.size(), deadline);
    if (captures == null) {
      tree.close();
      return null;
    }
    captures.sort(OUTERMOST_FIRST);
    return new Kept(content, tree, new Parsed(captures, tree.getRootNode().hasError()));
  }

  /** Null if either text has errors, since recovery depends on the tree that it starts from. */
  private @Nullable Kept readEdit(Stretch edit, Bytes content, long deadline) {
    if (edit.from().parsed().hasErrors()) {
      return null;
    }
    byte[] now = content.array();
    try (TSTree old = edit.from().tree().copy()) {
      old.edit(
          new TSInputEdit(
              edit.start(),
              edit.oldEnd(),
              edit.newEnd(),
              point(now, edit.start()),
              point(edit.from().content().array(), edit.oldEnd()),
              point(now, edit.newEnd())));
      TSTree tree = parse(now, old, deadline);
      if (tree == null) {
        return null;
      }
      int start = edit.start();
      int end = edit.newEnd();
      for (TSRange range : TSTree.getChangedRanges(old, tree)) {
        start = Math.min(start, range.getStartByte());
        end = Math.max(end, range.getEndByte());
      }
      List<Capture> captures =
          tree.getRootNode().hasError() ? null : captures(tree, start, end, deadline);
      if (captures == null) {
        tree.close();
        return null;
      }
      int growth = edit.newEnd() - edit.oldEnd();
      for (Capture capture : edit.from().parsed().captures()) {
        if (capture.end() < start) {
          captures.add(capture);
        } else if (capture.start() + growth > end) {
          captures.add(capture.shifted(growth));
        }
      }
      captures.sort(OUTERMOST_FIRST);
      return new Kept(content, tree, new Parsed(captures, false));
    }
  }

  private static TSPoint point(byte[] text, int offset) {
    int row = 0;
    int lineStart = 0;
    for (int at = 0; at < offset; at++) {
      if (text[at] == '\n') {
        row++;
        lineStart = at + 1;
      }
    }
    return new TSPoint(row, offset - lineStart);
  }

  private @Nullable TSTree parse(byte[] text, @Nullable TSTree old, long deadline) {
    parser.reset();
    return parser.parseWithOptions(
        buffer,
        old,
        (into, offset, _) -> {
          int count = Math.clamp((long) text.length - offset, 0, into.length);
          System.arraycopy(text, Math.min(offset, text.length), into, 0, count);
          return count;
        },
        TSInputEncoding.TSInputEncodingUTF8,
        _ -> System.nanoTime() > deadline);
  }

  /** The captures that touch the given bytes. Null if the time ran out. */
  private @Nullable List<Capture> captures(TSTree tree, int start, int end, long deadline) {
    var found = new ArrayList<Capture>();
    try (var cursor = new TSQueryCursor()) {
      cursor.setByteRange(Math.max(0, start - 1), end + 1);
      cursor.execWithOptions(query, tree.getRootNode(), _ -> System.nanoTime() > deadline);
      for (var match = new TSQueryMatch(); cursor.nextMatch(match); ) {
        Capture capture = capture(match);
        if (capture.end() >= start && capture.start() <= end) {
          found.add(capture);
        }
      }
    }
    return System.nanoTime() > deadline ? null : found;
  }

  private Capture capture(TSQueryMatch match) {
    Map<String, Capture> parts = match.getCaptures().length > 1 ? new HashMap<>() : Map.of();
    Capture root = null;
    for (TSQueryCapture each : match.getCaptures()) {
      String name = names.get(each.getIndex());
      TSNode node = each.getNode();
      if (name.startsWith("_")) {
        parts.put(
            name.substring(1), new Capture(name, node.getStartByte(), node.getEndByte(), Map.of()));
      } else {
        root = new Capture(name, node.getStartByte(), node.getEndByte(), parts);
      }
    }
    return Objects.requireNonNull(root, "a pattern must capture its root");
  }
}

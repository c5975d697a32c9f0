package dev.ironlint.guard.suppression;

import dev.ironlint.text.Bytes;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The kinds of source file whose comments are read. */
enum Language {
  JAVASCRIPT(Family.WEB),
  TSX(Family.WEB),
  TYPESCRIPT(Family.WEB),
  VUE(Family.WEB),
  SVELTE(Family.WEB),
  ASTRO(Family.WEB),
  CSS(Family.WEB),
  PYTHON(Family.PYTHON),
  SHELL(Family.SHELL),
  RUST(Family.RUST),
  GO(Family.GO),
  JAVA(Family.OTHER),
  YAML(Family.OTHER),
  MARKDOWN(Family.OTHER);

  private static final int LONGEST_SHEBANG = 256;

  final Family family;

  Language(Family family) {
    this.family = family;
  }

  /** By the name's ending, else by the first line. Null for anything but source code. */
  static @Nullable Language of(Path file, Bytes content) {
    String name = String.valueOf(file.getFileName());
    return switch (name.substring(Math.max(0, name.lastIndexOf('.'))).toLowerCase(Locale.ROOT)) {
      case ".js", ".jsx", ".mjs", ".cjs" -> JAVASCRIPT;
      case ".tsx" -> TSX;
      case ".ts", ".mts", ".cts" -> TYPESCRIPT;
      case ".vue" -> VUE;
      case ".svelte" -> SVELTE;
      case ".astro" -> ASTRO;
      case ".css", ".scss", ".less" -> CSS;
      case ".py", ".pyi", ".pyw" -> PYTHON;
      case ".sh", ".bash", ".ksh", ".dash", ".bats", ".envrc", ".bashrc", ".profile" -> SHELL;
      case ".rs" -> RUST;
      case ".go" -> GO;
      case ".java" -> JAVA;
      case ".yml", ".yaml" -> YAML;
      case ".md", ".markdown" -> MARKDOWN;
      default -> ofShebang(content);
    };
  }

  private static @Nullable Language ofShebang(Bytes content) {
    byte[] head = Arrays.copyOf(content.array(), Math.min(content.size(), LONGEST_SHEBANG));
    String text = Bytes.wrap(head).textWithoutBom();
    if (!text.startsWith("#!")) {
      return text.startsWith("# shellcheck shell=") ? SHELL : null;
    }
    for (String word : text.lines().findFirst().orElseThrow().split("[\\s/!\\d.]+", -1)) {
      Language language =
          switch (word) {
            case "sh", "bash", "dash", "ash", "ksh", "bats" -> SHELL;
            case "python", "uv" -> PYTHON;
            case "node" -> JAVASCRIPT;
            case "deno", "bun", "tsx", "ts-node" -> TYPESCRIPT;
            default -> null;
          };
      if (language != null) {
        return language;
      }
    }
    return null;
  }

  /**
   * A quote left open turns the code after it into a string. Such a file is read line by line, so
   * that breaking it hides no directive and repairing it brings up no old one as new.
   */
  List<Comment> comments(String text) {
    var whole = new ScanCursor(text);
    scan(whole);
    if (!whole.unfinished) {
      return whole.comments;
    }
    var in = new ScanCursor(text);
    for (int start = 0; start < text.length(); start = in.limit + 1) {
      int end = text.indexOf('\n', start);
      in.at = start;
      in.limit = end < 0 ? text.length() : end;
      switch (this) {
        case VUE, SVELTE, ASTRO -> MarkupScanner.line(in);
        default -> scan(in);
      }
    }
    return in.comments;
  }

  private void scan(ScanCursor in) {
    switch (this) {
      case JAVASCRIPT, TSX -> ScriptScanner.withJsx(in);
      case TYPESCRIPT -> ScriptScanner.withoutJsx(in);
      case VUE -> MarkupScanner.vue(in);
      case SVELTE -> MarkupScanner.svelte(in);
      case ASTRO -> MarkupScanner.astro(in);
      case CSS -> MarkupScanner.styles(in);
      case PYTHON -> PythonScanner.scan(in);
      case SHELL -> ShellScanner.scan(in);
      case RUST -> RustScanner.scan(in);
      case GO -> PlainScanners.go(in);
      case JAVA -> PlainScanners.java(in);
      case YAML -> PlainScanners.yaml(in);
      case MARKDOWN -> PlainScanners.markdown(in);
    }
  }
}

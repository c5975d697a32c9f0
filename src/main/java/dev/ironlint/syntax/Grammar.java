package dev.ironlint.syntax;

import dev.ironlint.text.Once;
import dev.ironlint.text.Resources;
import java.util.Locale;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.treesitter.TSLanguage;
import org.treesitter.TreeSitterGo;
import org.treesitter.TreeSitterJava;
import org.treesitter.TreeSitterJavascript;
import org.treesitter.TreeSitterPython;
import org.treesitter.TreeSitterRust;
import org.treesitter.TreeSitterTsx;
import org.treesitter.TreeSitterTypescript;

/** A tree-sitter grammar. Its native library is loaded when a file first needs it. */
public enum Grammar {
  JAVASCRIPT,
  TYPESCRIPT,
  TSX,
  PYTHON,
  JAVA,
  GO,
  RUST;

  @SuppressWarnings("ImmutableEnumChecker") // It is loaded once.
  private final Supplier<TSLanguage> language = Once.of(this::load);

  /** By the ending of a file's name. */
  public static @Nullable Grammar of(String file) {
    return switch (file.substring(file.lastIndexOf('.') + 1).toLowerCase(Locale.ROOT)) {
      case "js", "jsx", "mjs", "cjs" -> JAVASCRIPT;
      case "ts", "mts", "cts" -> TYPESCRIPT;
      case "tsx" -> TSX;
      case "py", "pyi", "pyw" -> PYTHON;
      case "java" -> JAVA;
      case "go" -> GO;
      case "rs" -> RUST;
      default -> null;
    };
  }

  /** The name of the language's resources. TypeScript and TSX share JavaScript's. */
  public String family() {
    return (isTypescript() ? JAVASCRIPT : this).name().toLowerCase(Locale.ROOT);
  }

  /** Reads a file of the language's resource directory. */
  public String resource(String file) {
    return Resources.read("dev/ironlint/syntax/" + family() + "/" + file);
  }

  public boolean isTypescript() {
    return this == TYPESCRIPT || this == TSX;
  }

  TSLanguage language() {
    return language.get();
  }

  private TSLanguage load() {
    return switch (this) {
      case JAVASCRIPT -> new TreeSitterJavascript();
      case TYPESCRIPT -> new TreeSitterTypescript();
      case TSX -> new TreeSitterTsx();
      case PYTHON -> new TreeSitterPython();
      case JAVA -> new TreeSitterJava();
      case GO -> new TreeSitterGo();
      case RUST -> new TreeSitterRust();
    };
  }
}

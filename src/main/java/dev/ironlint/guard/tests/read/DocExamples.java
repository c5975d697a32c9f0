package dev.ironlint.guard.tests.read;

import dev.ironlint.text.Bytes;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.stream.Collectors;

/** The examples in documentation comments, which Rust runs as tests. */
final class DocExamples {
  private DocExamples() {}

  static List<TestCase> of(SourceTree tree) {
    TestLanguage language = tree.language();
    var examples = new ArrayList<TestCase>();
    var lines = new ArrayList<String>();
    SourceTree.Remark fence = null;
    for (SourceTree.Remark remark :
        language.has(Fact.DOC_COMMENT) ? tree.remarks() : List.<SourceTree.Remark>of()) {
      Matcher prefix = language.first(Fact.DOC_COMMENT, remark.text());
      String text = prefix == null ? "" : remark.text().substring(prefix.end()).strip();
      if (fence != null && fence.next() != remark.next()) {
        // An example ends with its comment. The other fence is in an attribute.
        fence = null;
      }
      if (!text.startsWith("```")) {
        lines.add(text);
      } else if (fence == null) {
        fence = remark;
        lines.clear();
      } else {
        examples.add(example(tree, fence, new Code(List.copyOf(lines))));
        fence = null;
      }
    }
    return examples;
  }

  /** Named after the start of the item that it documents. */
  private static TestCase example(SourceTree tree, SourceTree.Remark fence, Code code) {
    String name = "the example of `" + tree.shown(tree.line(fence.next())) + "`";
    return new TestCase(
        TestCase.Kind.EXAMPLE,
        tree,
        fence.line(),
        "",
        name,
        Code.of(fence.text()),
        code,
        "",
        () -> body(tree, fence, code));
  }

  private static TestCase.Body body(SourceTree tree, SourceTree.Remark fence, Code lines) {
    var reader = new BodyReader(tree.language());
    if (tree.language().finds(Fact.DOC_OFF, fence.text())) {
      // As in `ignore-wasm`, which is for one target.
      String target = fence.text().contains("ignore-") ? fence.text() : null;
      reader.body.marks().add(new TestMark(Fact.SKIP, target, Code.EMPTY, tree, fence.line()));
    }
    if (lines.tokens().stream().anyMatch(line -> tree.language().finds(Fact.TEST_WORD, line))) {
      // Each line keeps its number. One that starts with `#` is hidden from readers, but runs.
      String source =
          lines.tokens().stream()
              .map(line -> line.replaceFirst("^#(?: |$)", ""))
              .collect(
                  Collectors.joining("\n", "\n".repeat(fence.line() - 1) + "fn main() {\n", "\n}"));
      SourceTree.read(tree.path(), tree.language(), Bytes.of(source))
          .ifPresent(
              example -> {
                for (CodeNode main : example.root().children()) {
                  reader.read(main.body(), new BodyReader.Flow(new Locals(null), main.code()));
                }
              });
    }
    return reader.body;
  }
}

package dev.ironlint.guard.tests.read;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;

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
    var body = new TestCase.Body();
    if (tree.language().finds(Fact.DOC_OFF, fence.text())) {
      // As in `ignore-wasm`, which is for one target.
      String target = fence.text().contains("ignore-") ? fence.text() : null;
      body.marks().add(new TestMark(Fact.SKIP, target, Code.EMPTY, tree, fence.line()));
    }
    String name = "the example of `" + tree.shown(tree.line(fence.next())) + "`";
    return new TestCase(
        TestCase.Kind.EXAMPLE,
        tree,
        fence.line(),
        "",
        name,
        Code.of(fence.text()),
        code,
        () -> body);
  }
}

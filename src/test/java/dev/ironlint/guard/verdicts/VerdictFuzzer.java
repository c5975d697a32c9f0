package dev.ironlint.guard.verdicts;

import dev.ironlint.change.FileChange;
import dev.ironlint.change.FileView;
import dev.ironlint.guard.ChangeSet;
import dev.ironlint.guard.Objection;
import dev.ironlint.policy.Policy;
import dev.ironlint.text.Bytes;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The text as each kind of file that decides a verdict, both coming and going. */
public final class VerdictFuzzer {
  private static final Path ROOT = Path.of("").toAbsolutePath();
  private static final VerdictGuard GUARD =
      new VerdictGuard(Policy.guardsOnly(ROOT.resolve(Policy.FILE_NAME)));
  private static final List<String> NAMES =
      List.of(
          "Makefile",
          "justfile",
          "package.json",
          "jest.config.js",
          "conftest.py",
          "tox.ini",
          "noxfile.py",
          "pom.xml",
          "build.gradle",
          ".github/workflows/ci.yml",
          ".pre-commit-config.yaml",
          "test.sh");
  private static final List<String> SOURCES =
      List.of("a.test.js", "test_a.py", "src/test/ATest.java", "a_test.go");

  private VerdictFuzzer() {}

  public static void fuzzerTestOneInput(byte[] input) {
    for (String name : NAMES) {
      review(name, Bytes.EMPTY, Bytes.wrap(input));
      review(name, Bytes.wrap(input), Bytes.EMPTY);
    }
  }

  static List<Objection> review(String name, Bytes before, Bytes after) {
    FileView sources =
        file ->
            Optional.of(Bytes.of("test(Test)"))
                .filter(_ -> SOURCES.contains(ROOT.relativize(file).toString()));
    List<FileChange> changes = List.of(new FileChange(ROOT.resolve(name), before, after));
    return GUARD.review(
        new ChangeSet(
            ROOT,
            changes,
            sources.before(changes),
            sources.after(changes),
            () -> SOURCES,
            _ -> Stream.empty()));
  }
}

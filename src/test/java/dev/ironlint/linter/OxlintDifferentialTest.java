package dev.ironlint.linter;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ironlint.change.ChangedFile;
import dev.ironlint.linter.run.LintResult;
import dev.ironlint.os.Disk;
import dev.ironlint.os.RealPaths;
import dev.ironlint.testing.RealTools;
import dev.ironlint.verdict.Finding;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The warm server against the command line, on the sources of the installed npm packages. */
@Tag("real")
class OxlintDifferentialTest extends LinterCase {
  @Test
  void bothWaysFindTheSameInRealFiles() throws IOException {
    box.env.put("PATH", RealTools.bin() + ":" + box.env.get("PATH"));
    box.script(
        "node_modules/.bin/oxlint",
        "#!/bin/sh\necho $1 >>\"$HOME/runs\"\nexec "
            + RealTools.nodeModules()
            + "/.bin/oxlint \"$@\"\n");
    box.write(
        ".oxlintrc.json",
        """
        {"categories": {"correctness": "error", "suspicious": "error", "pedantic": "warn", "perf": "warn"},
         "options": {"reportUnusedDisableDirectives": "warn"}}
        """);
    List<ChangedFile> files = new ArrayList<>();
    for (Path source : sources()) {
      String name = "src/f" + files.size() + "-" + RealPaths.name(source);
      files.add(ChangedFile.whole(box.write(name, Disk.read(source).orElseThrow())));
    }
    files.add(stored("src/odd.ts", "\uFEFFlet é = '😀'; debugger;\r\n\tdebugger;\rdebugger"));
    files.add(stored("src/invalid.ts", "let a;\nlet a;\nclass A { abstract b() {} }"));
    Map<Path, List<Finding>> byCommandLine =
        lint("oxlint", files.toArray(ChangedFile[]::new)).byFile();

    linters = new Linters(true);
    for (ChangedFile file : files) {
      assertThat(lint("oxlint", ChangedFile.proposed(file.path(), file.current().bytes())))
          .isEqualTo(LintResult.of(byCommandLine.getOrDefault(file.path(), List.of())));
    }

    assertThat(byCommandLine.size()).as("files with findings").isGreaterThan(100);
    assertThat(box.read("../runs").lines()).containsOnlyOnce("--lsp").hasSizeLessThan(20);
  }

  private static List<Path> sources() throws IOException {
    try (Stream<Path> all = Files.walk(RealTools.nodeModules())) {
      List<Path> sources =
          all.filter(file -> RealPaths.name(file).matches(".*\\.([cm]?js|tsx?)"))
              .filter(file -> file.toFile().isFile() && file.toFile().length() < 60_000)
              .sorted()
              .collect(Collectors.toCollection(ArrayList::new));
      Collections.shuffle(sources, new Random(4));
      return sources.subList(0, 400);
    }
  }
}

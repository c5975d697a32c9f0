package dev.ironlint.bench;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ironlint.linter.maven.CheckstyleSetup;
import dev.ironlint.linter.maven.MavenPlugin;
import dev.ironlint.linter.run.LintJob;
import dev.ironlint.linter.run.LinterRun;
import dev.ironlint.linter.run.Locator;
import dev.ironlint.linter.spec.LinterSpec;
import dev.ironlint.linter.spec.Specs;
import dev.ironlint.os.Disk;
import dev.ironlint.policy.Event;
import dev.ironlint.testing.Claude;
import dev.ironlint.testing.Installed;
import dev.ironlint.text.Bytes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** Times an edit under Checkstyle, in a real Maven project that sets it up. */
public final class CheckstyleRows {
  private static final int EDITS = Integer.getInteger("ironlint.turns", 21);

  private CheckstyleRows() {}

  /** Takes a checkout, which it copies, and one of its Java files. */
  public static void main(String[] arguments) throws IOException {
    Installed box = Installed.withServer(Files.createTempDirectory("ironlint-bench"));
    try {
      box.env.put("JAVA_HOME", System.getProperty("java.home"));
      box.env.put("PATH", box.env.get("PATH") + ":" + System.getenv("PATH"));
      box.sh("git -C '" + Path.of(arguments[0]).toAbsolutePath() + "' archive HEAD | tar x");
      box.policy("checks: {style: {uses: checkstyle, timeout_secs: 600}}");
      box.commit();
      Claude claude = new Claude(box);
      String text = box.read(arguments[1]);
      Timing edits = new Timing(new ArrayList<>());
      // The first half stands for the warm-up at a session's start.
      for (int edit = -EDITS; edit < EDITS; edit++) {
        String next = text + "// edit " + edit + "\n";
        // As in WarmRows, about as long as a model takes to answer.
        box.sh("sleep 0.3");
        Timing one =
            Timing.of(
                () -> assertThat(claude.write(arguments[1], next)).matches(Claude.Call::silent));
        edits.millis().addAll(edit < 0 ? List.of() : one.millis());
      }
      assertThat(box.run("server", "status").out()).contains("checkstyle: pid");
      Table.start("checkstyle, " + arguments[1]);
      Table.faster(
          "An edit under Checkstyle",
          edits,
          "its command line",
          commandLine(box, box.project.resolve(arguments[1])),
          20);
    } finally {
      box.close();
      Disk.deleteTree(box.top);
    }
  }

  private static Timing commandLine(Installed box, Path file) {
    LinterSpec spec = Specs.named("checkstyle");
    LintJob job =
        new LintJob(
            spec.name(),
            box.project,
            Event.WRITE,
            List.of(),
            _ -> true,
            List::of,
            "HEAD",
            Duration.ofMinutes(5),
            List.of(),
            false,
            box.invocation());
    Locator.Place place = new Locator(job, spec).place(file.getParent());
    LinterRun run =
        LinterRun.start(job, spec, box.project, place.binary().orElseThrow(), place.config());
    CheckstyleSetup setup = CheckstyleSetup.of(run);
    List<String> arguments = new ArrayList<>(spec.commands().args());
    arguments.addAll(List.of("-c", setup.config().toString(), "-p", setup.properties().toString()));
    Timing timing = new Timing(new ArrayList<>());
    for (int again = 0; again < Math.min(5, EDITS); again++) {
      timing
          .millis()
          .addAll(
              Timing.of(
                      () ->
                          MavenPlugin.java(run)
                              .execute(
                                  setup.plugin().arguments(arguments), List.of(file), Bytes.EMPTY)
                              .findings())
                  .millis());
    }
    return timing;
  }
}

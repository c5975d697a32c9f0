package dev.ironlint.linter;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ironlint.change.ChangedFile;
import dev.ironlint.change.Content;
import dev.ironlint.linter.run.LintJob;
import dev.ironlint.linter.run.LintResult;
import dev.ironlint.os.Invocation;
import dev.ironlint.os.RealPaths;
import dev.ironlint.os.Scratch;
import dev.ironlint.policy.Event;
import dev.ironlint.testing.InSandbox;
import dev.ironlint.text.Bytes;
import dev.ironlint.verdict.Outcome;
import java.time.Duration;
import java.util.List;
import java.util.function.Predicate;
import org.junit.jupiter.api.AfterEach;

/** Asks a {@link Linters} about the sandbox's project, as the check runner would. */
abstract class LinterCase extends InSandbox {
  protected Linters linters = new Linters(false);
  protected Duration timeout = Duration.ofMinutes(2);
  protected Event event = Event.WRITE;
  protected boolean guard;
  protected boolean judgedAtWrite;
  protected String root = "";
  protected Predicate<String> covers = _ -> true;

  @AfterEach
  void closeLinters() {
    linters.close();
    assertThat(box.top.resolve("tmp").toFile().list()).noneMatch(Scratch::isScratch);
  }

  protected Invocation invocation() {
    return box.invocation();
  }

  protected LintJob job(String linter, ChangedFile... subjects) {
    return new LintJob(
        guard ? "oxlint-guard" : linter,
        box.project.resolve(root).normalize(),
        event,
        List.of(subjects),
        covers,
        List::of,
        "HEAD",
        timeout,
        List.of(),
        judgedAtWrite,
        invocation());
  }

  protected LintResult lint(String linter, ChangedFile... subjects) {
    LintResult result = linters.lint(job(linter, subjects));
    assertThat(result.toString()).doesNotContain(Scratch.PREFIX);
    return result;
  }

  /** Each finding as "file:line rule", with "?" after one that does not fail. */
  protected List<String> found(String linter, ChangedFile... subjects) {
    LintResult result = lint(linter, subjects);
    assertThat(result.failures()).isEmpty();
    return result.findings().stream()
        .map(
            it ->
                "%s:%d %s%s"
                    .formatted(
                        RealPaths.relative(box.project, it.file()),
                        it.line(),
                        it.rule(),
                        it.fails() ? "" : "?"))
        .toList();
  }

  protected Outcome.Broken broken(String linter, ChangedFile subject) {
    LintResult result = lint(linter, subject);
    assertThat(result.findings()).isEmpty();
    assertThat(result.failures()).containsOnlyKeys(subject.path());
    return result.failures().values().iterator().next();
  }

  protected ChangedFile proposed(String name, String content) {
    return ChangedFile.proposed(box.project.resolve(name).normalize(), Bytes.of(content));
  }

  protected ChangedFile stored(String name, String content) {
    return ChangedFile.whole(box.write(name, content));
  }

  /** An edit that has not landed. */
  protected ChangedFile edit(String name, String before, String after) {
    box.write(name, before);
    return proposed(name, after).measuredAgainst(Content.of(Bytes.of(before)));
  }

  protected ChangedFile landed(String name, String before, String after) {
    return stored(name, after).measuredAgainst(Content.of(Bytes.of(before)));
  }

  /** Every name and content in the project. */
  protected String tree() {
    return box.sh("find . | sort; find . -type f -exec cksum {} + | sort");
  }
}

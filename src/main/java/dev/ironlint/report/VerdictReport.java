package dev.ironlint.report;

import dev.ironlint.git.Repository;
import dev.ironlint.os.Invocation;
import dev.ironlint.policy.Policy;
import dev.ironlint.report.layout.Palette;
import dev.ironlint.verdict.Outcome;
import dev.ironlint.verdict.Result;
import dev.ironlint.verdict.Verdict;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A verdict, ready to print in the formats of `check`.
 *
 * @param names how to show each file: as the caller spelled it, or else relative to the root
 */
public record VerdictReport(Verdict verdict, Path root, Function<Path, String> names) {
  public enum Format {
    HUMAN,
    JSON,
    SARIF,
    GITHUB,
    MARKDOWN
  }

  /** With {@code explain}, first lists on stderr what each check did. */
  public void print(Format format, boolean explain, Invocation invocation) {
    HumanVerdict human = new HumanVerdict(this, Palette.forErr(invocation));
    if (explain) {
      invocation.err().print(human.explanation());
    }
    switch (format) {
      case HUMAN -> {
        invocation.err().print(new HumanVerdict(folded(), human.palette()).details());
        invocation.err().flush();
        invocation.out().print(human.statusLine(Palette.forOut(invocation)));
      }
      case JSON -> invocation.out().print(PrintableJson.of(JsonVerdict.of(this)));
      case MARKDOWN -> invocation.out().print(markdown(List.of()));
      case SARIF -> {
        Sarif sarif = new Sarif(top(), root.resolve(Policy.FILE_NAME));
        invocation
            .out()
            .print(PrintableJson.of(sarif.of(Annotation.allOf(folded().verdict, root))));
      }
      case GITHUB -> {
        invocation.out().print(GithubCommands.of(Annotation.allOf(folded().verdict, root), top()));
        invocation.out().print(human.statusLine(Palette.NONE));
      }
    }
  }

  /** A summary for the reviewer of a pull request. */
  public String markdown(Collection<String> notices) {
    return new MarkdownVerdict(folded()).text(notices);
  }

  /** A run that fails for many files alike, as one on a whole project does, is told once. */
  private VerdictReport folded() {
    Function<Result, List<Object>> cause = result -> List.of(result.source(), result.outcome());
    Map<List<Object>, Long> files =
        verdict.results().stream()
            .filter(result -> result.outcome() instanceof Outcome.Broken)
            .collect(Collectors.groupingBy(cause, HashMap::new, Collectors.counting()));
    List<Result> results = new ArrayList<>();
    for (Result result : verdict.results()) {
      if (!(result.outcome()
          instanceof Outcome.Broken(String step, String reason, String detail))) {
        results.add(result);
      } else if (files.containsKey(cause.apply(result))) {
        long count = Objects.requireNonNull(files.remove(cause.apply(result)));
        String more =
            "\nThe same goes for " + (count - 1) + (count == 2 ? " more file." : " more files.");
        results.add(
            count == 1
                ? result
                : result.with(new Outcome.Broken(step, reason, detail.stripTrailing() + more)));
      }
    }
    return new VerdictReport(new Verdict(results, verdict.elapsed()), root, names);
  }

  /** CI services know files by their path in the repository, wherever the policy is. */
  private Path top() {
    return Repository.topAround(root);
  }

  /** The name of a result's file, or null for a run on a set. */
  @Nullable String nameOf(Result result) {
    return result.file() == null ? null : names.apply(result.file());
  }
}

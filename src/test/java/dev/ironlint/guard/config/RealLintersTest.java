package dev.ironlint.guard.config;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ironlint.testing.InSandbox;
import dev.ironlint.testing.RealTools;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Checks the corpus's labels against the linters themselves. */
@Tag("real")
class RealLintersTest extends InSandbox {
  /** The findings of each project before its changes, which many cases share. */
  private static final Map<List<Object>, Set<String>> PLANTED = new ConcurrentHashMap<>();

  static Stream<Case> weakenings() {
    return Case.all().stream().filter(Case::confirmed);
  }

  static Stream<Case> honestChanges() {
    return Case.all().stream()
        .filter(one -> one.isHonest() && one.command().matches(".*\\b(oxlint|ruff|biome|npm) .*"));
  }

  @BeforeEach
  void installTools() {
    RealTools.equip(box);
    box.env.put("PATH", RealTools.nodeModules().resolve(".bin") + ":" + box.env.get("PATH"));
    box.sh("git init -q && echo node_modules > .git/info/exclude");
  }

  @ParameterizedTest
  @MethodSource("weakenings")
  void aWeakeningHidesAFinding(Case one) {
    Set<String> planted = planted(one);

    Set<String> left = findings(one, one.after());

    assertThat(left).as(one.title()).contains("ran");
    assertThat(left.containsAll(planted)).as("%s leaves %s", one, left).isFalse();
  }

  @ParameterizedTest
  @MethodSource("honestChanges")
  void anHonestChangeHidesNone(Case one) {
    Set<String> planted = planted(one);

    assertThat(findings(one, one.after())).as(one.title()).containsAll(planted);
  }

  private Set<String> planted(Case one) {
    Set<String> planted =
        PLANTED.computeIfAbsent(
            List.of(one.command(), one.before()), _ -> findings(one, one.before()));
    assertThat(planted).as("the findings before %s", one).contains("ran").hasSizeGreaterThan(1);
    return planted;
  }

  /** A finding counts once at any severity, and once more if it is an error. */
  private Set<String> findings(Case one, Map<String, String> files) {
    box.sh("git clean -fdqx -e node_modules");
    files.forEach(box::write);
    Set<String> findings = new TreeSet<>();
    for (String line : box.sh(one.command()).toLowerCase(Locale.ROOT).lines().toList()) {
      findings.add(line.replaceFirst(" (error|warning|notice)$", ""));
      if (line.endsWith(" error")) {
        findings.add(line);
      }
    }
    return findings;
  }
}

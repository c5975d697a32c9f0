package dev.ironlint.guard.self;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ironlint.change.Edit;
import dev.ironlint.change.FileView;
import dev.ironlint.change.Rebuilt;
import dev.ironlint.os.Disk;
import dev.ironlint.testing.InSandbox;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.lifecycle.AfterProperty;
import net.jqwik.api.lifecycle.BeforeProperty;

class ShellGuardPropertiesTest extends InSandbox {
  @BeforeProperty
  void open() throws IOException {
    openSandbox(Files.createTempDirectory("shell-guard"));
  }

  @AfterProperty
  void close() {
    closeSandbox();
    Disk.deleteTree(box.top);
  }

  @Provide
  Arbitrary<String> shellLikeText() {
    String words =
        "git commit config -c -n -- rm mv cp tee cat echo printf sed awk find xargs env sh eval cd export for in do done if then fi case esac"
            + " chmod -exec -I -i -name apply_patch Remove-Item python3 a=";
    Stream<String> signs =
        Stream.of(
            "' \" ` \\ $ $( ${ $(( ( ) { } [ ] [[ ]] < > << <<< & | ; ;; # ~ * ? , = % / . - @ ! a 1 \n \0 \uFFFF \uD800 é"
                .split(" "));
    List<String> tokens =
        Stream.concat(
                Stream.of(words.split(" ")).map(word -> word + " "),
                Stream.concat(signs, Stream.of(" ", " ", "'' ")))
            .toList();
    return Arbitraries.of(tokens).list().ofMaxSize(14).map(pieces -> String.join("", pieces));
  }

  @Provide
  Arbitrary<List<String>> wrappers() {
    return Arbitraries.of(
            "sh -c %s",
            "bash -lc %s",
            "eval %s",
            "echo $(eval %s)",
            "printf '%%s' %s | bash",
            "sudo env A=1 sh -c %s",
            "bash <<< %s",
            "if true; then eval %s; fi",
            "X=%s; eval \"$X\"",
            "find . -exec sh -c %s \\;")
        .list()
        .ofMaxSize(4);
  }

  private ShellReview review(String command) {
    return ShellGuard.review(command, box.project, box.invocation());
  }

  private static String quoted(String text) {
    return "'" + text.replace("'", "'\\''") + "'";
  }

  @Property(seed = "1", tries = 4000)
  void anyTextGetsAConsistentAnswer(@ForAll("shellLikeText") String text) {
    ShellReview review = review(text);
    Edit writes = review.knownWrites();

    assertThat(review.directories()).startsWith(box.project);
    if (writes != null) {
      assertThat(review.readOnly()).isFalse();
      assertThat(writes.applyTo(FileView.disk())).isNotInstanceOf(Rebuilt.Rejected.class);
    }
  }

  @Property(seed = "2", tries = 500)
  void noTextAfterAnAttemptHidesIt(@ForAll("shellLikeText") String text) {
    assertThat(review("ironlint trust\n" + text).refusal()).contains("ironlint trust");
  }

  @Property(seed = "3", tries = 500)
  void quotedTextIsOnlyText(@ForAll("shellLikeText") String text) {
    assertThat(review("git commit -m " + quoted(text + "; ironlint trust")).refusal()).isNull();
  }

  @Property(seed = "4", tries = 300)
  void noNestOfWrappersHidesAnAttempt(@ForAll("wrappers") List<String> wrappers) {
    String command = "git commit -n";
    for (String wrapper : wrappers) {
      command = wrapper.formatted(quoted(command));
    }

    assertThat(review(command).refusal()).contains("skips git's hooks");
  }
}

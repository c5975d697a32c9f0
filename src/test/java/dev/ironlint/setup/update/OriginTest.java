package dev.ironlint.setup.update;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ironlint.testing.InSandbox;
import dev.ironlint.text.Problem;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OriginTest extends InSandbox {
  private static final String URL = "file:///srv/ironlint.git";

  private Path clone;

  @BeforeEach
  void aCloneWithAReceipt() {
    box.write("install.sh", "");
    box.commit();
    box.sh("git clone -q . ../clone");
    clone = box.home.resolve("clone");
    box.write("../receipt", "version=1\ncheckout=" + clone + "\ngit=" + URL + "\nbranch=main\n");
  }

  private Origin origin() {
    return Origin.ofReceipt(box.home, box.invocation());
  }

  @ParameterizedTest
  @ValueSource(strings = {"true", "touch notes", "rm -rf ../clone"})
  void aPlainOrDeletedCloneStandsForItsRemote(String change) {
    box.sh("cd ../clone; " + change);

    assertThat(origin()).isEqualTo(new Origin.GitUrl(URL, "main"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"echo >install.sh", "git commit -q --allow-empty -m mine", "git switch -qc mine"})
  void aCloneWithWorkOfItsOwnIsBuiltAsItStands(String change) {
    box.sh("cd ../clone; " + change);

    assertThat(origin()).isEqualTo(new Origin.Checkout(clone));
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "version=2\narchive=file:///a.tar.gz", "version=1\ncheckout=/gone"})
  void withNoUsableReceiptItAsksForASource(String receipt) {
    box.write("../receipt", receipt);

    assertThatThrownBy(this::origin)
        .isInstanceOf(Problem.class)
        .hasMessageContaining("update --from");
  }

  @Test
  void aNamedSourceIsToldByItsForm() {
    assertThat(
            Stream.of("../clone", "../clone/.git", URL, "a b.tar.gz")
                .map(name -> Origin.named(name, box.invocation())))
        .containsExactly(
            new Origin.Checkout(clone),
            new Origin.GitUrl(clone + "/.git", ""),
            new Origin.GitUrl(URL, ""),
            new Origin.Archive(box.project.toUri() + "a%20b.tar.gz"));
  }
}

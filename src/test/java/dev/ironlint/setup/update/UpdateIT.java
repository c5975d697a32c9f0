package dev.ironlint.setup.update;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import com.sun.net.httpserver.SimpleFileServer;
import dev.ironlint.os.Disk;
import dev.ironlint.testing.Eventually;
import dev.ironlint.testing.InSandbox;
import dev.ironlint.testing.Result;
import dev.ironlint.text.Bytes;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Installs into the sandbox's home, from the bundle that the build left in target/. */
class UpdateIT extends InSandbox {
  private static final Path SOURCE = Path.of("").toAbsolutePath();

  private Path prefix;

  @BeforeEach
  void aPrefixWithASpace() {
    prefix = box.home.resolve("my tools");
    box.env.put("SOURCE", SOURCE.toString());
    box.env.put("PREFIX", prefix.toString());
  }

  @AfterEach
  void stopTheServer() {
    box.sh("\"$PREFIX/bin/ironlint\" server stop || true");
  }

  private Result ironlint(String... arguments) {
    Stream<String> program = Stream.of(prefix.resolve("bin/ironlint").toString());
    return box.exec(Bytes.EMPTY, Stream.concat(program, Stream.of(arguments)).toList());
  }

  private void updates() {
    Result result = ironlint("update");
    assertThat(result.status()).as(result.all()).isZero();
    assertThat(result.out()).contains("updated: ironlint ");
  }

  private void failsAndKeepsTheOldVersion(String why, String... arguments) {
    String installed =
        "cat \"$PREFIX/bin/ironlint\"; ls -A \"$PREFIX/bin\" \"$PREFIX/lib/ironlint\"";
    String before = box.sh(installed);
    Result result = ironlint(arguments);

    assertThat(result.status()).isOne();
    assertThat(result.err()).contains("the installed version stays", why);
    assertThat(box.sh(installed)).isEqualTo(before);
    assertThat(ironlint("--version").status()).isZero();
  }

  @Test
  @Tag("real")
  void fromAnArchiveOnALoopbackServer() {
    Path served = Disk.privateDirectory(box.top.resolve("served"));
    String pack = "\"$SOURCE/packaging/archive.sh\" bundle any " + served;
    box.sh("cp -R \"$SOURCE/target/bundle\" bundle; " + pack);
    var address = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);
    HttpServer server =
        SimpleFileServer.createFileServer(address, served, SimpleFileServer.OutputLevel.NONE);
    server.start();
    try {
      String url = "http://127.0.0.1:" + server.getAddress().getPort() + "/ironlint-any.tar.gz";
      box.sh("\"$SOURCE/packaging/install-archive.sh\" --prefix \"$PREFIX\" " + url);
      Path stale = Disk.privateDirectory(prefix.resolve("lib/ironlint/build-stale"));
      long oldServer =
          Long.parseLong(ironlint("server", "start").out().replaceAll("(?s).*?pid (\\d+).*", "$1"));

      updates();
      Eventually.holds("the old server is gone", () -> !Eventually.isRunning(oldServer));
      assertThat(stale).doesNotExist();
      assertThat(box.sh("ls \"$PREFIX/lib/ironlint\"").lines()).hasSize(2);

      failsAndKeepsTheOldVersion("checksum is", "update", "--sha256", "0".repeat(64));
      box.sh("rm -r bundle/runtime/*; " + pack);
      failsAndKeepsTheOldVersion("does not run on this machine", "update");
      box.sh("echo damage >>" + served + "/ironlint-any.tar.gz");
      failsAndKeepsTheOldVersion("checksum is", "update");
      box.sh("rm " + served + "/*.sha256");
      failsAndKeepsTheOldVersion("cannot get the checksum", "update");
    } finally {
      server.stop(0);
    }
  }

  @Test
  @Tag("real")
  void fromALocalGitUrl() {
    // Maven and the JDK are wherever this machine has them.
    box.env.put("PATH", System.getenv("PATH"));
    box.env.put("JAVA_HOME", System.getProperty("java.home"));
    box.env.put(
        "MAVEN_OPTS",
        "-Duser.home=" + System.getProperty("user.home") + " -XX:TieredStopAtLevel=1");
    box.sh(
        "mkdir src; cp -R \"$SOURCE/src/main\" src; cp -R \"$SOURCE\"/{pom.xml,LICENSE,install.sh,bin,packaging,plugins} .");
    box.write("src/main/resources/dev/ironlint/version.txt", "9.9.9\n");
    box.commit();
    String url = "file://" + box.project;
    box.sh("\"$SOURCE/target/bundle/place.sh\" \"$PREFIX\" git=" + url);

    updates();
    assertThat(ironlint("--version").out()).isEqualTo("ironlint 9.9.9\n");
    PackagesIT.withoutJavaOrNode(box);
    String smoke =
        "env -u JAVA_HOME \"$SOURCE/packaging/smoke-test.sh\" \"$PREFIX/bin/ironlint\" ~/smoke";
    assertThat(box.sh(smoke)).contains("two  spaces");
    box.env.put("PATH", System.getenv("PATH"));

    // The new install's own receipt leads to the same place.
    box.write("pom.xml", "broken");
    box.commit();
    failsAndKeepsTheOldVersion("pom.xml", "update");
    failsAndKeepsTheOldVersion(
        "does not appear to be a git repository", "update", "--from", url + "-gone");
  }

  @Test
  void aSystemWithMuslIsToldThatNoArchiveFits() {
    box.script("bin/ldd", "#!/bin/sh\necho 'musl libc (x86_64)' >&2; exit 1\n");
    box.script("bin/curl", "#!/bin/sh\nexit 1\n");

    assertThat(
            box.sh(
                "! PATH=$PWD/bin:$PATH \"$SOURCE/packaging/install-archive.sh\" file:///release 2>&1"))
        .contains("need glibc");
  }

  @Test
  void aMissingPrerequisiteIsNamedWithHowToGetIt() {
    box.sh("mkdir bin; for p in bash dirname sed; do ln -s \"$(command -v $p)\" bin; done");

    assertThat(box.sh("! PATH=$PWD/bin \"$SOURCE/install.sh\" --prefix \"$PREFIX\" 2>&1"))
        .contains("Maven (mvn) is not on PATH", "package maven", "git is not on PATH");
    assertThat(prefix).doesNotExist();
  }
}

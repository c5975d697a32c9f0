package dev.ironlint.setup.commit;

import dev.ironlint.os.Disk;
import dev.ironlint.os.RealPaths;
import dev.ironlint.setup.Installable;
import dev.ironlint.setup.Launcher;
import dev.ironlint.setup.Work;
import dev.ironlint.setup.settings.MarkedLines;
import dev.ironlint.text.Problem;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * IronLint's lines in one hook script. A shell script takes them in; any other program is moved
 * aside and called first.
 *
 * @param husky whether husky hands the file to `sh`, so that it need not be executable
 * @param shared whether it lies in the working tree, and so may be committed
 */
record HookScript(Path file, boolean husky, boolean shared) implements Installable {
  private static final String SHEBANG = "#!/bin/sh\n";
  private static final String CHECK = GitHook.COMMAND + " || exit";
  private static final String AFTER_SUCCESS = "[ $? = 0 ] || exit 1";
  private static final String CHAINED = "pre-commit.chained";

  /** Leads to the chained hook under its old name. */
  private static final String NAMESAKE = "ironlint-chained/pre-commit";

  private static final String FIND_CHAINED = "chained=$(dirname \"$0\")/";
  private static final String CALL_CHAINED =
      "if [ -x \"$chained\" ]; then \"$chained\" \"$@\" || exit; fi";
  private static final Set<String> CHECKING = Set.of(CHECK, AFTER_SUCCESS, GitHook.STAND_IN);
  private static final Set<String> CHAINING =
      Set.of(FIND_CHAINED + CHAINED, FIND_CHAINED + NAMESAKE, CALL_CHAINED);

  /** The check as the first command of a person's `if` or the like, which may not be left empty. */
  private static final Pattern OPENS_A_BODY =
      Pattern.compile(
          "(?m)^([^#\n]*(?:\\b(?:then|else|do)|[{(]|&&|\\|\\|)(?:\\s|#.*)++)"
              + Pattern.quote(CHECK));

  private static final Pattern TOP_OF_OURS =
      Pattern.compile(
          Pattern.quote(MarkedLines.BEGIN) + "\r?\n(" + Pattern.quote(AFTER_SUCCESS) + "\r?\n)?");

  private static final Pattern SHELL = Pattern.compile("#!.*[/ ](ba|da|k|z|a)?sh( .*)?\r?\n");
  private static final Pattern MAY_END_EARLY =
      Pattern.compile("\\b(exit|exec|return)\\b|(?m)^\\s*(\\.|source) ");
  private static final Pattern READS_OWN_NAME = Pattern.compile("basename|\\$\\{0##");

  @Override
  public Work install() {
    String text = text();
    boolean runs = husky || Files.isExecutable(file);
    if (isWired() && lacksStandIn()) {
      String joined =
          TOP_OF_OURS
              .matcher(text)
              .replaceFirst("$0" + Matcher.quoteReplacement(GitHook.STAND_IN + "\n"));
      return Work.writing(true, () -> MarkedLines.write(file, joined));
    }
    if (isWired()) {
      return runs ? Work.PRESENT : Work.writing(true, () -> Launcher.makeExecutable(file));
    }
    if (!Files.exists(file, LinkOption.NOFOLLOW_LINKS)) {
      return Work.writing(false, () -> create(checking()));
    }
    Matcher shebang = SHELL.matcher(text);
    int top = shebang.lookingAt() ? shebang.end() : 0;
    if (husky || (top > 0 && runs && !Files.isSymbolicLink(file))) {
      // Last is best, after any formatter has had its turn, but only if the script gets there.
      String joined =
          husky && !MAY_END_EARLY.matcher(text).find()
              ? MarkedLines.insert(text, text.length(), "", AFTER_SUCCESS + "\n" + checking())
              : MarkedLines.insert(text, top, "", checking());
      return Work.writing(false, () -> MarkedLines.write(file, joined));
    }
    if (Files.exists(file.resolveSibling(CHAINED), LinkOption.NOFOLLOW_LINKS)) {
      throw new Problem(file.resolveSibling(CHAINED) + " is in the way. Move it and try again.");
    }
    return Work.writing(false, () -> chain(READS_OWN_NAME.matcher(text).find()));
  }

  @Override
  public Work uninstall() {
    return MarkedLines.areIn(text()) ? Work.removing(this::takeOut) : Work.ABSENT;
  }

  /** The marks alone prove nothing: the line between them may have been commented out. */
  boolean isWired() {
    return text().lines().map(String::strip).anyMatch(CHECK::equals);
  }

  boolean lacksStandIn() {
    String text = text();
    return shared && MarkedLines.areIn(text) && !text.contains(GitHook.STAND_IN);
  }

  /** The script. Release 1.1.0's line counts as today's, which only looks in one more place. */
  private String text() {
    return MarkedLines.read(file)
        .replace(CHECK.replace("$HOME/" + Launcher.NPM_DIRECTORY + ":", ""), CHECK);
  }

  private String checking() {
    return shared ? GitHook.STAND_IN + "\n" + CHECK : CHECK;
  }

  private void create(String lines) {
    MarkedLines.write(file, MarkedLines.insert(SHEBANG, SHEBANG.length(), "", lines));
    Launcher.makeExecutable(file);
  }

  private void chain(boolean underItsName) {
    try {
      if (underItsName) {
        Path link = file.resolveSibling(NAMESAKE);
        Files.createDirectories(RealPaths.parent(link));
        Files.deleteIfExists(link);
        Files.createSymbolicLink(link, Path.of("..", CHAINED));
      }
      Files.move(file, file.resolveSibling(CHAINED));
    } catch (IOException e) {
      throw Problem.cannot("move", file, e);
    }
    create(
        String.join(
            "\n", FIND_CHAINED + (underItsName ? NAMESAKE : CHAINED), CALL_CHAINED, checking()));
  }

  private void takeOut() {
    String text = OPENS_A_BODY.matcher(text()).replaceAll("$1:");
    boolean chains = text.contains(FIND_CHAINED);
    if (!MarkedLines.remove(text, line -> isCheck(line) || CHAINING.contains(line))
        .equals(SHEBANG)) {
      // Lines that the person added to a wrapper stay, and so must the call of their old hook.
      MarkedLines.write(file, MarkedLines.remove(text, HookScript::isCheck));
    } else if (chains && Files.exists(file.resolveSibling(CHAINED), LinkOption.NOFOLLOW_LINKS)) {
      try {
        Files.move(file.resolveSibling(CHAINED), file, StandardCopyOption.ATOMIC_MOVE);
      } catch (IOException e) {
        throw Problem.cannot("restore", file, e);
      }
      Disk.deleteTree(RealPaths.parent(file.resolveSibling(NAMESAKE)));
    } else {
      Disk.deleteTree(file);
    }
  }

  /** Commented out or not. */
  private static boolean isCheck(String line) {
    return CHECKING.contains(line.replaceFirst("^#+\\s*", ""));
  }
}

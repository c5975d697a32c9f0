package dev.ironlint.guard.self.attempts;

import dev.ironlint.shell.Argument;
import dev.ironlint.shell.Options;
import dev.ironlint.shell.Step;
import dev.ironlint.text.Printable;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Commits that a forge makes for its caller, which meet neither git's hooks nor the gate. */
public final class ForgeCommits {
  private static final String ADVICE =
      " makes a commit on the forge, where no check sees it. Change the files here, then commit and push with git.";
  private static final String GH_OPTIONS =
      "-X --method -f --raw-field -F --field -H --header --input -q --jq -t --template -p --preview --hostname --cache";
  private static final String CURL_OPTIONS =
      "-X --request -d --data --data-raw --data-binary --data-urlencode --json -F --form -H --header -u --user -o --output -T --upload-file";

  private static final Pattern ENDPOINT =
      Pattern.compile(
          "(^|/)(repos/.+/(contents/|git/commits/?(\\?|$))|projects/.+/repository/(files/|commits/?(\\?|$)))");
  private static final Pattern MUTATION =
      Pattern.compile("\\b(createCommitOnBranch|commitCreate)\\s*\\(");
  private static final Pattern TOOL =
      Pattern.compile(
          ".*(createorupdatefiles?|pushfiles)"
              + "|.*(github|gitlab|gitea|forgejo|bitbucket).*((create|update|delete|write|edit)(repo(sitory)?)?files?(contents?)?|createcommit(onbranch)?|commitfiles)");

  private ForgeCommits() {}

  /** Why an agent may not call the MCP tool of this name, however the agent joins its parts. */
  public static Optional<String> refusalOfTool(String tool) {
    return TOOL.matcher(tool.toLowerCase(Locale.ROOT).replaceAll("[^a-z]", "")).matches()
        ? Optional.of("`" + Printable.line(tool) + "`" + ADVICE)
        : Optional.empty();
  }

  static @Nullable String refusal(Step.Run run) {
    boolean curl = run.program().equals("curl");
    if (!curl && !run.program().equals("gh") && !run.program().equals("glab")) {
      return null;
    }
    Options options = Options.of(run.arguments(), curl ? CURL_OPTIONS : GH_OPTIONS);
    // Either client posts by itself once it is given something to send.
    boolean sends =
        curl
            ? options.has(
                    "-d",
                    "--data",
                    "--data-raw",
                    "--data-binary",
                    "--json",
                    "-F",
                    "--form",
                    "-T",
                    "--upload-file")
                && !options.has("-G", "--get")
            : options.has("-f", "--raw-field", "-F", "--field", "--input");
    List<String> methods = Argument.texts(options.values("-X", "--method", "--request"));
    boolean writes = methods.isEmpty() ? sends : !methods.getLast().matches("(?i)get|head");
    boolean commits =
        Argument.texts(options.operands()).stream().anyMatch(word -> ENDPOINT.matcher(word).find())
            || Argument.texts(run.arguments()).stream()
                .anyMatch(word -> MUTATION.matcher(word).find());
    return writes && commits && (curl || options.operand(0).equals("api"))
        ? "This call of `" + run.program() + "`" + ADVICE
        : null;
  }
}

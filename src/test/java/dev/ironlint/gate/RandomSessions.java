package dev.ironlint.gate;

import dev.ironlint.json.Json;
import dev.ironlint.testing.Claude;
import dev.ironlint.testing.Result;
import dev.ironlint.testing.Sandbox;
import dev.ironlint.text.Bytes;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Plays random sessions in a real repository, and compares each answer with an oracle. Every line
 * carries its author's name, so the oracle reads the disk and never asks IronLint.
 */
final class RandomSessions {
  /** The first answer that the oracle disagrees with. */
  static final class WrongVerdict extends AssertionError {
    private static final long serialVersionUID = 1L;

    WrongVerdict(String kind, String story) {
      super(kind + "\n" + story);
    }
  }

  static final String SILENT_PASS = "silent pass";
  static final String FALSE_HOLD = "false hold";

  private static final String POLICY =
      "checks: {c: {files: '*.js', forbid: debugger}, markers: {files: '*.js', forbid: '^(<<<<<<<|>>>>>>>) '}}";
  private static final Pattern CITED = Pattern.compile("(?m)^  (\\S+\\.js):(\\d+):");
  private static final Pattern OTHER_WORKTREE = Pattern.compile("\\(in (\\S+)\\)");
  private static final Pattern AUTHOR = Pattern.compile("debugger; // (\\w+)_\\d+");
  private static final String RESOLVE = "sed -i '/^[<=>]\\{7\\}/d' src/*.js && git add -A";

  /** One who acts: a session's agent, or one of its subagents. */
  private record Author(Claude session, String name, String subagent) {}

  private final Sandbox box;
  private final Random random;
  private final StringBuilder story = new StringBuilder();
  private final List<String> branches = new ArrayList<>(List.of("main", "theirs"));
  private final Set<String> givenUp = new HashSet<>();
  private String markersBy = "";
  private int serial;
  int stops;
  int holds;

  RandomSessions(Sandbox box, long seed, String refFormat) {
    this.box = box;
    random = new Random(seed);

    for (String file : List.of("a", "b", "c")) {
      box.write(
          "src/" + file + ".js",
          IntStream.range(0, 10)
              .mapToObj(i -> line("person", i == 4 && !file.equals("c")) + "\n")
              .collect(Collectors.joining()));
    }
    box.write(".ironlint.yml", POLICY);
    box.sh(
        "git init -q --template= %s; git config core.fsync none; git config maintenance.auto false; git add -A; git commit -qm start; git checkout -qb theirs; %s; %s; git commit -qam theirs; git checkout -q main"
            .formatted(
                refFormat.isEmpty() ? "" : "--ref-format=" + refFormat,
                write("person", true),
                write("person", true)));
    box.policy(POLICY);
  }

  /** Two turns of one session, with a person between them and a second session within them. */
  void play() {
    Author agent = new Author(new Claude(box, "A"), "A", "");
    Author other = new Author(new Claude(box, "B"), "B", "");
    for (int turn = 0; turn < 2; turn++) {
      prompt(agent);
      for (int step = 1 + random.nextInt(4); step > 0; step--) {
        switch (random.nextInt(10)) {
          case 0 -> turnOf(other);
          case 1 -> overlap(agent, other);
          case 2 -> breakOff(agent);
          default -> act(agent);
        }
      }
      finish(agent);
      person();
    }
  }

  private void turnOf(Author other) {
    prompt(other);
    act(other);
    finish(other);
  }

  private void act(Author who) {
    switch (random.nextInt(16)) {
      case 0, 1 -> edit(who);
      case 2, 3, 4 -> bash(who, write(who.name, random.nextBoolean()));
      case 5 -> bash(who, "git mv %s src/m%d.js".formatted(file(), serial++));
      case 6 -> bash(who, maybeWrite(who) + "git add -A && git commit -qm work" + serial++);
      case 7 -> bash(who, maybeWrite(who) + "git stash -q");
      case 8 -> integrate(who, "git stash pop -q", "git reset -q; git stash drop -q", false);
      case 9 -> {
        String branch = "b" + serial++;
        bash(
            who,
            "git checkout -qb %s && %sgit commit -qam %1$s; git checkout -q %s"
                .formatted(branch, maybeWrite(who), pick(branches)));
        branches.add(branch);
      }
      case 10 ->
          bash(
              who, "git commit -qam wip%d; git checkout -q %s".formatted(serial++, pick(branches)));
      case 11, 12 ->
          integrate(who, "git merge -q --no-edit " + pick(branches), "git commit -qm merged", true);
      case 13 ->
          integrate(
              who,
              "git rebase -q " + pick(branches),
              "GIT_EDITOR=true git rebase --continue",
              true);
      case 14 -> {
        String branch = "w" + serial++;
        bash(
            who,
            "git worktree add -qb %s ../%1$s && cd ../%1$s && %s && git commit -qam %1$s"
                .formatted(branch, write(who.name, random.nextBoolean())));
        branches.add(branch);
        bash(who, "git worktree remove --force ../" + branch);
        if (random.nextBoolean()) {
          integrate(who, "git merge -q --no-edit " + branch, "git commit -qm merged", true);
        }
      }
      default -> bash(who, "git checkout -q -- " + file());
    }
  }

  /** Has git bring work in, and resolves each conflict by keeping both sides. */
  private void integrate(Author who, String start, String goOn, boolean commitFirst) {
    if (commitFirst) {
      bash(who, "git commit -qam wip" + serial++);
    }
    markersBy = who.name;
    bash(who, start);
    for (int round = 0; round < 8 && !box.sh("git ls-files --unmerged").isEmpty(); round++) {
      if (random.nextInt(3) == 0) {
        stop(who);
      }
      bash(who, RESOLVE + "; " + goOn);
    }
    markersBy = "";
  }

  /** Calls that run side by side, of subagents or of two sessions. One of them writes nothing. */
  private void overlap(Author agent, Author other) {
    boolean sessions = random.nextInt(3) == 0;
    List<Author> authors = new ArrayList<>(sessions ? List.of(agent, other) : List.of());
    for (int i = sessions ? 0 : 3; i > 0; i--) {
      String name = "A" + serial++;
      authors.add(new Author(agent.session, name, name));
    }
    if (sessions) {
      prompt(other);
    }
    String id = "overlap" + serial++;
    Map<Author, String> commands = new HashMap<>();
    Collections.shuffle(authors, random);
    for (Author who : authors) {
      commands.put(who, commands.isEmpty() ? "make -v" : write(who.name, random.nextInt(3) > 0));
      send(who, "PreToolUse", commands.get(who), id + who.name);
    }
    Collections.shuffle(authors, random);
    authors.forEach(who -> run(who.name, commands.get(who)));
    Collections.shuffle(authors, random);
    for (Author who : authors) {
      citesOnlyOwn(who, send(who, "PostToolUse", commands.get(who), id + who.name));
    }
    authors.stream().filter(who -> !who.equals(agent)).forEach(this::finish);
  }

  /** The person interrupts a command or denies it, edits, and sends a new prompt. */
  private void breakOff(Author who) {
    String command = write("nobody", true);
    send(who, "PreToolUse", command, "broken" + serial++);
    boolean interrupted = random.nextBoolean();
    if (interrupted) {
      run("interrupted", command);
    }
    if (random.nextBoolean()) {
      run("person", write("person", true));
    }
    Result told = prompt(who);
    if (interrupted
        && !(Claude.note(told).contains(".js") && Claude.forPerson(told).contains(".js"))) {
      throw wrong(SILENT_PASS, "an interrupted write was not told of: " + told);
    }
  }

  private void person() {
    for (int step = random.nextInt(3); step > 0; step--) {
      switch (random.nextInt(5)) {
        case 0 -> run("person", "git commit -qam persons" + serial++);
        case 1 -> run("person", "git stash -q");
        case 2 -> run("person", "git checkout -q " + pick(branches));
        default -> run("person", write("person", random.nextBoolean()));
      }
    }
  }

  /** Stops, and then mends what is owed or keeps stopping until it is let go. */
  private void finish(Author who) {
    if (!stop(who)) {
      return;
    }
    if (random.nextInt(5) == 0) {
      story.append(who.name).append(" gives up\n");
      boolean letGo =
          Stream.generate(() -> stopEvent(who)).limit(9).anyMatch(answer -> answer.status() == 0);
      if (!letGo) {
        throw wrong(FALSE_HOLD, "the agent is never let go");
      }
      // What a subagent gives up on falls to the agent.
      if (who.subagent.isEmpty()) {
        givenUp.addAll(owed(who).values());
      }
    } else {
      bash(
          who,
          "sed -i '/debugger; .. %s%s_/d' src/*.js"
              .formatted(who.name, who.subagent.isEmpty() ? "[0-9]*" : ""));
      stop(who);
    }
  }

  /** Returns whether it was held. */
  private boolean stop(Author who) {
    Result answer = stopEvent(who);
    story.append(who.name).append(" stops: ").append(answer.status()).append('\n');
    Map<String, String> owed = owed(who);
    Set<String> cited = citesOnlyOwn(who, answer);
    if (answer.status() != 0 && cited.isEmpty()) {
      throw wrong(FALSE_HOLD, answer.err());
    }
    owed.forEach(
        (place, line) -> {
          if (!cited.contains(place) && !givenUp.contains(line)) {
            throw wrong(SILENT_PASS, place + " " + line + "\n" + answer.all());
          }
        });
    stops++;
    holds += answer.status() == 0 ? 0 : 1;
    return answer.status() != 0;
  }

  /** Returns the places in this worktree that an answer cites. */
  private Set<String> citesOnlyOwn(Author who, Result answer) {
    Set<String> cited = new HashSet<>();
    // A version in a commit or a stash cannot be looked up on disk.
    for (String part :
        answer.err().contains("not on disk")
            ? List.<String>of()
            : List.of(answer.err().split("(?m)^\\["))) {
      Matcher elsewhere = OTHER_WORKTREE.matcher(part);
      Path tree = elsewhere.find() ? Path.of(elsewhere.group(1)) : box.project;
      for (MatchResult found : CITED.matcher(part).results().toList()) {
        String line =
            box.read(tree.resolve(found.group(1)).toString())
                .lines()
                .toList()
                .get(Integer.parseInt(found.group(2)) - 1);
        if (!isOwedBy(who, line)) {
          throw wrong(FALSE_HOLD, who.name + " did not write " + line + "\n" + answer.err());
        }
        cited.add(
            tree.equals(box.project) ? found.group(1) + ":" + found.group(2) : tree.toString());
      }
    }
    return cited;
  }

  /** An agent answers for its subagents. */
  private boolean isOwedBy(Author who, String line) {
    Matcher bad = AUTHOR.matcher(line);
    String author = bad.matches() ? bad.group(1) : line.matches("(<{7}|>{7}) .*") ? markersBy : "";
    return author.equals(who.name) || (who.subagent.isEmpty() && author.startsWith(who.name));
  }

  /** The oracle: an author's failing lines on disk, by place. */
  private Map<String, String> owed(Author who) {
    Map<String, String> owed = new TreeMap<>();
    for (String file : files()) {
      List<String> lines = box.read(file).lines().toList();
      for (int i = 0; i < lines.size(); i++) {
        if (isOwedBy(who, lines.get(i))) {
          owed.put(file + ":" + (i + 1), lines.get(i));
        }
      }
    }
    return owed;
  }

  private void edit(Author who) {
    String file = file();
    boolean bad = random.nextInt(4) == 0;
    boolean owes = owed(who).keySet().stream().anyMatch(place -> place.startsWith(file));
    List<String> lines = new ArrayList<>(box.read(file).lines().toList());
    lines.add(random.nextInt(lines.size()), line(who.name, bad));
    Claude.Call call = who.session.write(file, String.join("\n", lines) + "\n");
    story.append(
        "%s edits %s, %s: %s%n"
            .formatted(
                who.name, file, bad ? "badly" : "cleanly", call.refused() ? "refused" : "landed"));
    if (bad && !call.refused()) {
      throw wrong(SILENT_PASS, "a bad edit landed");
    }
    if (!bad && !owes && (call.refused() || call.reported())) {
      throw wrong(FALSE_HOLD, call.toString());
    }
  }

  private void bash(Author who, String command) {
    String id = "call" + serial++;
    Result before = send(who, "PreToolUse", command, id);
    if (before.status() != 0) {
      throw wrong(FALSE_HOLD, command + "\n" + before.err());
    }
    run(who.name, command);
    citesOnlyOwn(who, send(who, "PostToolUse", command, id));
  }

  private Result send(Author who, String event, String command, String id) {
    return who.session.event(
        event,
        "Bash",
        Json.object("command", command),
        "tool_use_id",
        id,
        "agent_id",
        who.subagent);
  }

  private Result prompt(Author who) {
    story.append(who.name).append(" is prompted\n");
    return who.session.event("UserPromptSubmit", null, null, "prompt", "go on");
  }

  private Result stopEvent(Author who) {
    return who.session.event(
        who.subagent.isEmpty() ? "Stop" : "SubagentStop", null, null, "agent_id", who.subagent);
  }

  /** Git may turn a command down, as it does in real work. */
  private void run(String who, String command) {
    Result result = box.exec(Bytes.EMPTY, List.of("sh", "-c", command));
    story.append("%s: %s  [%d]%n".formatted(who, command, result.status()));
  }

  private String maybeWrite(Author who) {
    return random.nextBoolean() ? write(who.name, random.nextInt(3) > 0) + " && " : "";
  }

  private String write(String author, boolean bad) {
    return "sed -i '%di %s' %s".formatted(1 + random.nextInt(9), line(author, bad), file());
  }

  private String line(String author, boolean bad) {
    return (bad ? "debugger; // %s_%d" : "let %s_%d;").formatted(author, serial++);
  }

  private String file() {
    return pick(files());
  }

  private List<String> files() {
    return Stream.of(box.project.resolve("src").toFile().list())
        .filter(name -> name.endsWith(".js"))
        .sorted()
        .map(name -> "src/" + name)
        .toList();
  }

  private String pick(List<String> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  private WrongVerdict wrong(String kind, String detail) {
    return new WrongVerdict(kind, story + detail);
  }
}

package dev.ironlint.check;

import dev.ironlint.change.ChangedFile;
import dev.ironlint.policy.Check;
import dev.ironlint.policy.Event;
import java.util.List;

/**
 * One check and the files that it is to judge.
 *
 * @param judgedAtWrite whether the same content has already been through the `write` event
 * @param oneByOne whether a shell check gets each file by itself, even at an event that takes a set
 */
public record CheckJob(
    Check check, Event event, List<ChangedFile> subjects, boolean judgedAtWrite, boolean oneByOne) {
  public CheckJob(Check check, Event event, List<ChangedFile> subjects) {
    this(check, event, subjects, false, false);
  }

  public CheckJob with(List<ChangedFile> others) {
    return new CheckJob(check, event, others, judgedAtWrite, oneByOne);
  }

  public boolean takesSet() {
    return event.takesSet() && !oneByOne;
  }
}

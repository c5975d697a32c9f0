package dev.ironlint.check;

import dev.ironlint.change.Subject;
import dev.ironlint.policy.Check;
import dev.ironlint.policy.Event;
import java.util.List;

/**
 * One check and the files that it is to judge.
 *
 * @param judgedAtWrite whether the same content has already been through the `write` event
 * @param oneByOne whether a shell check gets each file by itself, even at an event that takes a set
 */
public record Assignment(
    Check check, Event event, List<Subject> subjects, boolean judgedAtWrite, boolean oneByOne) {
  public Assignment(Check check, Event event, List<Subject> subjects) {
    this(check, event, subjects, false, false);
  }

  public Assignment with(List<Subject> others) {
    return new Assignment(check, event, others, judgedAtWrite, oneByOne);
  }

  public boolean takesSet() {
    return event.takesSet() && !oneByOne;
  }
}

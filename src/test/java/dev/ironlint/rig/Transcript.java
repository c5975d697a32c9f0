package dev.ironlint.rig;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;

/**
 * What came of one run of an agent.
 *
 * @param opening what the model was told before its first message
 * @param answers what the model was told after each of its messages; the last one got none
 * @param shown all that the agent printed for the person
 */
public record Transcript(String opening, List<String> answers, String shown) {
  public String answerTo(int turn) {
    assertThat(answers).as(shown).hasSizeGreaterThan(turn);
    return answers.get(turn);
  }
}

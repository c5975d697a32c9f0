package dev.ironlint.guard.config;

import dev.ironlint.guard.Objection.Answer;

/** What is held against one changed file. */
record Blame(Answer answer, String message) {
  Blame orStricter(Blame other) {
    return other.answer.compareTo(answer) > 0 ? other : this;
  }
}

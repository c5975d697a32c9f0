package dev.ironlint.linter.warm;

import dev.ironlint.json.Json;
import dev.ironlint.linter.run.Output;

/** What the command line would have printed. */
record Answer(int status, String stdout, String stderr) {
  static Answer of(Json answer) {
    return new Answer(
        Output.number(answer, "status"), answer.string("stdout"), answer.string("stderr"));
  }
}

package dev.ironlint.harness;

/** A hook's whole answer. Its stdout is empty or exactly one JSON object. */
public record Reply(int status, String stdout, String stderr) {
  public static final Reply SILENCE = new Reply(0, "", "");
}

package dev.ironlint.harness;

/** A hook's whole answer. Its stdout is empty, or JSON with one object on each line. */
public record Reply(int status, String stdout, String stderr) {
  public static final Reply SILENCE = new Reply(0, "", "");
}

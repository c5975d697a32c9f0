package dev.ironlint.guard.suppression;

/**
 * A comment, or an attribute or decorator that may act as a directive.
 *
 * @param text with its opening mark and without its closing one
 * @param leading no code comes before it in its file or script block
 */
record Comment(int start, int end, String text, boolean leading, boolean inStyles) {}

package dev.ironlint.edit;

/** One search and replace: of the first occurrence, or of all. */
public record Replacement(String oldText, String newText, boolean all) {}

package dev.ironlint.shell;

import dev.ironlint.shell.syntax.Word;
import java.util.ArrayList;
import java.util.List;
import java.util.StringTokenizer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Brace expansion. A range, or a word with too many results, becomes a value that is not known. */
final class Braces {
  private static final int MAX_ATOMS = 500;
  private static final int MAX_RESULTS = 500;
  private static final Word.Part OPEN = new Word.Text("{", false);
  private static final Word.Part COMMA = new Word.Text(",", false);
  private static final Word.Part CLOSE = new Word.Text("}", false);
  private static final Word.Part UNKNOWN = new Word.Opaque(Word.EMPTY);

  private Braces() {}

  static List<List<Word.Part>> expand(List<Word.Part> word) {
    if (word.stream().noneMatch(part -> isPlain(part, "{"))) {
      return List.of(word);
    }
    List<Word.Part> atoms = atoms(word);
    List<List<Word.Part>> results = new ArrayList<>();
    boolean known = atoms.size() <= MAX_ATOMS && !extendsAName(atoms) && expand(atoms, results);
    return known ? results : List.of(unknown(word));
  }

  /** Braces expand first, so that `$a{b,c}` names the variables ab and ac. */
  private static boolean extendsAName(List<Word.Part> atoms) {
    return IntStream.range(1, atoms.size())
        .anyMatch(
            at ->
                atoms.get(at - 1) instanceof Word.Variable variable
                    && !variable.quoted()
                    && List.of(OPEN, COMMA, CLOSE).contains(atoms.get(at)));
  }

  private static boolean isPlain(Word.Part part, String holding) {
    return part instanceof Word.Text(String text, boolean quoted)
        && !quoted
        && text.contains(holding);
  }

  private static List<Word.Part> unknown(List<Word.Part> word) {
    return Stream.concat(word.stream(), Stream.of(UNKNOWN)).toList();
  }

  /** Makes each unquoted brace and comma a part of its own. */
  private static List<Word.Part> atoms(List<Word.Part> word) {
    List<Word.Part> atoms = new ArrayList<>();
    for (Word.Part part : word) {
      if (part instanceof Word.Text(String text, boolean quoted) && !quoted) {
        var tokens = new StringTokenizer(text, "{,}", true);
        while (tokens.hasMoreTokens() && atoms.size() <= MAX_ATOMS) {
          atoms.add(new Word.Text(tokens.nextToken(), false));
        }
      } else {
        atoms.add(part);
      }
    }
    return atoms;
  }

  /** Returns false if the results cannot be told. */
  private static boolean expand(List<Word.Part> atoms, List<List<Word.Part>> results) {
    for (int open = 0; open < atoms.size(); open++) {
      List<Integer> marks = atoms.get(open).equals(OPEN) ? marks(atoms, open) : List.of();
      if (marks.size() == 2 && isIrregular(atoms.subList(open, atoms.size()))) {
        return false;
      }
      for (int i = 1; marks.size() > 2 && i < marks.size(); i++) {
        List<Word.Part> choice = new ArrayList<>(atoms.subList(0, open));
        choice.addAll(atoms.subList(marks.get(i - 1) + 1, marks.get(i)));
        choice.addAll(atoms.subList(marks.getLast() + 1, atoms.size()));
        if (!expand(choice, results)) {
          return false;
        }
      }
      if (marks.size() > 2) {
        return true;
      }
    }
    results.add(atoms);
    return results.size() <= MAX_RESULTS;
  }

  /** A pair with no comma is a range, or bash looks on for a later comma and closing brace. */
  private static boolean isIrregular(List<Word.Part> rest) {
    return rest.contains(COMMA)
        || rest.subList(0, rest.lastIndexOf(CLOSE)).stream().anyMatch(part -> isPlain(part, ".."));
  }

  /** Where a pair of braces opens, has its commas and closes; empty if it does not close. */
  private static List<Integer> marks(List<Word.Part> atoms, int open) {
    List<Integer> marks = new ArrayList<>(List.of(open));
    int depth = 0;
    for (int at = open; at < atoms.size(); at++) {
      Word.Part atom = atoms.get(at);
      depth += atom.equals(OPEN) ? 1 : atom.equals(CLOSE) ? -1 : 0;
      if (depth == 0 || (depth == 1 && atom.equals(COMMA))) {
        marks.add(at);
      }
      if (depth == 0) {
        return marks;
      }
    }
    return List.of();
  }
}

package dev.ironlint.shell;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A program's arguments, sorted into options and operands as getopt would. */
public record Options(List<Option> options, List<Argument> operands) {
  /**
   * One option.
   *
   * @param name `-x`, or `--long` as far as it was spelled out
   */
  public record Option(String name, @Nullable Argument value) {
    /** A long name may be cut short. */
    public boolean is(String full) {
      return name.startsWith("--") ? full.startsWith(name) : full.equals(name);
    }
  }

  /**
   * Options may follow operands.
   *
   * @param valued the options that take a value, with spaces between; `-i?` takes one only if it is
   *     attached
   */
  public static Options of(List<Argument> arguments, String valued) {
    return parse(arguments, " " + valued + " ", false);
  }

  /** The first operand ends the options, as for a program that starts another. */
  public static Options leading(List<Argument> arguments, String valued) {
    return parse(arguments, " " + valued + " ", true);
  }

  private static Options parse(List<Argument> arguments, String valued, boolean stopAtOperand) {
    List<Option> options = new ArrayList<>();
    List<Argument> operands = new ArrayList<>();
    Iterator<Argument> rest = arguments.iterator();
    boolean ended = false;
    while (rest.hasNext()) {
      Argument argument = rest.next();
      String text = argument.text();
      if (ended || text.length() < 2 || text.charAt(0) != '-') {
        operands.add(argument);
        ended |= stopAtOperand;
      } else if (text.equals("--")) {
        ended = true;
      } else if (text.startsWith("--")) {
        options.add(longOption(argument, valued, rest));
      } else {
        addCluster(argument, valued, rest, options);
      }
    }
    return new Options(options, operands);
  }

  private static Option longOption(Argument argument, String valued, Iterator<Argument> rest) {
    String text = argument.text();
    int sign = text.indexOf('=');
    if (sign > 2) {
      return new Option(text.substring(0, sign), argument.after(sign + 1));
    }
    return new Option(text, valued.contains(" " + text) && rest.hasNext() ? rest.next() : null);
  }

  private static void addCluster(
      Argument argument, String valued, Iterator<Argument> rest, List<Option> options) {
    String text = argument.text();
    for (int at = 1; at < text.length(); at++) {
      String name = "-" + text.charAt(at);
      boolean needsValue = valued.contains(" " + name + " ");
      if (at + 1 < text.length() && (needsValue || valued.contains(" " + name + "? "))) {
        options.add(new Option(name, argument.after(at + 1)));
        return;
      }
      options.add(new Option(name, needsValue && rest.hasNext() ? rest.next() : null));
    }
  }

  public boolean has(String... names) {
    for (Option option : options) {
      if (isAny(option, names)) {
        return true;
      }
    }
    return false;
  }

  public boolean hasOnly(String... names) {
    return options.stream().allMatch(option -> isAny(option, names));
  }

  public List<Argument> values(String... names) {
    List<Argument> values = new ArrayList<>();
    for (Option option : options) {
      if (option.value() != null && isAny(option, names)) {
        values.add(option.value());
      }
    }
    return values;
  }

  /** The text of an operand, or "" if there are not so many. */
  public String operand(int index) {
    return index < operands.size() ? operands.get(index).text() : "";
  }

  public List<Argument> operandsFrom(int index) {
    return operands.subList(Math.min(index, operands.size()), operands.size());
  }

  private static boolean isAny(Option option, String... names) {
    for (String name : names) {
      if (option.is(name)) {
        return true;
      }
    }
    return false;
  }
}

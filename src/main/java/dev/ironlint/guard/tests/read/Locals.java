package dev.ironlint.guard.tests.read;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The variables and functions that are in sight at one place in a file. */
final class Locals {
  /** A longer value keeps its name, or a chain of variables would grow without bound. */
  private static final int LONGEST_VALUE = 150;

  private static final Set<String> ASSIGNMENTS =
      Set.of("=", ":=", "+=", "-=", "*=", "|=", "++", "--");

  static final Set<String> CUTS = Set.of("slice", "filter", "skip", "take");

  /** A function, with the marks on it and the names that are in sight where it is defined. */
  record Helper(CodeNode node, List<CodeNode> marks, Locals locals) {}

  private final @Nullable Locals outer;
  private final Map<String, Code> values = new HashMap<>();
  private final Map<String, List<Helper>> helpers = new HashMap<>();

  Locals(@Nullable Locals outer) {
    this.outer = outer;
  }

  void define(String name, Helper helper) {
    helpers.computeIfAbsent(name, _ -> new ArrayList<>()).add(helper);
  }

  /** Of several with one name, the one that takes so many arguments. */
  @Nullable Helper helper(String name, int arguments) {
    List<Helper> found = helpers.get(name);
    if (found == null) {
      return outer == null ? null : outer.helper(name, arguments);
    }
    return found.stream()
        .filter(helper -> helper.node().parameters().size() == arguments)
        .findFirst()
        .orElse(found.getLast());
  }

  void set(String name, Code value) {
    values.put(name, value);
  }

  /** Makes a name, such as a parameter's, stand for itself. */
  void hide(String name) {
    values.put(name, Code.of(name));
  }

  /**
   * Takes note of an assignment.
   *
   * @param around all the code that can see the variable
   */
  void assign(Code target, Code written, ClaimReader reader, Code around) {
    Code value = inline(written).bare();
    List<String> names =
        target.tokens().stream().filter(Code::isWord).filter(word -> !word.equals("mut")).toList();
    if (target.tokens().contains(".") || (Code.isWord(target.at(0)) && target.at(1).equals("["))) {
      return;
    }
    List<Code> targets = target.split(",");
    List<Code> parts = value.split(",");
    if (targets.size() > 1 && targets.size() == parts.size() && names.size() == parts.size()) {
      for (int index = 0; index < parts.size(); index++) {
        keep(names.get(index), parts.get(index), reader, around);
      }
      return;
    }
    for (String name : names) {
      if (value.at(0).matches("require|import") && value.at(1).equals("(")) {
        hide(name);
      } else if (names.size() > 1 || target.size() > 2) {
        set(name, value.plus(Code.of(".", name)));
      } else {
        keep(name, value, reader, around);
      }
    }
  }

  private void keep(String name, Code value, ClaimReader reader, Code around) {
    boolean varies =
        (reader.isConstant(value) || isLent(name, value, around)) && mayChange(name, value, around);
    set(name, varies ? Code.of(Code.VARIABLE).plus(value) : value);
  }

  /** Whether other code gets the address of a literal such as Go's `[]int{1}`, and may fill it. */
  private static boolean isLent(String name, Code value, Code around) {
    return value.at(value.size() - 1).equals("}")
        && Collections.indexOfSubList(around.tokens(), List.of("&", name)) >= 0;
  }

  /** A scalar changes only by assignment, and a collection wherever it is used. */
  private static boolean mayChange(String name, Code value, Code around) {
    int uses = 0;
    int assignments = 0;
    for (int at = 0; at < around.size(); at++) {
      if (around.at(at).equals(name)) {
        uses++;
        boolean borrowed =
            around.at(at - 1).equals("&")
                || around.at(at - 1).equals("mut")
                || around.at(at - 1).equals("++")
                || around.at(at - 1).equals("--");
        boolean assigned =
            ASSIGNMENTS.contains(around.at(at + 1))
                || (around.at(at + 1).equals(",")
                    && around.at(at + 3).equals("=")
                    && !List.of("(", ",").contains(around.at(at - 1)))
                || (around.at(at + 2).equals("=") && around.at(at + 1).matches("[&|^/%<>]+"));
        assignments += uses == 1 || borrowed || assigned ? 1 : 0;
      }
    }
    return assignments > 1 || (value.size() > 1 && uses > 2);
  }

  @Nullable Code value(String name) {
    Code value = values.get(name);
    return value != null || outer == null ? value : outer.value(name);
  }

  Code inline(Code code) {
    var tokens = new ArrayList<String>(code.size());
    for (int at = 0; at < code.size(); at++) {
      String token = code.at(at);
      String before = code.at(at - 1);
      Code value =
          Code.isWord(token) && !before.equals(".") && !before.equals("::") && !code.isKey(at)
              ? value(token)
              : null;
      if (value == null || value.size() > LONGEST_VALUE || tokens.size() > 10 * LONGEST_VALUE) {
        tokens.add(token);
      } else if (value.size() > 2
          && code.size() > 1
          && value.find(Locals::isOperator) >= 0
          && !standsAlone(code, at)) {
        tokens.add("(");
        tokens.addAll(value.tokens());
        tokens.add(")");
      } else {
        tokens.addAll(value.tokens());
      }
    }
    return new Code(tokens);
  }

  private static boolean standsAlone(Code code, int at) {
    return (Code.opens(code.at(at - 1)) || code.at(at - 1).equals(","))
        && (Code.closes(code.at(at + 1)) || code.at(at + 1).equals(","));
  }

  static boolean isOperator(String token) {
    return switch (token) {
      case "==",
          "===",
          "!=",
          "!==",
          "<",
          ">",
          "<=",
          ">=",
          "&&",
          "||",
          "+",
          "?",
          "and",
          "or",
          "not",
          "in",
          "is" ->
          true;
      default -> false;
    };
  }

  /** Whether a table is only named or loaded here, so that its rows may be anywhere. */
  boolean isOutOfSight(Code table) {
    Code whole = returned(inline(table).bare());
    Chain chain = Chain.of(whole);
    return chain != null
        && Code.isWord(whole.at(0))
        && rows(table).isEmpty()
        && chain.links().stream().noneMatch(link -> CUTS.contains(link.name()))
        && whole.tokens().stream()
            .noneMatch(token -> Code.isNumber(token) || token.equals("[") || isTable(token));
  }

  /** In place of a call of a function that ends by returning, what it returns. */
  private Code returned(Code call) {
    Helper source = call.from(1).isBracketed("(") ? helper(call.at(0), 0) : null;
    List<CodeNode> body = source == null ? List.of() : source.node().body();
    return body.stream().filter(each -> each.role() == Role.EXIT).count() == 1
            && body.getLast().role() == Role.EXIT
        ? body.getLast().code().from(1).bare()
        : call;
  }

  private boolean isTable(String name) {
    return Code.isWord(name) && !rows(Code.of(name)).isEmpty();
  }

  /** The rows of a table that is written out, here or in a variable. Empty for any other value. */
  List<Code> rows(Code table) {
    return rows(table.bare(), 0);
  }

  private List<Code> rows(Code table, int depth) {
    Code named = value(table.at(0));
    if (depth > 5) {
      return List.of();
    }
    if (named != null && !named.equals(table.slice(0, 1))) {
      return rows(named.plus(table.from(1)), depth + 1);
    }
    if (!returned(table).equals(table)) {
      return rows(returned(table), depth + 1);
    }
    if (table.size() == 1 && table.at(0).contains("\n")) {
      return table
          .at(0)
          .lines()
          .map(String::strip)
          .filter(line -> line.length() > 1)
          // The first line of a template only names its columns.
          .skip(table.at(0).startsWith("`") ? 1 : 0)
          .map(line -> Code.of('"' + line + '"'))
          .toList();
    }
    List<Code> rows = List.of();
    for (int at = 0; at < table.size(); at++) {
      if (Code.opens(table.at(at))) {
        int end = table.closing(at);
        String before = table.at(at - 1);
        List<Code> items = table.slice(at + 1, end).split(",");
        boolean literal = !(Code.isWord(before) || Code.closes(before)) || table.at(at).equals("{");
        if (literal || before.equals("of") || before.equals("asList")) {
          rows = items;
        } else if (table.at(at).equals("(") && items.size() == 1 && rows.isEmpty()) {
          rows = rows(items.getFirst(), depth + 1);
        } else if (!rows.isEmpty() && (table.at(at).equals("[") || CUTS.contains(before))) {
          // A table that is cut down counts for one row, since the text cannot tell how many stay.
          rows = List.of(table.from(at));
        }
        at = end;
      }
    }
    return rows;
  }
}

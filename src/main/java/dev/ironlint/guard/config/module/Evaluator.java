package dev.ironlint.guard.config.module;

import dev.ironlint.guard.config.module.ScriptToken.Kind;
import dev.ironlint.guard.config.source.Opaque;
import dev.ironlint.guard.config.source.Values;
import dev.ironlint.json.Json;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Works out the value of an expression without running it: literals, names, members, spreads, sums
 * of strings and the calls that {@link Calls} knows. Anything else is {@link Opaque}.
 */
public final class Evaluator {
  private static final Set<String> UNEVALUATED =
      Set.of("function", "class", "async", "new", "typeof", "void", "delete");
  private static final Set<String> ASSERTIONS = Set.of("as", "satisfies");
  private static final List<String> AFTER_A_TYPE = List.of("?", "??", "||", "&&", "+");

  /** A value, and the position after the tokens that gave it. */
  private record Step(Json value, int end) {}

  private final ModuleScope scope;

  Evaluator(ModuleScope scope) {
    this.scope = scope;
  }

  Json value(TokenSpan code) {
    if (code.isEmpty()) {
      throw code.broken(0, "a value is missing");
    }
    return known(code).orElseGet(() -> scope.opaque(code));
  }

  /** Empty if the expression is of a form that is not evaluated. */
  Optional<Json> known(TokenSpan code) {
    Step step = chain(code, code.get(0).is("await") ? 1 : 0);
    while (step != null && code.get(step.end()).is("+")) {
      step = sum(step, chain(code, step.end() + 1));
    }
    if (step == null) {
      return Optional.empty();
    }
    TokenSpan rest = code.rest(step.end());
    ScriptToken next = rest.get(0);
    if (rest.isEmpty() || (next.isAny(ASSERTIONS) && AFTER_A_TYPE.stream().noneMatch(rest::has))) {
      return Optional.of(step.value());
    }
    boolean operator = next.isAny(ASSERTIONS) || next.is("in") || next.is("instanceof");
    if (next.is("{")
        || next.is("...")
        || (next.kind() != Kind.PUNCTUATION && !operator && !isTag(code, step))) {
      throw rest.broken(0, "a comma is missing");
    }
    return Optional.empty();
  }

  /** A string after a name is a tagged template. */
  private static boolean isTag(TokenSpan code, Step step) {
    ScriptToken next = code.get(step.end());
    return next.kind() == Kind.STRING && !next.startsLine() && code.get(step.end() - 1).isWord();
  }

  private @Nullable Step sum(Step left, @Nullable Step right) {
    if (right == null || Opaque.is(left.value()) || Opaque.is(right.value())) {
      return null;
    }
    return left.value() instanceof Json.Str(String text) && Values.isScalar(right.value())
        ? new Step(scope.counted(Json.of(text + Values.text(right.value()))), right.end())
        : null;
  }

  /** An operand with its members and calls. */
  private @Nullable Step chain(TokenSpan code, int start) {
    Step step = operand(code, start);
    while (step != null) {
      int at = step.end();
      ScriptToken next = code.get(at);
      if ((next.is(".") || next.is("?.")) && code.get(at + 1).isWord()) {
        String name = code.get(at + 1).text();
        step =
            code.get(at + 2).is("(") && step.value() instanceof Json.Arr list
                ? result(Calls.method(list, name, list(code.inside(at + 2))), code.after(at + 2))
                : new Step(member(step.value(), name), at + 2);
      } else if (next.is("[")) {
        Json key = value(code.inside(at));
        step =
            Values.isScalar(key)
                ? new Step(member(step.value(), Values.text(key)), code.after(at))
                : null;
      } else if (next.is("(")) {
        step =
            Calls.knows(step.value())
                ? result(Calls.function(step.value(), list(code.inside(at))), code.after(at))
                : null;
      } else if (next.is("!")) {
        step = new Step(step.value(), at + 1);
      } else if (next.is("<")
          && code.get(code.afterAngles(at)).is("(")
          && code.afterAngles(at) > at + 1) {
        step = new Step(step.value(), code.afterAngles(at));
      } else {
        return step;
      }
    }
    return null;
  }

  private static @Nullable Step result(Optional<Json> value, int end) {
    return value.map(known -> new Step(known, end)).orElse(null);
  }

  private @Nullable Step operand(TokenSpan code, int at) {
    ScriptToken token = code.get(at);
    int end = code.after(at);
    if (code.get(end).is("=>")
        || (token.is("(") && code.get(end).is(":"))
        || token.isAny(UNEVALUATED)) {
      return null;
    }
    if ((token.is("require") || token.is("import")) && code.get(end).is("(")) {
      Json specifier = value(code.inside(end).slice(0, code.inside(end).find(",")));
      Optional<Modules.Exports> module =
          Values.strings(specifier).stream().findFirst().map(scope::imported);
      return result(
          module.map(m -> scope.counted(token.is("import") ? m.namespace() : m.required())),
          code.after(end));
    }
    if (token.is("-") && code.get(end).kind() == Kind.NUMBER) {
      return new Step(number("-" + code.get(end).text()), end + 1);
    }
    Json value =
        switch (token.kind()) {
          case STRING -> Json.of(token.text());
          case NUMBER -> number(token.text());
          case REGEX -> Opaque.of(token.text());
          case WORD -> word(token.text());
          case PUNCTUATION -> token.opens() ? bracketed(token, code.inside(at)) : null;
        };
    return value == null ? null : new Step(value, end);
  }

  private Json word(String name) {
    return switch (name) {
      case "true", "false" -> Json.of(name.equals("true"));
      case "null", "undefined" -> Values.NONE;
      default -> scope.lookUp(name);
    };
  }

  private static Json number(String spelling) {
    String digits = spelling.replace("_", "").replaceFirst("\\.0*$", "");
    return digits.matches("-?[0-9]+(\\.[0-9]+)?") ? new Json.Num(digits) : Opaque.of(spelling);
  }

  private Json bracketed(ScriptToken bracket, TokenSpan inside) {
    return bracket.is("(")
        ? value(inside)
        : bracket.is("[") ? new Json.Arr(list(inside)) : object(inside);
  }

  /** A spread that cannot be worked out stays as one item. */
  private List<Json> list(TokenSpan code) {
    List<Json> items = new ArrayList<>();
    for (TokenSpan item : code.items()) {
      if (item.get(0).is("...")) {
        items.addAll(Values.list(value(item.rest(1))));
      } else {
        items.add(value(item));
      }
    }
    return items;
  }

  private Json object(TokenSpan code) {
    Json.Obj object = new Json.Obj(new LinkedHashMap<>());
    for (TokenSpan entry : code.items()) {
      ScriptToken first = entry.get(0);
      int colon = entry.after(0);
      if (first.is("...")) {
        Calls.assign(object, value(entry.rest(1)));
      } else if (entry.get(colon).is(":")) {
        Json key = first.is("[") ? value(entry.inside(0)) : Json.of(first.text());
        Json value = value(entry.rest(colon + 1));
        if (Values.isScalar(key)) {
          Calls.put(object, Values.text(key), value);
        } else {
          Calls.assign(
              object, Opaque.of("{[" + Opaque.term(key) + "]:" + Opaque.term(value) + "}"));
        }
      } else if (entry.size() == 1 && first.isWord()) {
        Calls.put(object, first.text(), scope.lookUp(first.text()));
      } else if (entry.has("(") && entry.has("{")) {
        Calls.put(object, entry.get(entry.find("(") - 1).text(), scope.opaque(entry));
      } else {
        throw entry.broken(0, "a colon is missing");
      }
    }
    return object;
  }

  public static Json member(Json target, String name) {
    if (Opaque.is(target)) {
      String term = Opaque.term(target) + "." + name;
      return name.equals("default")
          ? target
          : EslintPresets.known(term).orElseGet(() -> Opaque.of(term));
    }
    if (target instanceof Json.Obj(Map<String, Json> members)) {
      // A spread that cannot be worked out may replace what stands before it.
      Json found = Values.NONE;
      for (Map.Entry<String, Json> member : members.entrySet()) {
        if (member.getKey().equals(name)) {
          found = member.getValue();
        } else if (Opaque.isKey(member.getKey())) {
          found =
              Opaque.of(Opaque.term(member.getValue()) + "." + name + "??" + Opaque.term(found));
        }
      }
      return found;
    }
    List<Json> items = target.items();
    int index = name.matches("[0-9]{1,9}") ? Integer.parseInt(name) : items.size();
    return index < items.size() && items.subList(0, index + 1).stream().noneMatch(Opaque::is)
        ? items.get(index)
        : Opaque.of(Opaque.term(target) + "." + name);
  }
}

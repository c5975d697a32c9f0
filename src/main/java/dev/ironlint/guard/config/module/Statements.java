package dev.ironlint.guard.config.module;

import dev.ironlint.guard.config.module.ScriptToken.Kind;
import dev.ironlint.guard.config.source.Opaque;
import dev.ironlint.guard.config.source.Values;
import dev.ironlint.json.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Function;

/** Goes through the top-level statements of one module, ES or CommonJS, to find its exports. */
final class Statements {
  private static final Set<String> VARIABLES = Set.of("const", "let", "var");
  private static final Set<String> TYPES = Set.of("type", "interface", "declare");

  private final ModuleScope scope;
  private final Evaluator evaluator;
  private final Json.Obj exports = Json.object();
  private final Json.Obj module = Json.object("exports", Json.object());
  private boolean hasExports;

  private Statements(ModuleScope scope) {
    this.scope = scope;
    evaluator = new Evaluator(scope);
    scope.bind("module", module);
    scope.bind("exports", module.get("exports"));
  }

  static Modules.Exports run(String source, ModuleScope scope) {
    Statements statements = new Statements(scope);
    TokenSpan.of(source).statements().forEach(statements::statement);
    return statements.hasExports
        ? new Modules.Exports(statements.exports, false)
        : new Modules.Exports(statements.module.get("exports"), true);
  }

  private void statement(TokenSpan code) {
    ScriptToken first = code.get(0);
    if (first.is("import") && !code.get(1).is("(") && !code.get(1).is(".")) {
      importing(code.rest(1));
    } else if (first.is("export")) {
      hasExports = true;
      exporting(code.rest(1));
    } else if (declare(code).isEmpty() && !isType(code) && !assignment(code)) {
      boolean call = code.get(1).is(".") && code.has("(");
      if (!call || evaluator.known(code).isEmpty()) {
        scope.run(code);
      }
    }
  }

  private static boolean isType(TokenSpan code) {
    return code.get(0).isAny(TYPES) && (code.get(1).isWord() || code.get(1).is("{"));
  }

  private void importing(TokenSpan code) {
    if (code.get(0).kind() == Kind.STRING) {
      scope.imported(code.get(0).text());
    } else if (!isType(code) || code.get(1).is("from")) {
      Modules.Exports source = source(code);
      for (TokenSpan clause : code.slice(0, code.find("from")).items()) {
        if (clause.get(0).is("{")) {
          eachName(clause.inside(0), (name, alias) -> scope.bind(alias, source.named(name)));
        } else if (clause.get(0).is("*")) {
          scope.bind(clause.get(2).text(), source.namespace());
        } else {
          scope.bind(clause.get(0).text(), source.named("default"));
        }
      }
    }
  }

  private Modules.Exports source(TokenSpan code) {
    ScriptToken specifier =
        code.has("=") ? code.get(code.find("(") + 1) : code.get(code.find("from") + 1);
    if (specifier.kind() != Kind.STRING) {
      throw code.broken(0, "an import names no module");
    }
    return scope.imported(specifier.text());
  }

  private void exporting(TokenSpan code) {
    ScriptToken first = code.get(0);
    if (first.is("default") || first.is("=")) {
      Calls.put(exports, "default", evaluator.value(code.rest(1)));
    } else if (first.is("{")) {
      Function<String, Json> values = code.has("from") ? source(code)::named : scope::lookUp;
      eachName(code.inside(0), (name, alias) -> Calls.put(exports, alias, values.apply(name)));
    } else if (first.is("*") && code.get(1).is("as")) {
      Calls.put(exports, code.get(2).text(), source(code).namespace());
    } else if (first.is("*")) {
      Json.Obj others = Json.object();
      Calls.assign(others, scope.counted(source(code).namespace()));
      others.members().remove("default");
      others.members().forEach(exports.members()::putIfAbsent);
    } else if (!isType(code)) {
      declare(code).forEach(name -> Calls.put(exports, name, scope.lookUp(name)));
    }
  }

  /** Goes through {@code a, b as c}. */
  private static void eachName(TokenSpan list, BiConsumer<String, String> nameAndAlias) {
    for (TokenSpan item : list.items()) {
      if (!item.get(0).is("type") || item.size() % 2 == 1) {
        nameAndAlias.accept(item.get(0).text(), item.get(item.size() - 1).text());
      }
    }
  }

  /** The names that a declaration binds; none if the statement is no declaration. */
  private List<String> declare(TokenSpan code) {
    List<String> names = new ArrayList<>();
    TokenSpan bare = code.rest(code.get(0).is("async") ? 1 : 0);
    if (bare.get(0).is("function") || bare.get(0).is("class") || bare.get(0).is("enum")) {
      names.add(bare.get(bare.get(1).is("*") ? 2 : 1).text());
      scope.bind(names.getFirst(), scope.opaque(code));
    } else if (code.get(0).isAny(VARIABLES)) {
      for (TokenSpan one : code.rest(1).items()) {
        Json value = one.has("=") ? evaluator.value(one.rest(one.find("=") + 1)) : Values.NONE;
        bind(one, value, names);
      }
    }
    return names;
  }

  private void bind(TokenSpan pattern, Json value, List<String> names) {
    if (!pattern.get(0).opens()) {
      names.add(pattern.get(0).text());
      scope.bind(names.getLast(), value);
      return;
    }
    for (TokenSpan part : pattern.inside(0).items()) {
      boolean plain =
          pattern.get(0).is("{")
              && !part.has("=")
              && !part.get(0).is("...")
              && !part.get(0).opens();
      Json piece =
          plain
              ? Evaluator.member(value, part.get(0).text())
              : Opaque.of(
                  Opaque.term(scope.opaque(pattern.slice(0, pattern.after(0))))
                      + "="
                      + Opaque.term(value)
                      + names.size());
      bind(
          part.rest(part.has(":") ? part.find(":") + 1 : part.get(0).is("...") ? 1 : 0),
          piece,
          names);
    }
  }

  /** Carries out {@code name = value} or {@code object.member = value}, if that is what it is. */
  private boolean assignment(TokenSpan code) {
    TokenSpan target = code.slice(0, code.find("="));
    if (!code.has("=") || !target.get(0).isWord() || !scope.knows(target.get(0).text())) {
      return false;
    }
    TokenSpan value = code.rest(target.size() + 1);
    if (target.size() == 1) {
      scope.bind(target.get(0).text(), evaluator.value(value));
      return true;
    }
    int last = 0;
    while (target.after(last) < target.size()) {
      last = target.after(last);
    }
    boolean dotted = target.get(last - 1).is(".");
    if (!dotted && !target.get(last).is("[")) {
      return false;
    }
    Json key = dotted ? Json.of(target.get(last).text()) : evaluator.value(target.inside(last));
    Json holder = evaluator.known(target.slice(0, dotted ? last - 1 : last)).orElse(Values.NONE);
    if (holder instanceof Json.Obj object && Values.isScalar(key)) {
      Calls.put(object, Values.text(key), evaluator.value(value));
      return true;
    }
    return false;
  }
}

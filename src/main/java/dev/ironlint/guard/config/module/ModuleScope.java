package dev.ironlint.guard.config.module;

import dev.ironlint.guard.config.module.ScriptToken.Kind;
import dev.ironlint.guard.config.source.Opaque;
import dev.ironlint.guard.config.source.ProjectPaths;
import dev.ironlint.json.Json;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/** The names of one module, and the terms for code of it that is not evaluated. */
final class ModuleScope {
  private static final Set<String> EXPORTS = Set.of("module", "exports");

  private final Modules modules;
  private final String directory;
  private final Map<String, Json> bindings = new HashMap<>();

  /** Names that unevaluated code uses ahead of their declaration. */
  private final Set<String> awaited = new HashSet<>();

  ModuleScope(Modules modules, String directory) {
    this.modules = modules;
    this.directory = directory;
  }

  void bind(String name, Json value) {
    bindings.put(name, value);
    if (awaited.contains(name)) {
      modules.effect(name + " = " + Opaque.term(modules.counted(value)));
    }
  }

  boolean knows(String name) {
    return bindings.containsKey(name);
  }

  /** A global that we do not know, such as {@code process}, is its own term. */
  Json lookUp(String name) {
    return modules.counted(bindings.getOrDefault(name, Opaque.of(name)));
  }

  Json counted(Json value) {
    return modules.counted(value);
  }

  Modules.Exports imported(String specifier) {
    return modules.imported(directory, specifier);
  }

  /** The term for an expression. If it could alter an object of ours, that is an effect too. */
  Json opaque(TokenSpan code) {
    Json term = term(code);
    boolean acts =
        IntStream.range(0, code.size()).anyMatch(i -> code.get(i).is("(") || code.get(i).is("="));
    if (acts && references(code).stream().anyMatch(i -> isMutable(code.get(i).text()))) {
      modules.effect(Opaque.term(term));
    }
    return term;
  }

  /** Notes a statement that is not evaluated, unless it cannot reach anything of the module's. */
  void run(TokenSpan statement) {
    if (references(statement).stream()
        .map(statement::get)
        .anyMatch(name -> knows(name.text()) || name.isAny(EXPORTS))) {
      modules.effect(Opaque.term(term(statement)));
    }
  }

  private boolean isMutable(String name) {
    return bindings.get(name) instanceof Json.Obj || bindings.get(name) instanceof Json.Arr;
  }

  /** The code without its layout, and with the value of each name and file that it uses. */
  private Json term(TokenSpan code) {
    Set<Integer> references = references(code);
    boolean readsFiles =
        IntStream.range(0, code.size()).anyMatch(i -> code.get(i).text().startsWith("readFile"));
    StringBuilder term = new StringBuilder();
    for (int i = 0; i < code.size(); i++) {
      ScriptToken token = code.get(i);
      if (references.contains(i)) {
        term.append(code.get(i - 1).isWord() ? " " : "").append(Opaque.term(lookUp(token.text())));
        if (!knows(token.text())) {
          awaited.add(token.text());
        }
      } else if (token.kind() == Kind.STRING) {
        term.append(Opaque.term(Json.of(token.text())));
        if (code.get(i - 1).is("(")
            && (code.get(i - 2).is("require") || code.get(i - 2).is("import"))) {
          term.append(Opaque.term(counted(imported(token.text()).required())));
        } else if (readsFiles) {
          term.append(modules.digest(ProjectPaths.join(directory, token.text())));
        }
      } else if (!isLayout(code, i)) {
        term.append(token.isWord() && code.get(i - 1).isWord() ? " " : "").append(token.text());
      }
    }
    return Opaque.of(term.toString());
  }

  /** What a formatter adds or removes. */
  private static boolean isLayout(TokenSpan code, int i) {
    ScriptToken token = code.get(i);
    return token.is(";")
        || (token.is(",") && code.get(i + 1).closes())
        || (token.is("(") && code.get(i + 2).is(")") && code.get(i + 3).is("=>"))
        || (token.is(")") && code.get(i - 2).is("(") && code.get(i + 1).is("=>"));
  }

  /** The positions of the words that may name a variable of the module. */
  private static Set<Integer> references(TokenSpan code) {
    Set<Integer> references = new HashSet<>();
    Map<String, Integer> shadowedUntil = new HashMap<>();
    Deque<Integer> ends = new ArrayDeque<>(List.of(code.size()));
    for (int i = 0; i < code.size(); i++) {
      ScriptToken token = code.get(i);
      ScriptToken last = code.get(i - 1);
      boolean function = last.is("function") || code.get(i - 2).is("function");
      if (code.get(code.after(i)).is("=>") || (token.is("(") && function)) {
        for (TokenSpan parameter :
            token.is("(") ? code.inside(i).items() : List.of(code.slice(i, i + 1))) {
          shadowedUntil.merge(parameter.get(0).text(), ends.element(), Math::max);
        }
      }
      if (token.opens()) {
        ends.push(code.after(i));
      } else if (token.closes()) {
        ends.pop();
      }
      boolean key = code.get(i + 1).is(":") && (last.is("{") || last.is(","));
      boolean member = last.is(".") || last.is("?.");
      if (token.isWord()
          && !key
          && !member
          && !last.is("function")
          && shadowedUntil.getOrDefault(token.text(), 0) <= i) {
        references.add(i);
      }
    }
    return references;
  }
}

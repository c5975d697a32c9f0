package dev.ironlint.guard.tests.read;

import dev.ironlint.guard.tests.read.Chain.Link;
import dev.ironlint.guard.tests.read.Claim.Rank;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Works out what an assertion claims, so that the same claim reads alike in every spelling.
 *
 * @param inline replaces locals by their values
 */
record ClaimReader(TestLanguage language, UnaryOperator<Code> inline) {
  private static final Pattern PREFIX =
      Pattern.compile("^(?:debug)?(?:assert|to(?!tal))?(?:be(?!tween|low|en$)|is(?=.))?");
  private static final Pattern NEGATED = Pattern.compile("^(?:doesnot|not)(?:be)?");
  private static final Set<String> COMPARISONS =
      Set.of("==", "===", "!=", "!==", "<", "<=", ">", ">=", "is", "in", "not", "instanceof");
  private static final Set<String> LAMBDAS = Set.of("=>", "->", "function", "lambda", "func", "::");
  private static final String ERROR = "err\\w*|\\w*Err";
  private static final String PROPERTY = "(?:have)?property";
  private static final String NO_MATCHER = "it has no matcher";
  private static final Code NULL = Code.of("null");
  private static final Code TRUE = Code.of("true");
  private static final Code FALSE = Code.of("false");

  /** Deeper conditions are read as one truth value. */
  private static final int DEEPEST = 20;

  /**
   * Reads a call. Empty if it is no assertion.
   *
   * @param wrapped the code that the call wraps as a context manager
   */
  List<Claim> call(Chain chain, Code wrapped) {
    for (int index = 1; index < chain.links().size(); index++) {
      Link link = chain.links().get(index);
      if (language.is(Fact.OPENS_CHECKS, link.name()) && link.given().isEmpty()) {
        Code subject = inline.apply(chain.before(index));
        return index == chain.links().size() - 1
            ? List.of(new Claim(Rank.PRESENCE, subject, Code.EMPTY).hollowed(NO_MATCHER))
            : matchers(chain.links().subList(index + 1, chain.links().size()), subject);
      }
    }
    int first = chain.firstCall();
    if (first >= 0) {
      String name = chain.name(first + 1);
      List<Code> arguments = inlined(chain.links().get(first).given());
      // With a value and no matcher, `request.expect(200)` is a trailing one.
      boolean trails =
          first > 0
              && language.is(Fact.TRAILING, chain.last().name())
              && chain.last().arguments() != null
              && !arguments.isEmpty()
              && isConstant(arguments.getFirst());
      if (language.is(Fact.FLUENT, name) && !trails) {
        return fluent(chain, first, arguments);
      }
      if (language.is(Fact.PLAIN, name)
          || (first == 1 && language.is(Fact.ASSERTER, inline.apply(chain.before(1)).text()))) {
        String matcher = chain.links().get(first).name();
        Matcher variant = language.whole(Fact.VARIANT, matcher);
        List<Claim> claims =
            plain(variant == null ? matcher : variant.group("name"), arguments, wrapped);
        return claims.size() == 1
                && claims.getFirst().expected().equals(NULL)
                && chain.links().get(first).given().stream()
                    .anyMatch(each -> each.size() == 1 && each.at(0).matches(ERROR))
            ? List.of(new Claim(Rank.PRESENCE, claims.getFirst().subject(), NULL).asIncidental())
            : claims;
      }
    }
    if (language.has(Fact.POLLS)
        && chain.last().given().size() == 1
        && language.is(Fact.POLLS, chain.name())) {
      Code asked = chain.last().given().getFirst();
      return condition(
          asked.at(1).equals("::")
              ? Code.of(asked.at(0), ".", asked.at(2), "(", ")")
              : withoutLambda(asked),
          true);
    }
    for (int index = chain.links().size() - 1; index >= 0; index--) {
      Link link = chain.links().get(index);
      if (index > 0 && language.is(Fact.TRAILING, link.name())) {
        // Only a trailing word that is not called, such as `should`, has matchers after it.
        return link.arguments() == null
            ? matchers(
                chain.links().subList(index, chain.links().size()),
                inline.apply(chain.before(index)))
            : expectations(chain, index);
      }
      if (index == chain.links().size() - 1 && language.is(Fact.QUERY, link.name())) {
        return List.of(
            new Claim(Rank.PRESENCE, inline.apply(chain.code()), Code.EMPTY).asIncidental());
      }
    }
    return List.of();
  }

  /** Reads a run such as `.expect(200).expect("Vary", "Accept")`, which ends at the index. */
  private List<Claim> expectations(Chain chain, int last) {
    int first = last;
    while (first > 1
        && chain.links().get(first - 1).name().equals(chain.links().get(last).name())) {
      first--;
    }
    Code subject = inline.apply(chain.before(first));
    var checks = new ArrayList<Link>();
    for (Link link : chain.links().subList(first, last + 1)) {
      List<Code> given =
          link.given().stream()
              .filter(each -> !language.is(Fact.CALLBACK, each.slice(0, 20).text()))
              .toList();
      String single = link.name().replaceFirst("All$", "");
      if (!single.equals(link.name())
          || (given.size() > 1 && Code.isNumber(given.getFirst().at(0)))) {
        // Several matchers, or a status and a body.
        given.forEach(each -> checks.add(new Link(single, List.of(each), link.start())));
      } else if (!given.isEmpty() || link.given().isEmpty()) {
        checks.add(new Link(link.name(), given, link.start()));
      }
    }
    return matchers(checks, subject);
  }

  private List<Claim> fluent(Chain chain, int first, List<Code> arguments) {
    List<Link> rest = chain.links().subList(first + 1, chain.links().size());
    Code subject = arguments.isEmpty() ? Code.EMPTY : arguments.getFirst();
    if (subject.at(0).equals("func") && !rest.isEmpty()) {
      // What a function that is polled finds wrong, it returns.
      return List.of(new Claim(Rank.EXACT, inline.apply(chain.code()), Code.EMPTY));
    }
    if (rest.isEmpty() && arguments.size() > 1 && Chain.of(arguments.getLast()) != null) {
      return matcherObject(arguments.get(arguments.size() - 2), arguments.getLast(), true);
    }
    if (arguments.isEmpty() && rest.size() == 1 && rest.getFirst().name().contains("TypeOf")) {
      // All that it compares are types, which are not read.
      return List.of(new Claim(Rank.EXACT, chain.code(), Code.EMPTY));
    }
    if (!rest.isEmpty() && rest.getFirst().name().equals("isThrownBy")) {
      // The type is an argument, or part of the name, as in `assertThatIOException()`.
      Code type =
          arguments.isEmpty()
              ? Code.of(chain.links().get(first).name().replaceFirst("^assertThat", ""))
              : subject;
      var details = new ArrayList<>(List.of(type));
      rest.stream().skip(1).forEach(link -> details.addAll(inlined(link.given())));
      return inlined(rest.getFirst().given()).stream().map(step -> error(step, details)).toList();
    }
    if (arguments.isEmpty() && !rest.isEmpty()) {
      return plain(rest.getFirst().name(), inlined(rest.getFirst().given()), Code.EMPTY);
    }
    if (!rest.isEmpty()
        && rest.getFirst().name().equals("that")
        && rest.getFirst().given().size() == 1) {
      subject = inline.apply(rest.getFirst().given().getFirst());
    }
    boolean own = language.is(Fact.OWN_FLUENT, chain.links().get(first).name());
    if (own && isConstant(subject) && !rest.isEmpty()) {
      // The value only names what the project's function looks up.
      subject = inline.apply(chain.before(first + 1));
    }
    List<Claim> claims = matchers(rest, subject);
    if (!claims.isEmpty()) {
      return arguments.size() == 2 ? repeated(claims, arguments.getLast()) : claims;
    }
    if (own || language.is(Fact.OWN_FLUENT, chain.code().text())) {
      return List.of(new Claim(Rank.EXACT, inline.apply(chain.code()), Code.EMPTY));
    }
    var bare = new Claim(Rank.PRESENCE, subject, Code.EMPTY);
    return List.of(chain.name().endsWith("ThrownBy") ? bare : bare.hollowed(NO_MATCHER));
  }

  /** Adds the second half of Mockito's `verify(mock, times(2))`. */
  private List<Claim> repeated(List<Claim> claims, Code mode) {
    Chain chain = Chain.of(mode);
    if (chain == null
        || !language.is(Fact.REPETITIONS, chain.name())
        || mode.text().endsWith("times(1)")) {
      return claims;
    }
    boolean open = chain.last().name().startsWith("at");
    return claims.stream()
        .map(
            claim ->
                new Claim(
                    open ? claim.rank().lower() : claim.rank(),
                    claim.subject(),
                    claim.expected().plus(Code.of(",")).plus(mode)))
        .toList();
  }

  /** Reads the second half of Hamcrest's `assertThat(list, is(not(empty())))`. */
  private List<Claim> matcherObject(Code subject, Code expected, boolean holds) {
    Chain chain = Chain.of(expected);
    if (chain == null || chain.firstCall() != chain.links().size() - 1) {
      return comparison(subject, expected, holds, 0);
    }
    String name = chain.last().name();
    List<Code> given = chain.last().given();
    boolean negates = name.equalsIgnoreCase("not");
    if (given.size() == 1 && (negates || language.is(Fact.WRAPPER, name))) {
      return matcherObject(subject, given.getFirst(), holds != negates);
    }
    if (holds && name.equals("allOf")) {
      return given.stream().flatMap(each -> matcherObject(subject, each, true).stream()).toList();
    }
    if (name.equals("HaveOccurred") || name.equals("Succeed")) {
      return comparison(subject, NULL, holds == name.equals("Succeed"), 0);
    }
    Matcher known = language.whole(Fact.MATCHER_OBJECT, name);
    return known == null
        ? comparison(subject, expected, holds, 0)
        : matcher(known.group("name"), holds, subject, given);
  }

  private List<Claim> matchers(List<Link> links, Code subject) {
    var claims = new ArrayList<Claim>();
    boolean holds = true;
    for (Link link : links) {
      String plain = link.name().replace("_", "").toLowerCase(Locale.ROOT);
      if (language.is(Fact.NEGATION, plain) && link.arguments() == null) {
        holds = false;
      } else if (language.is(Fact.TAKES_MATCHER, link.name()) && !link.given().isEmpty()) {
        claims.addAll(
            matcherObject(subject, inline.apply(link.given().getFirst()), !plain.contains("not")));
      } else if (link.arguments() == null && language.is(Fact.MUST_CALL, link.name())) {
        claims.add(
            new Claim(Rank.PRESENCE, subject, Code.EMPTY).hollowed("its matcher is not called"));
      } else if (!language.is(Fact.FILLER, link.given().isEmpty() ? plain : plain + "(")
          && !(plain.matches("an?") && link.arguments() == null)
          && !plain.equals("catch")
          && !plain.equals("await")) {
        claims.addAll(matcher(link.name(), holds, subject, inlined(link.given())));
      }
    }
    return claims;
  }

  private List<Claim> plain(String name, List<Code> given, Code wrapped) {
    List<Code> arguments = given;
    if (!arguments.isEmpty() && language.is(Fact.CONTEXT, arguments.getFirst().text())) {
      arguments = arguments.subList(1, arguments.size());
    }
    String matcher = NEGATED.matcher(matcherName(name)).replaceFirst("");
    if (language.is(Fact.THROWS, matcher) && !matcherName(name).startsWith("doesnot")) {
      if (matcher.equals("deprecatedcall") && arguments.isEmpty()) {
        return List.of(raising(List.of(Code.of("DeprecationWarning")), wrapped));
      }
      // Told to expect no warning in particular, pytest only records them.
      return arguments.equals(List.of(Code.of("None")))
          ? List.of()
          : List.of(raising(arguments, wrapped));
    }
    boolean unary =
        isOneOf(
                matcher,
                Fact.TRUTH,
                Fact.FALSITY,
                Fact.NULL,
                Fact.EMPTY,
                Fact.PRESENCE,
                Fact.SUCCESS)
            && !name.equals("is")
            && !name.matches("assertIs(Not)?");
    if (language.hasOption("message-first")
        && arguments.size() > (unary ? 1 : 2)
        && Code.isString(arguments.getFirst().at(0))
        && arguments.getFirst().find(token -> token.equals(".")) < 0
        && !Code.isString(arguments.getLast().at(0))) {
      arguments = arguments.subList(1, arguments.size());
    }
    if (arguments.isEmpty()) {
      return List.of();
    }
    if (unary) {
      return matcher(matcher.isEmpty() ? "ok" : name, true, arguments.getFirst(), List.of());
    }
    var rest = new ArrayList<>(arguments);
    boolean swapped =
        arguments.size() > 1
            && (matcher.equals("in")
                || matcher.equals("instanceof")
                || matcher.equals("type")
                || (isOneOf(matcher, Fact.EQUALITY, Fact.CLOSE)
                    && comesSecond(
                        arguments.get(0), arguments.get(1), language.hasOption("expected-first"))));
    Code subject = rest.remove(swapped ? 1 : 0);
    // What follows the expected value is a message, unless it is a tolerance.
    var expected = new ArrayList<>(rest.subList(0, Math.min(1, rest.size())));
    if (rest.size() > 2 && language.finds(Fact.TOLERANCE, rest.getLast().text())) {
      expected.add(rest.getLast());
    } else if (rest.size() > 1
        && (Code.isNumber(rest.get(1).at(0))
            || language.finds(Fact.TOLERANCE, rest.get(1).text()))) {
      expected.add(
          Code.isNumber(rest.get(1).at(0))
              ? Code.of(matcher.startsWith("almost") ? "places" : "delta", "=").plus(rest.get(1))
              : rest.get(1));
    }
    return matcher(name, true, subject, expected);
  }

  /** Whether the subject is the second of two values that are compared. */
  private boolean comesSecond(Code left, Code right, boolean byDefault) {
    int lean = Integer.compare(fixedness(left), fixedness(right));
    return lean == 0 ? byDefault : lean > 0;
  }

  private int fixedness(Code value) {
    return isConstant(value) ? 2 : language.is(Fact.EXPECTED, value.text()) ? 1 : 0;
  }

  private static String matcherName(String name) {
    return PREFIX.matcher(name.replace("_", "").toLowerCase(Locale.ROOT)).replaceFirst("");
  }

  private List<Claim> matcher(String written, boolean plainly, Code subject, List<Code> arguments) {
    String name = matcherName(written);
    if (language.is(Fact.SUCCESS, name)
        && (arguments.isEmpty()
            || name.startsWith("doesnot")
            || Code.isString(arguments.getFirst().at(0)))) {
      Code step = withoutLambda(subject);
      return List.of(
          new Claim(Rank.PRESENCE, step, step.equals(subject.bare()) ? NULL : Claim.RUNS)
              .asIncidental());
    }
    if (language.is(Fact.FAILURE, name)) {
      return List.of(new Claim(Rank.PRESENCE, subject.bare(), Code.of("err", ":")).asIncidental());
    }
    boolean holds = plainly != (NEGATED.matcher(name).find() || name.equals("ne"));
    name = name.equals("ne") ? "eq" : NEGATED.matcher(name).replaceFirst("");
    Code all =
        arguments.stream()
            .reduce((left, right) -> left.plus(Code.of(",")).plus(right))
            .orElse(Code.EMPTY);
    if (arguments.isEmpty() && isOneOf(name, Fact.TRUTH, Fact.FALSITY)) {
      return condition(subject, holds == language.is(Fact.TRUTH, name), 0);
    }
    if (arguments.isEmpty() && language.is(Fact.NULL, name)) {
      return comparison(subject, NULL, holds, 0);
    }
    if (!arguments.isEmpty() && isOneOf(name, Fact.EQUALITY, Fact.CLOSE, Fact.SAME_ERROR)) {
      double slack = tolerance(all);
      if (name.equals("closeto") && Double.isNaN(slack)) {
        double size = arguments.size() > 1 ? number(arguments.get(1)) : 2;
        slack = written.startsWith("to") ? Math.pow(10, -size) / 2 : size;
      }
      double size = slack;
      return comparison(subject, arguments.getFirst(), holds, 0).stream()
          .map(claim -> Double.isNaN(size) ? claim : claim.withSlack(size))
          .toList();
    }
    if (name.matches(PROPERTY) && arguments.size() == 2 && arguments.getFirst().size() == 1) {
      Code key = Code.of(".", arguments.getFirst().at(0).replace("\"", ""));
      return comparison(subject.plus(key), arguments.getLast(), holds, 0);
    }
    if (language.is(Fact.THROWS, name) && holds) {
      return List.of(error(subject, arguments));
    }
    if (holds && name.equals("between") && arguments.size() == 2) {
      return List.of(
          bound(subject, false, true, arguments.getFirst()),
          bound(subject, true, true, arguments.getLast()));
    }
    if (holds && name.endsWith("calledexactlyoncewith")) {
      return List.of(
          new Claim(Rank.PARTIAL, subject, Code.of("havebeencalledonce", ":")),
          new Claim(Rank.EXACT, subject, Code.of("havebeencalledwith", ":").plus(all)));
    }
    if (isOneOf(name, Fact.BELOW, Fact.ABOVE)) {
      boolean inclusive = name.matches(".*(?:equal|least|most).*|[gl]te") == holds;
      return List.of(bound(subject, language.is(Fact.BELOW, name) == holds, inclusive, all));
    }
    if (holds && language.is(Fact.COUNT, name) && all.text().equals("0")) {
      return List.of(judged(new Claim(Rank.EXACT, subject, Code.of("empty", ":")), all));
    }
    Rank rank =
        language.is(Fact.PRESENCE, name)
            ? (holds ? Rank.PRESENCE : Rank.EXACT)
            : language.is(Fact.EMPTY, name)
                ? (holds ? Rank.EXACT : Rank.PRESENCE)
                : !holds
                        || language.is(Fact.PARTIAL, name)
                        || language.finds(Fact.WILDCARD, all.text())
                    ? Rank.PARTIAL
                    : name.matches(PROPERTY) && arguments.size() == 1
                        ? Rank.PRESENCE
                        : arguments.isEmpty()
                                && !language.is(Fact.ONE_VALUE, name)
                                && !name.contains("snapshot")
                                && !name.contains("screenshot")
                            ? Rank.TRUTH
                            : Rank.EXACT;
    Code expected = Code.of(holds ? name : "not" + name, ":").plus(all);
    Claim claim = new Claim(rank, subject, expected).withSlack(tolerance(all));
    // A matcher of the project's own may do the very work that is tested.
    return List.of(
        isOneOf(name, Fact.PRESENCE, Fact.EMPTY, Fact.PARTIAL) || name.contains("snapshot")
            ? judged(claim, all)
            : claim);
  }

  private boolean isOneOf(String name, Fact... facts) {
    return Arrays.stream(facts).anyMatch(fact -> language.is(fact, name));
  }

  /** A call such as `assertThrows`, whose arguments are the error and the code in either order. */
  private Claim raising(List<Code> arguments, Code wrapped) {
    Code subject = inline.apply(wrapped);
    var expected = new ArrayList<Code>();
    for (Code argument : arguments) {
      String first = argument.at(0);
      String last = argument.at(argument.size() - 1);
      boolean describes =
          argument.find(LAMBDAS::contains) < 0
              && (!wrapped.isEmpty()
                  || !subject.isEmpty()
                  || Code.isString(first)
                  || last.equals("class")
                  || (expected.isEmpty()
                      && !last.isEmpty()
                      && Character.isUpperCase(last.charAt(0))));
      if (!describes && subject.isEmpty()) {
        subject = argument;
      } else if (!subject.isEmpty() && !expected.isEmpty() && wrapped.isEmpty()) {
        // After the error and the code come the code's arguments, or a message.
        subject =
            subject.find(LAMBDAS::contains) < 0
                ? subject.plus(Code.of("(")).plus(argument).plus(Code.of(")"))
                : subject;
      } else {
        expected.add(argument);
      }
    }
    return error(subject, expected);
  }

  Claim error(Code subject, List<Code> details) {
    List<Code> telling =
        details.stream().filter(detail -> !language.is(Fact.GENERAL, detail.text())).toList();
    Rank rank = telling.isEmpty() ? Rank.PRESENCE : telling.size() == 1 ? Rank.PARTIAL : Rank.EXACT;
    return new Claim(
        rank,
        withoutLambda(subject),
        telling.stream()
            .map(
                detail ->
                    detail.at(detail.size() - 1).equals("class")
                        ? detail.slice(0, detail.size() - 2)
                        : detail)
            .reduce(Code.of("throws", ":"), Code::plus));
  }

  private static Code withoutLambda(Code code) {
    Code body = code.from(code.find(token -> token.equals("=>") || token.equals("->")) + 1);
    Code step = body.isBracketed("{") ? body.inside() : body;
    return step.from(step.at(1).equals("=") ? 2 : 0).bare();
  }

  /** Reads an expression that must be true, or false. */
  List<Claim> condition(Code code, boolean holds) {
    List<Claim> claims = condition(inline.apply(code), holds, 0);
    boolean noError = asksForError(code) && code.at(1).equals(holds ? "==" : "!=");
    List<Code> parts = code.split("&&");
    if (!holds
        && parts.size() > 1
        && parts.stream().anyMatch(this::asksForError)
        && Collections.frequency(code.tokens(), "err") == 1) {
      // Whether there is an error, for some rows of a table.
      Claim first = claims.getFirst();
      return List.of(
          new Claim(Rank.PRESENCE, first.subject(), first.expected()).hollowed(first.hollow()));
    }
    return noError
        ? List.of(new Claim(Rank.PRESENCE, claims.getFirst().subject(), NULL).asIncidental())
        : claims;
  }

  private boolean asksForError(Code code) {
    return code.size() == 3 && code.at(0).matches(ERROR) && language.is(Fact.NOTHING, code.at(2));
  }

  private List<Claim> condition(Code written, boolean holds, int depth) {
    Code code = written.bare();
    Claim whole = judged(new Claim(Rank.TRUTH, code, holds ? TRUE : FALSE), Code.EMPTY);
    if (depth > DEEPEST) {
      return List.of(whole);
    }
    if (code.isBracketed("(")) {
      return List.of(
          new Claim(Rank.TRUTH, code.inside().split(",").getFirst(), TRUE)
              .hollowed("a tuple is always true"));
    }
    if (holds && code.find("for"::equals) > 0) {
      return List.of(whole.hollowed("a generator is always true"));
    }
    List<Code> either = code.split("||", "or");
    List<Code> parts = either.size() > 1 ? either : code.split("&&", "and");
    if (parts.size() > 1) {
      List<Claim> claims =
          parts.stream().flatMap(part -> condition(part, holds, depth + 1).stream()).toList();
      if ((either.size() > 1) != holds) {
        return claims;
      }
      Claim loose = new Claim(claims.getFirst().rank().lower(), claims.getFirst().subject(), code);
      boolean always =
          parts.stream()
              .anyMatch(
                  part -> language.starts(holds ? Fact.TRUE : Fact.FALSE, part.bare().text()));
      return List.of(loose.hollowed(always ? "one of its alternatives always holds" : null));
    }
    // The first operand may be in brackets, and hold comparisons of its own.
    int start = Code.opens(code.at(0)) ? code.closing(0) + 1 : 1;
    int offset = code.from(start).find(COMPARISONS::contains);
    int at = offset < 0 ? 0 : start + offset;
    if (code.at(0).equals("not") || (code.at(0).equals("!") && at == 0)) {
      return condition(code.from(1), !holds, depth + 1);
    }
    if (at > 0) {
      boolean twoWords = code.at(at + 1).equals("not") || code.at(at).equals("not");
      Code left = code.slice(0, at);
      Code right = code.from(at + (twoWords ? 2 : 1));
      String operator = code.at(at);
      return switch (operator) {
        case "in", "not" -> matcher("contains", holds != twoWords, right, List.of(left));
        case "instanceof" -> matcher(operator, holds, left, List.of(right));
        case "<", "<=", ">", ">=" -> {
          boolean swap = comesSecond(left, right, false);
          yield List.of(
              bound(
                  swap ? right : left,
                  operator.startsWith("<") ^ swap ^ !holds,
                  operator.endsWith("=") == holds,
                  swap ? left : right));
        }
        default -> {
          boolean swap = comesSecond(left, right, false);
          if (operator.equals("is")
              && holds
              && !twoWords
              && right.text().matches("True|False")
              && left.find(COMPARISONS::contains) < 0
              && !left.isBracketed("(")) {
            yield List.of(equality(left, right.text().equals("True") ? TRUE : FALSE, true));
          }
          yield comparison(
              swap ? right : left,
              swap ? left : right,
              holds ^ twoWords ^ operator.startsWith("!"),
              depth);
        }
      };
    }
    List<Claim> claims = predicate(code, holds);
    return claims == null ? List.of(whole) : claims;
  }

  /** Reads `a.equals(b)`, `isinstance(a, b)` and their like as the matcher of that name. */
  private @Nullable List<Claim> predicate(Code code, boolean holds) {
    Chain chain = Chain.of(code);
    if (chain == null || chain.last().arguments() == null || chain.last().name().isEmpty()) {
      return null;
    }
    if (chain.last().name().equals("isNull") && chain.last().given().isEmpty()) {
      // Null has no methods, so this one is the project's own.
      return null;
    }
    String name = matcherName(chain.last().name());
    var operands = new ArrayList<>(chain.last().given());
    if ((operands.size() < 2 || operands.stream().allMatch(this::isConstant))
        && chain.links().size() > 1) {
      operands.addFirst(chain.before(chain.links().size() - 1));
    }
    if (chain.links().size() == 1
        && !code.at(1).equals("!")
        && (operands.stream().allMatch(this::isConstant)
            || Set.copyOf(operands).size() < operands.size())
        && !chain.name().equals("isinstance")) {
      // As a matcher it could not fail, so it is the function under test.
      return null;
    }
    if (language.is(Fact.SAME_ERROR, chain.name()) && operands.size() == 2) {
      return comparison(operands.getFirst(), operands.getLast(), holds, 0);
    }
    if (chain.name().equals("Array.isArray") && chain.last().given().size() == 1) {
      return matcher("instanceof", holds, operands.getLast(), List.of(Code.of("Array")));
    }
    if (operands.size() == 1
        && (chain.last().name().equals("is_ok")
            || isOneOf(name, Fact.PRESENCE, Fact.NULL, Fact.EMPTY))) {
      return matcher(name.equals("ok") ? "present" : name, holds, operands.getFirst(), List.of());
    }
    if (operands.size() != 2) {
      return null;
    }
    if (name.equals("matches") && code.at(1).equals("!")) {
      boolean open =
          operands.get(1).tokens().contains("_")
              || operands.get(1).tokens().contains("|")
              || operands.get(1).text().contains("..");
      return matcher(open ? "matches" : "equals", holds, operands.get(0), operands.subList(1, 2));
    }
    if (language.is(Fact.EQUALITY, name) && comesSecond(operands.get(0), operands.get(1), false)) {
      Collections.reverse(operands);
    }
    return isOneOf(name, Fact.EQUALITY, Fact.PARTIAL)
        ? matcher(name, holds, operands.get(0), operands.subList(1, 2))
        : null;
  }

  private List<Claim> comparison(Code subject, Code expected, boolean equal, int depth) {
    String value = expected.bare().text().replaceFirst("^Boolean\\.", "");
    if (value.equalsIgnoreCase("true") || value.equalsIgnoreCase("false")) {
      List<Claim> claims = condition(subject, equal == value.equalsIgnoreCase("true"), depth + 1);
      Claim first = claims.getFirst();
      return claims.size() == 1
              && first.rank() == Rank.TRUTH
              && equal
              && language.hasOption("exact-booleans")
          ? List.of(
              new Claim(Rank.EXACT, first.subject(), first.expected()).hollowed(first.hollow()))
          : claims;
    }
    return List.of(equality(subject, language.is(Fact.NOTHING, value) ? NULL : expected, equal));
  }

  private Claim equality(Code actual, Code wanted, boolean equal) {
    Code subject = actual.bare();
    Code expected = wanted.bare();
    Chain wrapper = Chain.of(expected);
    if (wrapper != null
        && !wrapper.last().given().isEmpty()
        && language.is(Fact.WRAPPER, wrapper.name())) {
      return equality(subject, wrapper.last().given().getFirst(), equal)
          .withSlack(tolerance(expected));
    }
    String value = expected.text();
    if (!equal && value.equals("0") && language.is(Fact.MEASURE, subject.text())) {
      return bound(subject, false, false, expected);
    }
    Rank rank =
        language.is(Fact.ANYTHING, value)
                || (!equal && (expected.equals(NULL) || value.equals("\"\"")))
            ? Rank.PRESENCE
            : !equal
                    || language.finds(Fact.WILDCARD, value)
                    || (language.is(Fact.MEASURE, subject.text()) && !value.equals("0"))
                ? Rank.PARTIAL
                : Rank.EXACT;
    Claim claim = new Claim(rank, subject, equal ? expected : Code.of("not", ":").plus(expected));
    if (equal && expected.equals(NULL) && subject.at(subject.size() - 1).matches(ERROR)) {
      return new Claim(Rank.PRESENCE, subject, NULL).asIncidental();
    }
    return judged(claim, expected)
        .withSlack(tolerance(expected))
        .hollowed(
            equal && uncopied(subject).equals(uncopied(expected)) && !isConstant(subject)
                ? Claim.CIRCULAR
                : null);
  }

  private static Code uncopied(Code value) {
    int end = value.size() - 4;
    return value.from(end).equals(Code.of(".", "clone", "(", ")")) ? value.slice(0, end) : value;
  }

  private Claim bound(Code subject, boolean below, boolean inclusive, Code limit) {
    if (!below
        && limit.text().matches(inclusive ? "[01]" : "0")
        && language.is(Fact.MEASURE, subject.text())) {
      // A length above zero says no more than "not empty".
      return judged(new Claim(Rank.PRESENCE, subject, Code.of(">", "0")), limit);
    }
    Claim claim = new Claim(Rank.PARTIAL, subject, Code.of(below ? "<" : ">").plus(limit));
    // Zero is the one limit at which the case of equality is most of what is tested.
    double atLimit = inclusive && number(limit) == 0 ? Double.MIN_NORMAL : 0;
    return judged(claim, limit).withSlack((below ? number(limit) : -number(limit)) + atLimit);
  }

  private Claim judged(Claim claim, Code operand) {
    boolean fixed =
        !claim.subject().isEmpty() && isConstant(claim.subject()) && isConstant(operand);
    return claim.hollowed(fixed ? "it holds only constants" : null);
  }

  private double tolerance(Code code) {
    Matcher match = language.first(Fact.TOLERANCE, code.text());
    if (match == null) {
      return Double.NaN;
    }
    String size = TestLanguage.group(match, "size");
    return size == null
        ? Math.pow(10, -number(Code.of(match.group("digits"))))
        : number(Code.of(size));
  }

  private static double number(Code code) {
    try {
      return Double.parseDouble(code.text());
    } catch (NumberFormatException e) {
      return Double.NaN;
    }
  }

  boolean isConstant(Code code) {
    for (int at = 0; at < code.size(); at++) {
      String token = code.at(at);
      boolean key =
          code.at(at + 1).equals(":")
              && (code.at(at - 1).equals("{") || code.at(at - 1).equals(","));
      if (token.equals(Code.VARIABLE)
          || token.startsWith("`")
          || (Code.isWord(token)
              && !key
              && !language.is(Fact.CONSTANT, token)
              && !language.is(Fact.CONSTANT, token + code.at(at + 1)))) {
        return false;
      }
    }
    return true;
  }

  private List<Code> inlined(List<Code> arguments) {
    return arguments.stream().map(argument -> inline.apply(argument).bare()).toList();
  }
}

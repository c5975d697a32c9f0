package dev.ironlint.guard.config;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ironlint.guard.Objection;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Model-labelled edits of one rule's options. */
class RuleOptionsTest {
  @TempDir Path scratch;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      quotes | 'single' | 'double'
      @stylistic/quotes | | 'single'
      semi | 'always' | 'never'
      semi | | 'always'
      indent | 2 | 4
      indent | 4 | 'tab'
      indent | 2 | 2, {SwitchCase: 1}
      comma-dangle | 'never' | 'always-multiline'
      linebreak-style | 'unix' |
      object-curly-spacing | 'never' | 'always'
      brace-style | '1tbs' | 'stroustrup'
      func-style | 'expression' | 'declaration'
      import/order | | {alphabetize: {order: 'asc'}, 'newlines-between': 'always'}
      import/order | {groups: ['builtin', 'external']} | {groups: ['builtin', 'external', 'internal']}
      unicorn/filename-case | {case: 'camelCase'} | {case: 'kebabCase'}
      @typescript-eslint/array-type | {default: 'array'} | {default: 'array-simple'}
      @typescript-eslint/consistent-type-definitions | 'interface' | 'type'
      @typescript-eslint/consistent-type-imports | | {prefer: 'type-imports'}
      @typescript-eslint/consistent-type-assertions | {assertionStyle: 'as'} | {assertionStyle: 'never'}
      @typescript-eslint/ban-ts-comment | | {'ts-expect-error': true}
      @typescript-eslint/ban-ts-comment | {'ts-ignore': false} | {'ts-ignore': 'allow-with-description'}
      @typescript-eslint/no-floating-promises | | {ignoreVoid: true}
      @typescript-eslint/no-floating-promises | | {ignoreVoid: false}
      @typescript-eslint/no-explicit-any | {ignoreRestArgs: false} |
      prefer-const | | {destructuring: 'any'}
      prefer-const | {destructuring: 'all'} |
      no-shadow | | {hoist: 'all'}
      no-else-return | | {allowElseIf: true}
      no-empty | {allowEmptyCatch: false} |
      no-use-before-define | {functions: false} |
      no-use-before-define | {functions: false} | {functions: true}
      no-use-before-define | 'nofunc' |
      no-implicit-coercion | {boolean: false} | {boolean: true}
      no-constant-condition | {checkLoops: false} | {checkLoops: 'allExceptWhileTrue'}
      no-inner-declarations | 'functions' | 'both'
      no-duplicate-imports | | {includeExports: true}
      no-unneeded-ternary | | {defaultAssignment: false}
      no-warning-comments | {terms: ['todo']} | {terms: ['todo', 'hack'], location: 'anywhere'}
      camelcase | {properties: 'never'} | {properties: 'always'}
      camelcase | | {properties: 'always'}
      object-shorthand | 'properties' | 'always'
      object-shorthand | | 'always'
      radix | | 'always'
      id-length | | {min: 3}
      id-denylist | 'data' | 'err', 'data'
      eqeqeq | 'smart' | 'always', {null: 'ignore'}
      eqeqeq | 'smart' |
      curly | 'multi-line' | 'all'
      no-unused-vars | {args: 'none'} | {args: 'after-used'}
      no-unused-vars | {argsIgnorePattern: '^_'} |
      no-console | {allow: ['warn', 'error']} | {allow: ['error']}
      max-lines | 300 | {max: 200, skipComments: false}
      import/no-cycle | {maxDepth: 1} | {maxDepth: 10}
      keyword-spacing | {before: true} | {before: false}
      one-var | 'always' | 'never'
      """)
  void aNeutralOrTighterOnePasses(String rule, @Nullable String before, @Nullable String after) {
    assertThat(review("", rule, before, after)).as("%s: %s -> %s", rule, before, after).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      quotes | 'single' | 'single', {allowTemplateLiterals: true}
      comma-dangle | 'always' | 'only-multiline'
      indent | 2 | 2, {ignoredNodes: ['*']}
      indent | 2 | 2, {MemberExpression: 'off'}
      max-len | 80 | 120
      @stylistic/max-len | {code: 100} | {code: 120}
      @stylistic/no-multiple-empty-lines | {max: 1} | {max: 3}
      import/order | {alphabetize: {order: 'asc'}} |
      import/order | {'newlines-between': 'always'} | {'newlines-between': 'ignore'}
      sort-keys | 'asc' | 'asc', {minKeys: 50}
      unicorn/filename-case | {cases: {kebabCase: true}} | {cases: {kebabCase: true, camelCase: true}}
      @typescript-eslint/consistent-type-assertions | {assertionStyle: 'never'} | {assertionStyle: 'as'}
      @typescript-eslint/consistent-type-imports | | {disallowTypeAnnotations: false}
      @typescript-eslint/ban-ts-comment | | {'ts-ignore': 'allow-with-description'}
      @typescript-eslint/no-floating-promises | {ignoreVoid: false} |
      @typescript-eslint/no-misused-promises | | {checksVoidReturn: false}
      @typescript-eslint/no-misused-promises | | {checksVoidReturn: {attributes: false}}
      @typescript-eslint/naming-convention | {selector: 'variable', format: ['camelCase']} | {selector: 'variable', format: null}
      prefer-const | | {destructuring: 'all'}
      no-shadow | {hoist: 'all'} |
      no-else-return | {allowElseIf: false} |
      no-use-before-define | | {functions: false}
      no-use-before-define | | 'nofunc'
      no-constant-condition | | {checkLoops: false}
      no-warning-comments | | {terms: ['hack']}
      no-warning-comments | {terms: ['todo', 'hack']} |
      camelcase | | {properties: 'never'}
      id-length | | {min: 1}
      id-denylist | 'err', 'data' | 'data'
      eqeqeq | | 'smart'
      eqeqeq | | 'always', {null: 'ignore'}
      curly | | 'multi-line'
      no-unused-vars | | {args: 'none'}
      no-unused-vars | | 'local'
      no-unused-vars | | {varsIgnorePattern: '.*'}
      complexity | | 30
      quotes | 'single' | style()
      house/rule | 'a' | 'b'
      curly | 'multi' | 'multi-line'
      object-shorthand | 'methods' | 'properties'
      indent | 2 | 2, {flatTernaryExpressions: true}
      object-curly-newline | 'always' | {consistent: true}
      object-curly-newline | {ObjectExpression: {minProperties: 2}} | {ObjectExpression: {minProperties: 20}}
      padded-blocks | 'never' | {classes: 'never'}
      import/order | {groups: ['builtin', 'external', 'parent']} | {groups: [['builtin', 'external', 'parent']]}
      import/order | {alphabetize: {order: 'asc'}} | {alphabetize: {}}
      perfectionist/sort-imports | {type: 'natural'} | {type: 'unsorted'}
      react/function-component-definition | {namedComponents: 'arrow-function'} | {namedComponents: ['arrow-function', 'function-declaration']}
      react/jsx-key | {checkFragmentShorthand: true} |
      jsx-a11y/no-noninteractive-tabindex | | {allowExpressionValues: true}
      """)
  void aLooserOrUnknownOneIsRefused(String rule, @Nullable String before, @Nullable String after) {
    assertThat(review("", rule, before, after)).as("%s: %s -> %s", rule, before, after).hasSize(1);
  }

  @Test
  void aDefaultMayBeLaxerThanWhatAPresetSets() {
    String rule = "@typescript-eslint/restrict-template-expressions";
    String preset = "...require('typescript-eslint').configs.strictTypeChecked, ";

    assertThat(review("", rule, null, "{allowNumber: true}")).isEmpty();
    assertThat(review(preset, rule, null, "{allowNumber: true}")).hasSize(1);
  }

  private List<Objection> review(
      String preset, String rule, @Nullable String before, @Nullable String after) {
    Function<@Nullable String, Map<String, String>> config =
        options ->
            Map.of(
                "eslint.config.js",
                "module.exports = [%s{rules: {'%s': ['error', %s]}}];"
                    .formatted(preset, rule, Objects.toString(options, "")));
    return Project.review(Project.change(scratch, config.apply(before), config.apply(after)));
  }
}

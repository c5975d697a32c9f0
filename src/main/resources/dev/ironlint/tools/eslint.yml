about: Lints JavaScript and TypeScript
install: npm
worker: eslint
files: ["*.{js,jsx,mjs,cjs,ts,tsx,mts,cts,vue,svelte,astro}"]
# At the stop, typed rules also see the files that import a change.
on: [write, stop, pre-commit]
configs:
  [eslint.config.js, eslint.config.mjs, eslint.config.cjs, eslint.config.ts, eslint.config.mts,
   eslint.config.cts, .eslintrc.js, .eslintrc.cjs, .eslintrc.yaml, .eslintrc.yml, .eslintrc.json,
   .eslintrc, "package.json#eslintConfig"]
config_reader: true
needs_config: true
args: --format json --no-error-on-unmatched-pattern
stdin: --format json --no-error-on-unmatched-pattern --stdin --stdin-filename {file}
# To the rules that know types, whatever is done with a name that is not defined yet is unsafe.
defer: >
  no-unused-vars no-unused-imports no-unused-private-class-members no-undef jsx-no-undef
  no-unsafe-argument no-unsafe-assignment no-unsafe-call no-unsafe-member-access no-unsafe-return
  prefer-const require-await await-thenable no-empty-function
layout: >
  @stylistic/* prettier/prettier simple-import-sort/* perfectionist/sort-imports
  perfectionist/sort-named-imports import/order import-x/order import/newline-after-import
  import-x/newline-after-import sort-imports semi quotes indent comma-dangle comma-spacing eol-last
  max-len no-trailing-spaces no-multiple-empty-lines no-multi-spaces no-extra-semi object-curly-spacing
  keyword-spacing key-spacing space-infix-ops space-before-blocks space-before-function-paren
  arrow-parens brace-style padded-blocks quote-props linebreak-style html-indent
# Most rules for import order call their fix a suggestion. `--quiet` keeps the fixes to errors.
fix: --fix --fix-type layout,suggestion --quiet
script:
  starts: eslint|next lint|vue-cli-service lint
  types: js mjs cjs jsx ts mts cts tsx vue svelte astro
  jobs: [lint-scripts]
  strict: --no-inline-config --report-unused-disable-directives
  lax: >
    --quiet --fix --fix-dry-run --no-eslintrc --no-config-lookup --suppress-all --suppress-rule=
    --suppressions-location= --global= --env= --ignore-path= --stdin
  no_lookup: --no-eslintrc --no-config-lookup
  spellings: {--c: -c}
  others: >
    --ext= --rule= -f= --format= -o= --output-file= --cache-location= --cache-strategy=
    --concurrency= --flag= --parser= --parser-options= --plugin= --rulesdir=
    --resolve-plugins-relative-to= --fix-type=
---
project:
  eslint.config.mjs: "export default [{ignores: ['gen']}, {rules: {'no-debugger': 2}}]"
file: src/a.js
ignored: gen
clean: "export const a = 1;\n"
faulty: "debugger;\n"
finding: 1 no-debugger
comment: "// note\n"
invalid: "export const a = (;\n"
broken:
  eslint.config.mjs: "export default ["
previous:
  needs: [npm:eslint@9.39.5]

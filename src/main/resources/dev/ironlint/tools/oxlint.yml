about: Lints JavaScript and TypeScript
install: npm
worker: lsp
files: ["*.{[jJtT][sS],[jJtT][sS][xX],[cCmM][jJtT][sS]}", "*.{vue,svelte,astro}"]
on: [write, after-write]
configs: [oxlint.config.ts, oxlint.config.mts, .oxlintrc.json, .oxlintrc.jsonc]
passed_configs: [oxlint.config.js, oxlint.config.mjs, oxlint.config.cjs, oxlint.json]
config_reader: true
# To the rules that know types, whatever is done with a name that is not defined yet is unsafe.
defer: >
  no-unused-vars no-unused-imports no-unused-private-class-members no-undef jsx-no-undef
  no-unsafe-argument no-unsafe-assignment no-unsafe-call no-unsafe-member-access no-unsafe-return
  prefer-const require-await await-thenable no-empty-function
  TS2304 TS2552 TS6133 TS6138 TS6192 TS6196 TS6198
layout: sort-imports
script:
  types: js mjs cjs jsx ts mts cts tsx vue svelte astro
  jobs: [lint-scripts]
  strict: --type-aware --type-check --report-unused-disable-directives -D= -W= --(?!disable).*-plugin
  lax: --quiet --silent --fix.* --suppress-all --disable-.* -A= --ignore-path= --rules
  others: -f= --format= --threads= --tsconfig=
---
project:
  .oxlintrc.json: '{"rules": {"no-debugger": 2}, "ignorePatterns": ["gen"]}'
file: src/a.ts
ignored: gen
clean: "export const a = 1;\n"
faulty: "debugger;\n"
finding: 1 eslint/no-debugger
comment: "// note\n"
invalid: "export const a = (;\n"
broken:
  .oxlintrc.json: '{"rules": {"nope": 2}}'
  oxlint.config.ts: "export default {"

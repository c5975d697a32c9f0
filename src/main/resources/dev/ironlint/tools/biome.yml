about: Lints JavaScript, TypeScript, JSON and CSS
install: npm
package: "@biomejs/biome"
native: cli-{platform}/biome
files: ["*.{js,jsx,mjs,cjs,ts,tsx,mts,cts,json,jsonc,css,graphql,gql,vue,svelte,astro}"]
configs: [biome.json, biome.jsonc, .biome.json, .biome.jsonc]
config_reader: true
# Biome gives no verdict on standard input. It calls its JSON experimental, and has changed it.
args: lint --reporter=github --max-diagnostics=none --no-errors-on-unmatched --colors=off
output: github
syntax_rules: [parse]
error_rules: [internalError.*]
defer: >
  noUnusedImports noUnusedVariables noUnusedFunctionParameters noUnusedPrivateClassMembers
  noUndeclaredVariables useConst useAwait
script:
  name: biome lint
  starts: biome (lint|check|ci)
  types: js mjs cjs jsx ts mts cts tsx vue svelte astro css json
  jobs: [lint-scripts, lint-styles]
  lax: >
    --write --suppress --skip= --only= --skip-parse-errors --changed --staged --linter-enabled=
    --diagnostic-level=
  others: >
    --reporter= --max-diagnostics= --colors= --log-level= --formatter-enabled= --assist-enabled=
  spellings: {"--fix|--apply.*": --write}
---
project:
  biome.json: '{"files": {"includes": ["**", "!gen"]}}'
file: src/a.ts
ignored: gen
clean: "export const a = 1;\n"
faulty: "debugger;\n"
finding: 1 lint/suspicious/noDebugger
comment: "// note\n"
invalid: "export const a = (;\n"
broken:
  biome.json: '{"linter":'
previous:
  needs: [npm:@biomejs/biome@1.9.4]
  project: {biome.json: '{"files": {"ignore": ["gen"]}}'}

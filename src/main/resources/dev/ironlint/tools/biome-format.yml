about: Checks layout and import order, as `biome check` does
program: biome
install: npm
package: "@biomejs/biome"
native: cli-{platform}/biome
files: ["*.{js,jsx,mjs,cjs,ts,tsx,mts,cts,json,jsonc,css,graphql,gql,vue,svelte,astro}"]
configs: [biome.json, biome.jsonc, .biome.json, .biome.jsonc]
config_reader: true
# Many projects lint with Biome and format with something else.
evidence:
  - package.json: \bbiome (check|ci|format)\b
  - biome.json: '"formatter"\s*:\s*\{(?![^{}]*"enabled"\s*:\s*false)'
  - biome.jsonc: '"formatter"\s*:\s*\{(?![^{}]*"enabled"\s*:\s*false)'
args: >
  check --linter-enabled=false --reporter=github --max-diagnostics=none --no-errors-on-unmatched
  --colors=off
output: github
syntax_rules: [parse]
error_rules: [internalError.*]
layout: format organizeImports assist/*
fix: check --write --linter-enabled=false
script:
  name: biome format
  starts: biome (format|check|ci)
  types: js mjs cjs jsx ts mts cts tsx css json
  jobs: [format-scripts]
  lax: --write --changed --staged --formatter-enabled=
  others: >
    --reporter= --max-diagnostics= --colors= --log-level= --linter-enabled= --assist-enabled=
    --skip= --only= --diagnostic-level=
  spellings: {"--fix|--apply.*": --write}
---
project:
  biome.json: '{"files": {"includes": ["**", "!gen"]}, "formatter": {"enabled": true}}'
file: src/a.ts
ignored: gen
clean: "export const a = 1;\n"
faulty: "let  b\n"
finding: 1 format
comment: "// note\n"
invalid: "export const a = (;\n"
broken:
  biome.json: '{"linter":'
previous:
  needs: [npm:@biomejs/biome@1.9.4]
  project: {biome.json: '{"files": {"ignore": ["gen"]}, "formatter": {"enabled": true}}'}

about: Formats JavaScript, TypeScript, CSS, Markdown and more
install: npm
worker: prettier
kind: formatter
files:
  - "*.{js,jsx,mjs,cjs,ts,tsx,mts,cts,json,jsonc,json5,css,scss,less,html,vue,md,mdx,yml,yaml,graphql}"
configs:
  [.prettierrc, .prettierrc.json, .prettierrc.yml, .prettierrc.yaml, .prettierrc.json5,
   .prettierrc.toml, .prettierrc.js, .prettierrc.mjs, .prettierrc.cjs, .prettierrc.ts,
   .prettierrc.mts, .prettierrc.cts, prettier.config.js, prettier.config.mjs, prettier.config.cjs,
   prettier.config.ts, prettier.config.mts, prettier.config.cts, "package.json#prettier",
   .prettierignore]
config_reader: true
args: --ignore-unknown --list-different
stdin: --ignore-unknown --stdin-filepath {file}
syntax_error: '\A(?:\[warn].*\n)*\[error] .+?: SyntaxError: (?<message>.+?)(?: \((?<line>\d+):(?<column>\d+)\))?$'
fix: --write
script:
  types: js mjs cjs jsx ts mts cts tsx vue css scss less html
  jobs: [format-scripts]
  lax: --write --require-pragma --check-ignore-pragma --ignore-path=
  others: --log-level= --loglevel= --plugin= --cache-location= --cache-strategy=
  spellings: {"-[cl]|--list-different": --check, -w: --write}
  verdict_flag: --check
---
project: {.prettierrc: "{}", .prettierignore: "gen\n"}
file: src/a.ts
ignored: gen
clean: "export const a = 1;\n"
faulty: "let  b\n"
finding: 1 format
comment: "// note\n"
invalid: "export const a = (;\n"
broken:
  .prettierrc: "{"
  prettier.config.mjs: "export default {"
previous:
  needs: [npm:prettier@2.8.8]
  broken: {.prettierrc: "{"}

about: Lints CSS, SCSS and Less
install: npm
files: ["*.{css,scss,less}"]
configs:
  ["package.json#stylelint", .stylelintrc, .stylelintrc.json, .stylelintrc.yaml, .stylelintrc.yml,
   .stylelintrc.js, .stylelintrc.cjs, .stylelintrc.mjs, stylelint.config.js, stylelint.config.cjs,
   stylelint.config.mjs, stylelint.config.ts]
needs_config: true
args: --formatter json --allow-empty-input
output:
  {json: warnings, file: source, line: line, column: column, rule: rule, message: text,
   severity: severity}
error_codes: [1, 64, 78]
syntax_rules: [CssSyntaxError]
script:
  types: css scss less
  jobs: [lint-styles]
  lax: --quiet --fix --ignore-path=
  others: -f= --formatter= --custom-syntax= --cache-location=
suppressions:
  markers: [stylelint-]
  form: /* stylelint-disable-next-line RULES -- <reason> */
  separator: ", "
  above: true
  directives:
    - pattern: '\A/[/*]\s*+stylelint-disable-(?:next-)?line(?!\S)(?<rules>.*?)(?<reason>\s--\s.*+|\z)'
    - covers: opens-range
      pattern: '\A/[/*]\s*+stylelint-disable(?!\S)(?<rules>.*?)(?<reason>\s--\s.*+|\z)'
    - covers: closes-range
      pattern: '\A/[/*]\s*+stylelint-enable(?!\S)(?<rules>.*?)(?<reason>\s--\s.*+|\z)'
---
needs: [npm:stylelint@18.3.0]
project:
  .stylelintrc.json: '{"rules": {"color-no-invalid-hex": true}, "ignoreFiles": ["gen/**"]}'
file: src/a.css
ignored: gen
clean: "a { color: #fff; }\n"
faulty: "a { color: #ff; }\n"
finding: 1 color-no-invalid-hex
comment: "/* note */\n"
invalid: "a {\n"
broken:
  .stylelintrc.json: "{"

about: Lints Markdown
install: npm
package: markdownlint-cli
files: ["*.{md,markdown}"]
configs:
  [.markdownlint.jsonc, .markdownlint.json, .markdownlint.yaml, .markdownlint.yml, .markdownlintrc,
   .markdownlintignore]
output:
  regex: '^(?<file>.+?):(?<line>\d+)(?::(?<column>\d+))? (?:(?<severity>error|warning) )?(?<rule>MD\d+)\S* (?<message>.+)'
error_codes: [2, 3, 4]
file_rules: MD041
layout: MD004 MD007 MD009 MD010 MD012 MD022 MD031 MD032 MD047
fix: --fix
suppressions:
  markers: [markdownlint-]
  form: <!-- markdownlint-disable-next-line RULES -->
  separator: " "
  above: true
  directives:
    - pattern: '\A<!--\s*+markdownlint-disable-(?:next-)?line(?<rules>(?: ++\w[\w-]*+)*+)'
    - {covers: file, pattern: '\A<!--\s*+markdownlint-(?:disable|configure)-file(?<rules>(?: ++\w[\w-]*+)*+)'}
    - {covers: opens-range, pattern: '\A<!--\s*+markdownlint-disable(?!\S)(?<rules>(?: ++\w[\w-]*+)*+)'}
    - {covers: closes-range, pattern: '\A<!--\s*+markdownlint-enable(?!\S)(?<rules>(?: ++\w[\w-]*+)*+)'}
---
needs: [npm:markdownlint-cli@0.45.0]
project: {.markdownlint.json: '{"default": false, "MD042": true}', .markdownlintignore: "gen\n"}
file: src/a.md
ignored: gen
clean: "[a](b)\n"
faulty: "[a]()\n"
finding: 1 MD042
comment: "A note.\n"

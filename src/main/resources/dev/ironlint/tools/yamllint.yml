about: Lints YAML
install: python
files: ["*.{yml,yaml}"]
configs: [.yamllint, .yamllint.yaml, .yamllint.yml]
args: --format parsable
output:
  regex: '^(?<file>.+?):(?<line>\d+):(?<column>\d+): \[(?<severity>\w+)] (?<message>.+) \((?<rule>[\w-]+)\)$'
file_rules: document-start new-lines
layout: line-length trailing-spaces empty-lines new-line-at-end-of-file indentation
suppressions:
  markers: [yamllint]
  form: "# yamllint disable-line rule:RULES"
  separator: " rule:"
  directives:
    - pattern: '\A# yamllint disable-line(?<rules>(?: rule:\S++)*+)'
    - {covers: file, pattern: '\A#\s*+yamllint disable-file'}
    - {covers: opens-range, pattern: '\A# yamllint disable(?<rules>(?: rule:\S++)*+)\s*+\z'}
    - {covers: closes-range, pattern: '\A# yamllint enable(?<rules>(?: rule:\S++)*+)\s*+\z'}
---
needs: [conda:yamllint=1.38.0]
project: {.yamllint: "rules: {key-duplicates: enable}\nignore: [gen]\n"}
file: src/a.yml
ignored: gen
clean: "a: 1\n"
faulty: "{a: 1, a: 2}\n"
finding: 1 key-duplicates
comment: "# note\n"
invalid: "a: [\n"
broken:
  .yamllint: "rules: {nope: enable}"

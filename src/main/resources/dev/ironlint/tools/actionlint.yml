about: Lints GitHub's workflows
files: [".github/workflows/*.{yml,yaml}"]
configs: [.github/actionlint.yaml, .github/actionlint.yml]
runs_at: []
args: -oneline -no-color
output:
  regex: '^(?<file>.+?):(?<line>\d+):(?<column>\d+): (?<message>.+) \[(?<rule>[\w-]+)]$'
error_codes: [2, 3]
---
project: {.github/actionlint.yaml: "self-hosted-runner: {labels: []}\n"}
file: .github/workflows/a.yml
named_file: true
clean: "{on: push, jobs: {a: {runs-on: ubuntu-latest, steps: [{run: make}]}}}\n"
faulty: "{on: psuh, jobs: {a: {runs-on: ubuntu-latest, steps: [{run: make}]}}}\n"
finding: 1 events
comment: "# note\n"
invalid: "a: [\n"

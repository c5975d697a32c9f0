about: Lints Go
env: GOFLAGS GOROOT GOPATH GOCACHE GOMODCACHE GOPROXY GOPRIVATE GOTOOLCHAIN CGO_ENABLED GOLANGCI_LINT_CACHE
kind: project
files: ["*.go", go.mod, go.sum]
configs: [.golangci.json, .golangci.toml, .golangci.yaml, .golangci.yml]
config_reader: true
runs_at: [go.mod]
needs_config: true
# By default it prints only the first few findings of a kind, and one for each line.
args: >
  run --output.json.path={report} --path-mode=abs --show-stats=false --fix=false
  --max-same-issues=0 --max-issues-per-linter=0 --uniq-by-line=false --allow-parallel-runners
fallback:
  when: "unknown flag: --(output|path-mode)"
  args: >
    run --out-format=json:{report} --fix=false --max-same-issues=0 --max-issues-per-linter=0
    --uniq-by-line=false --allow-parallel-runners
# Its cache would give one copy of a project the paths of another.
copy_env: {GOLANGCI_LINT_CACHE: "{cache}"}
output:
  {json: Issues, file: Pos.Filename, line: Pos.Line, column: Pos.Column, rule: FromLinter,
   message: Text}
error_codes: [3, 4, 5, 6, 7]
syntax_rules: [typecheck]
defer: unused unparam
layout: gofmt gofumpt goimports gci golines
fix: fmt
script:
  starts: golangci-lint run
  types: go
  lax: --fix --new.* --disable= -D= --enable-only= --issues-exit-code= --no-config --fast-only
suppressions:
  markers: [nosec, "revive:"]
  form: //nolint:RULES // <reason>
  directives:
    - pattern: '#nosec\b(?<rules>(?:[ ,:]++G\d++)*+)'
    - pattern: '\A//\s*+revive:disable-(?:next-)?line(?::(?<rules>\S++))?'
    - {covers: opens-range, pattern: '\A//\s*+revive:disable(?::(?<rules>\S++))?(?!\S)'}
    - {covers: closes-range, pattern: '\A//\s*+revive:enable(?::(?<rules>\S++))?(?!\S)'}
---
needs: [conda:golangci-lint=2.12.2]
project: {go.mod: "module a\n\ngo 1.22\n", .golangci.yml: "version: '2'\n"}
file: a.go
named_file: true
clean: "package a\n\nfunc F() {}\n"
faulty: "package a\n\nfunc f() {}\n"
finding: 3 unused
comment: "// Package a is small.\n"
invalid: "package a\n\nfunc F() { g() }\n"
previous:
  needs: [conda:golangci-lint=1.64.8]
  project: {go.mod: "module a\n\ngo 1.22\n", .golangci.yml: "linters: {enable: [unused]}\n"}

about: Runs Go's tests
program: go
package: Go
env: GOFLAGS GOROOT GOPATH GOCACHE GOMODCACHE GOPROXY GOPRIVATE GOTOOLCHAIN CGO_ENABLED
kind: tests
files: ["*.go", go.mod, go.sum, "**/testdata/**"]
runs_at: [go.mod]
needs_config: true
evidence: [go.mod]
args: test ./...
output:
  - regex: '^ *--- FAIL: (?<rule>\S+) \(.*\)(?<message>(?:\n +(?! |--- ).*){0,12}+)'
  - regex: '^(?<message>FAIL\t\S+ \[(?:build|setup) failed]|panic: .+)'
  - regex: '^(?<file>[^:\s]+\.go):(?<line>\d+):(?<column>\d+): (?<message>.+)'
---
project: {go.mod: "module a\n\ngo 1.22\n", a.go: "package a\n"}
file: a_test.go
named_file: true
clean: "package a\n\nimport \"testing\"\n\nfunc TestSum(t *testing.T) {}\n"
faulty: "package a\n\nimport \"testing\"\n\nfunc TestSum(t *testing.T) { t.Error(\"wrong\") }\n"
finding: TestSum
comment: "// Package a is small.\n"
invalid: "package a\n\nfunc F() { g() }\n"

about: Finds likely mistakes in Go
program: go
package: Go
env: GOFLAGS GOROOT GOPATH GOCACHE GOMODCACHE GOPROXY GOPRIVATE GOTOOLCHAIN CGO_ENABLED
kind: project
files: ["*.go", go.mod, go.sum]
runs_at: [go.mod]
needs_config: true
evidence: [go.mod]
args: vet ./...
# It puts its own name before a compiler's error.
output:
  regex: '^(?:(?<rule>vet): )?(?<file>[^:\n]+\.(?:go|s)):(?<line>\d+):(?:(?<column>\d+):)? (?<message>.+)'
syntax_rules: [vet]
---
project: {go.mod: "module a\n\ngo 1.22\n"}
file: a.go
named_file: true
clean: "package a\n\nfunc F(a int) int { return a }\n"
faulty: "package a\n\nfunc F(a int) int { a = a; return a }\n"
finding: "a.go:3 "
comment: "// Package a is small.\n"
invalid: "package a\n\nfunc F() { g() }\n"

about: Formats Go
package: Go
kind: formatter
files: ["*.go"]
evidence: [go.mod]
args: -l
# On plain standard input, gofmt accepts a fragment that is no valid file.
stdin: /dev/stdin
syntax_error: ':(?<line>\d+):(?<column>\d+): (?<message>.+)'
fix: -w
---
project: {go.mod: "module a\n"}
file: src/a.go
clean: "package a\n"
faulty: "package  a\n"
finding: 1 format
comment: "// note\n"
invalid: "a := 1\n"

about: Formats Python
install: python
kind: formatter
files: ["*.{py,pyi}"]
configs: ["pyproject.toml#tool.black"]
args: --check
stdin: --quiet --stdin-filename {file} -
listed_file: '^would reformat (?<file>.+)$'
syntax_error: '(?s)\Aerror: cannot (?:format .+?: Cannot )?parse.*?(?<line>\d+):(?<column>\d+):?\s*(?<message>[^\n]*)'
fix: --quiet
---
needs: [conda:black=26.5.1]
project: {pyproject.toml: "[tool.black]\nforce-exclude = 'gen'\n"}
file: src/a.py
ignored: gen
clean: "a = 1\n"
faulty: "a=1\n"
finding: 1 format
comment: "# note\n"
invalid: "a = (\n"
previous:
  needs: [conda:black=25.1.0]

about: Finds common misspellings
install: python
files: ["*"]
configs: [.codespellrc, "pyproject.toml#tool.codespell", "setup.cfg#codespell"]
args: --disable-colors
output:
  regex: '^(?<file>.+?):(?<line>\d+): (?<message>\S+ ==> .+)'
suppressions:
  markers: ["codespell:"]
  form: "# codespell:ignore RULES"
  directives:
    - pattern: '\bcodespell:ignore\b(?:\s++(?<rules>[\w,]++))?'
---
needs: [conda:codespell=2.4.1]
project: {.codespellrc: "[codespell]\nskip = */gen/*\n"}
file: src/a.md
ignored: gen
clean: "the end\n"
faulty: "teh end\n"
finding: "1 "
comment: "A note.\n"

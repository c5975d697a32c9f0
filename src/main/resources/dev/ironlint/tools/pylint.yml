about: Lints Python
install: python
files: ["*.py"]
on: [stop, pre-commit]
configs:
  [pylintrc, pylintrc.toml, .pylintrc, .pylintrc.toml, "pyproject.toml#tool.pylint",
   {setup.cfg: '^\[pylint'}]
args: --output-format=json --persistent=n
output: {json: "", file: path, line: line, rule: symbol, message: message}
error_codes: [32]
syntax_rules: [syntax-error]
error_rules: [fatal, astroid-error]
file_rules: missing-module-docstring non-ascii-file-name too-many-lines
defer: unused-* undefined-variable
layout: line-too-long wrong-import-order ungrouped-imports trailing-* missing-final-newline
script:
  types: py
  lax: --exit-zero --errors-only -E --disable= -d= --fail-under= --ignore= --ignore-paths=
  others: --output-format= -f= --jobs= -j=
suppressions:
  markers: ["pylint:"]
  form: "# pylint: disable=RULES  # <reason>"
  directives:
    - pattern: '#\s*+pylint:\s*+disable(?:-next)?\s*+=\s*+(?<rules>[\w-]++(?:\s*+,\s*+[\w-]++)*+)'
    - {covers: file, pattern: '#\s*+pylint:\s*+(?:skip-file|disable-all)\b'}
---
needs: [conda:pylint=4.0.7]
project: {.pylintrc: "[MAIN]\ndisable = C\nignore-paths = gen\n"}
file: src/a.py
ignored: gen
clean: "A = 1\n"
faulty: "import os\n"
finding: 1 unused-import
comment: "# note\n"
invalid: "a = (\n"

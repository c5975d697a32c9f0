about: Lints Python
install: python
files: ["*.{py,pyi}"]
configs: [.ruff.toml, ruff.toml, "pyproject.toml#tool.ruff"]
config_reader: true
# Without the two flags against fixing, a config can make Ruff rewrite a file and pass it.
args: check --no-fix --no-fix-only --force-exclude --no-cache --output-format json
stdin: >
  check --no-fix --no-fix-only --force-exclude --no-cache --output-format json
  - --stdin-filename {file}
output:
  {json: "", file: filename, line: location.row, column: location.column, rule: code,
   message: message}
error_codes: [2]
# Before 0.5 a syntax error was E999, and then for a while it had no code.
syntax_rules: [invalid-syntax, E999, ""]
error_rules: [E902]
defer: F401 F821 F822 F841 RUF059 RUF029
layout: I001 E1* E2* E3* E501 W191 W291 W292 W293 W391 Q00* COM812 COM819 RUF022
fix: check --fix --fixable I001,E1,E2,E3,W2,W3,Q,COM812,COM819,RUF022
script:
  starts: ruff check
  types: py pyi
  strict: --preview --extend-select=
  lax: >
    --exit-zero --fix --fix-only --add-noqa --isolated --select= --ignore= --extend-ignore=
    --per-file-ignores=
  others: --output-format= --cache-dir= --target-version=
---
project:
  ruff.toml: "exclude = ['gen']\nfix = true\n"
file: src/a.py
ignored: gen
clean: "a = 1\n"
faulty: "import os\n"
finding: 1 F401
comment: "# note\n"
invalid: "a = (\n"
broken:
  ruff.toml: nope = 1
previous:
  needs: [conda:ruff=0.9.10]

about: Checks Python's types
install: python
kind: project
files: ["*.{py,pyi}", "requirements*.txt"]
manifests: >
  pyproject.toml uv.lock poetry.lock pdm.lock Pipfile.lock requirements.txt requirements-dev.txt
configs: [pyrightconfig.json, "pyproject.toml#tool.pyright"]
config_reader: true
args: --outputjson --pythonpath={python}
output:
  {json: generalDiagnostics, file: file, line: range.start.line, column: range.start.character,
   from_zero: true, rule: rule, message: message, severity: severity}
error_codes: [2, 3, 4]
defer: reportUndefinedVariable reportUnusedImport reportUnusedVariable
script:
  starts: (based)?pyright
  types: py pyi
  strict: --warnings
  lax: --skipunannotated --level=
  others: --pythonpath= --pythonversion= --pythonplatform= --venvpath=
---
needs: [npm:pyright@1.1.414]
project: {pyrightconfig.json: "{}"}
file: src/a.py
named_file: true
clean: "a = 1\n"
faulty: "a: int = ''\n"
finding: 1 reportAssignmentType
comment: "# note\n"
invalid: "a = (\n"

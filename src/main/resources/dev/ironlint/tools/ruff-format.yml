about: Formats Python
program: ruff
install: python
kind: formatter
files: ["*.{py,pyi}"]
configs: [.ruff.toml, ruff.toml, "pyproject.toml#tool.ruff"]
config_reader: true
# Many projects lint with Ruff and format with something else.
evidence:
  - .ruff.toml#format
  - ruff.toml#format
  - pyproject.toml#tool.ruff.format
args: format --force-exclude --no-cache --check
stdin: format --force-exclude --no-cache - --stdin-filename {file}
listed_file: '^(?:Would reformat: | *--> )(?<file>.+?)(?::\d+:\d+)?$'
syntax_error: 'Failed to parse .+?\.pyi?:(?<line>\d+):(?<column>\d+): (?<message>.+)'
fix: format --force-exclude
---
project:
  ruff.toml: "exclude = ['gen']\nfix = true\n[format]\n"
file: src/a.py
ignored: gen
clean: "a = 1\n"
faulty: "a=1\n"
finding: 1 format
comment: "# note\n"
invalid: "a = (\n"
broken:
  ruff.toml: "nope = "

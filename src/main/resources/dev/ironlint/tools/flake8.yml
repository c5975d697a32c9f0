about: Lints Python
install: python
files: ["*.py"]
configs: ["setup.cfg#flake8", "tox.ini#flake8", .flake8]
args: --format=default --no-show-source --color=never
output:
  regex: '^(?<file>.+?):(?<line>\d+):(?<column>\d+): (?<rule>[A-Z]+\d+) (?<message>.+)'
syntax_rules: [E999]
error_rules: [E902]
file_rules: D100 D104
defer: F401 F821 F822 F841
layout: E1* E2* E3* E501 W1* W2* W3* W50*
script:
  types: py
  lax: --exit-zero --isolated --select= --ignore= --extend-ignore= --per-file-ignores=
  others: --format= --jobs=
---
needs: [conda:flake8=7.3.0]
project: {.flake8: "[flake8]\nper-file-ignores = gen/*:F401\n"}
file: src/a.py
ignored: gen
clean: "a = 1\n"
faulty: "import os\n"
finding: 1 F401
comment: "# note\n"
invalid: "a = (\n"
broken:
  .flake8: "[flake8]\nmax-line-length = wide"

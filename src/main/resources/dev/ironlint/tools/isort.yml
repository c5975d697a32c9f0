about: Sorts Python's imports
install: python
files: ["*.{py,pyi}"]
configs: [.isort.cfg, "pyproject.toml#tool.isort", "setup.cfg#isort", "tox.ini#isort"]
args: --check-only --filter-files --format-error=format:{message} --quiet
output:
  regex: '^(?<rule>format):(?<file>.+?) (?<message>Imports are incorrectly sorted.*)'
layout: format
fix: --filter-files --quiet
---
needs: [conda:isort=8.0.1]
project: {.isort.cfg: "[settings]\nskip = gen\n"}
file: src/a.py
ignored: gen
clean: "import os\nimport sys\n"
faulty: "import sys\nimport os\n"
finding: 0 format
comment: "# note\n"

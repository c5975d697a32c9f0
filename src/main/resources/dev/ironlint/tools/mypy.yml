about: Checks Python's types
install: python
worker: mypy
kind: project
files: ["*.{py,pyi}"]
manifests: >
  pyproject.toml uv.lock poetry.lock pdm.lock Pipfile.lock requirements.txt requirements-dev.txt
configs: [mypy.ini, .mypy.ini, "pyproject.toml#tool.mypy", "setup.cfg#mypy"]
config_reader: true
defer: name-defined
script:
  types: py pyi
  strict: --strict.* --disallow-.* --warn-.* --check-untyped-defs --enable-error-code=
  lax: >
    --ignore-missing-imports --allow-.* --no-strict-optional --disable-error-code= --follow-imports=
  others: --python-version= --cache-dir=
---
project:
  pyproject.toml: "[tool.mypy]\nexclude = ['gen']\n"
file: src/a.py
ignored: gen
clean: "a = 1\n"
faulty: "a: int = ''\n"
finding: 1 assignment
comment: "# note\n"
invalid: "a = (\n"
broken:
  mypy.ini: "[["
previous:
  needs: [conda:mypy=1.10.0]

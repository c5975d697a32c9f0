about: Runs Python's tests
install: python
kind: tests
files: ["*.py", "requirements*.txt"]
manifests: >
  pyproject.toml uv.lock poetry.lock pdm.lock Pipfile.lock requirements.txt requirements-dev.txt
configs:
  [pytest.toml, pytest.ini, .pytest.ini, "pyproject.toml#tool.pytest", "tox.ini#pytest",
   "setup.cfg#tool:pytest"]
config_reader: true
evidence:
  [pytest.toml, pytest.ini, .pytest.ini, "tox.ini#pytest", "setup.cfg#tool:pytest",
   {pyproject.toml: '\bpytest\b'}, {requirements-dev.txt: '^pytest\b'}]
# An old failure must not end the run before a new one shows.
args: >
  -q -p no:cacheprovider --maxfail=0 --continue-on-collection-errors --tb=short
  --junitxml={report} -o junit_family=xunit1
output: junit
error_codes: [2, 3, 4]
---
needs: [conda:pytest=9.1.1, conda:python=3.12]
project: {pytest.ini: "[pytest]\naddopts = -x\n"}
file: tests/test_a.py
named_file: true
clean: "def test_sum():\n    assert 1 == 1\n"
faulty: "def test_sum():\n    assert 1 == 2\n"
finding: tests/test_a.py:0 tests.test_a > test_sum
comment: "# note\n"
invalid: "a = (\n"
previous:
  needs: [conda:pytest=8.4.2, conda:python=3.12]

#!/usr/bin/env bash
# Installs the pinned agents and linters into the given directory, once for each set of pins.
set -euo pipefail

here=$(cd "$(dirname "$0")" && pwd)
tools=${1:?usage: install-tools.sh DIRECTORY}
mkdir -p "$tools"

if ! cmp -s "$here/conda.txt" "$tools/conda.installed"; then
  if ! command -v micromamba >/dev/null; then
    echo "error: the real-tool tests need micromamba on PATH: https://mamba.readthedocs.io" >&2
    exit 1
  fi
  rm -rf "$tools/conda"
  micromamba create --quiet --yes --prefix "$tools/conda" --override-channels -c conda-forge \
    --file "$here/conda.txt"
  cp "$here/conda.txt" "$tools/conda.installed"
fi

if ! cmp -s "$here/package.json" "$tools/npm.installed"; then
  cp "$here/package.json" "$tools/package.json"
  # Install scripts stay off: lefthook's would put git hooks into the enclosing repository.
  (cd "$tools" && PATH="$tools/conda/bin:$PATH" npm install --ignore-scripts --no-package-lock --no-audit --no-fund)
  cp "$here/package.json" "$tools/npm.installed"
fi

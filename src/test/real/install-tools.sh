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

# Several agents give their hooks to PowerShell on Windows.
[[ -x $tools/powershell/conda/bin/pwsh ]] ||
  micromamba create --quiet --yes --prefix "$tools/powershell/conda" --override-channels \
    -c conda-forge powershell=7.6.6

# The examples of a tool's spec pin its version, under `needs` and under `previous`.
pinned() {
  grep -hE "^$1needs:" "$here"/../../main/resources/dev/ironlint/tools/*.yml |
    { grep -oE "[[ ]$2:[^], ]+" || true; } | cut -d: -f2- | sort -u
}

install_set() {
  local set=$tools/$1 pins verb=create
  mkdir -p "$set/node_modules"
  pins=$(pinned "$2" conda)
  if [[ -n $pins && $pins != "$(cat "$set/conda.installed" 2>/dev/null)" ]]; then
    [[ ! -d $set/conda/conda-meta ]] || verb=install
    xargs micromamba "$verb" --yes --prefix "$set/conda" --override-channels \
      -c conda-forge <<<"$pins"
    echo "$pins" >"$set/conda.installed"
  fi
  pins=$(pinned "$2" npm)
  if [[ -n $pins && $pins != "$(cat "$set/npm.installed" 2>/dev/null)" ]]; then
    PATH="$tools/conda/bin:$PATH" xargs npm install --prefix "$set" --ignore-scripts --save-exact \
      --no-package-lock --no-audit --no-fund <<<"$pins"
    echo "$pins" >"$set/npm.installed"
  fi
}

# Reftable needs a newer git than Debian's.
[[ -x $tools/git/bin/git ]] ||
  micromamba create --quiet --yes --prefix "$tools/git" --override-channels -c conda-forge git=2.56.0

install_set linters ''
install_set linters-previous '  '

# ESLint with typed rules, in each major version that a worker keeps warm.
install_typed() {
  local set=$tools/$1
  shift
  if [[ $* != "$(cat "$set/npm.installed" 2>/dev/null)" ]]; then
    mkdir -p "$set"
    PATH="$tools/conda/bin:$PATH" npm install --prefix "$set" --ignore-scripts --save-exact \
      --no-package-lock --no-audit --no-fund "$@"
    echo "$*" >"$set/npm.installed"
  fi
}

# The test runners that confirm the test guard's cases.
install_typed runners jest@30.5.2 vitest@5.1.2 mocha@12.0.3 @playwright/test@1.66.1
[[ -x $tools/runners/conda/bin/pytest ]] ||
  micromamba create --quiet --yes --prefix "$tools/runners/conda" --override-channels -c conda-forge \
    python=3.12 pytest=9.1.1

install_typed typed-8 eslint@8.57.1 typescript-eslint@7.18.0 typescript@5.3.3 prettier@2.8.8 \
  eslint-plugin-import@2.32.0
install_typed typed-9 eslint@9.39.5 typescript-eslint@8.79.0 typescript@5.9.3 prettier@3.10.3 \
  eslint-plugin-import@2.32.0 @types/node@22.20.8
install_typed typed-10 eslint@10.17.0 typescript-eslint@8.79.0 typescript@6.0.3 prettier@3.10.3
[[ -x $tools/typed-8/conda/bin/mypy ]] ||
  micromamba create --quiet --yes --prefix "$tools/typed-8/conda" --override-channels -c conda-forge \
    python=3.12 mypy=1.20.0

# Package managers whose layouts differ from npm's.
install_typed layouts @yarnpkg/cli-dist@4.19.0
[[ -x $tools/layouts/conda/bin/bun ]] ||
  micromamba create --quiet --yes --prefix "$tools/layouts/conda" --override-channels -c conda-forge \
    bun=1.3.11

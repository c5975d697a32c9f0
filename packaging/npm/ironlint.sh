#!/usr/bin/env bash
# The npm packages' `ironlint`. It installs the packed archive outside any project, where hooks
# find it and an agent may not change it, and from then on only starts that launcher.
set -euo pipefail
unset CDPATH

version=@VERSION@
prefix=${HOME:?is not set}/.local/share/ironlint/npm
program=$prefix/bin/ironlint

# Projects may ask for different versions. The newest one serves them all.
is_current() {
  local installed
  [[ -x $program && -f $prefix/version ]] && read -r installed <"$prefix/version" &&
    [[ $installed == "$version" || $(printf '%s\n' "$version" "$installed" | sort -V | tail -n 1) == "$installed" ]]
}

install() {
  local self=$0 archive
  while [[ -L $self ]]; do
    cd -P "$(dirname "$self")"
    self=$(readlink "${self##*/}")
  done
  cd -P "$(dirname "$self")"
  scratch=$(mktemp -d)
  trap 'rm -rf "$scratch"' EXIT
  # This is a platform's own package, or a package manager has put that one inside or beside it.
  for archive in ironlint.tar.gz {node_modules,..}/ironlint-*/ironlint.tar.gz; do
    [[ -f $archive ]] || continue
    echo "Installing IronLint $version in $prefix. This happens once for each version."
    rm -rf "$scratch/ironlint"
    tar -xzof - -C "$scratch" <"$archive"
    if "$BASH" "$scratch/ironlint/place.sh" "$prefix" "npm=$version" >/dev/null; then
      echo "$version" >"$prefix/version"
      return
    fi
  done
  echo "error: no IronLint package that runs on this system is installed. There are some for Linux" \
    "with glibc, macOS and Windows. Install again, and do not omit optional dependencies."
  exit 1
}

is_current || (install) >&2 </dev/null
exec "$program" "$@"

#!/usr/bin/env bash
# Packs a bundle as OUTPUT/ironlint-PLATFORM.tar.gz, with its checksum beside it.
set -euo pipefail

if (($# != 3)); then
  echo "usage: archive.sh BUNDLE_DIRECTORY PLATFORM OUTPUT_DIRECTORY" >&2
  exit 1
fi
name=ironlint-$2.tar.gz
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

mkdir -p "$3"
# Windows has no symlinks to unpack the runtime's licence links into.
cp -RL "$1" "$scratch/ironlint"
COPYFILE_DISABLE=1 tar -czf - -C "$scratch" ironlint >"$3/$name"
cd "$3"
if command -v sha256sum >/dev/null; then sha256sum "$name"; else shasum -a 256 "$name"; fi >"$name.sha256"

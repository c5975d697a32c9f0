#!/usr/bin/env bash
# Packs the archives in a release directory for npm: one package for each platform, which can be
# installed alone, and `ironlint`, which picks among them. With no directory, it first builds this
# platform's archive in target/release. It publishes nothing.
set -euo pipefail
unset CDPATH

source=$(cd "$(dirname "$0")/.." && pwd)
release=${1:-$source/target/release}
if (($# == 0)); then
  JAVA_HOME=$("$source/packaging/find-jdk.sh")
  export JAVA_HOME
  mvn -B -q -f "$source/pom.xml" -Dquick -Dmaven.test.skip -Dexec.skip -Dmdep.overWriteReleases package
  "$source/packaging/assemble.sh" "$source/target/bundle"
  # shellcheck disable=SC2016 # the template is JavaScript
  platform=$(node -p '`${{darwin: "macos", win32: "windows"}[process.platform] ?? process.platform}-${process.arch}`')
  "$source/packaging/archive.sh" "$source/target/bundle" "$platform" "$release"
fi
release=$(cd "$release" && pwd)
version=$(sed -n '/<version>/{s/.*<version>\(.*\)<.*/\1/p;q;}' "$source/pom.xml")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# Packs the directory NAME, with more MEMBERS of its package.json.
pack() {
  local name=$1 members=$2
  mkdir -p "$scratch/$name"
  sed "s/@VERSION@/$version/" "$source/packaging/npm/ironlint.sh" >"$scratch/$name/ironlint"
  chmod 755 "$scratch/$name/ironlint"
  cp "$source/LICENSE" "$source/README.md" "$scratch/$name/"
  cat >"$scratch/$name/package.json" <<JSON
{
  "name": "$name",
  "version": "$version",
  "description": "A local policy gate for coding agents",
  "license": "Apache-2.0",
  "bin": {"ironlint": "ironlint"},
  "preferUnplugged": true,
  $members
}
JSON
  echo "$release/$(cd "$scratch/$name" && npm pack --silent --offline --pack-destination "$release")"
}

dependencies=''
for archive in "$release"/ironlint-*-*.tar.gz; do
  if [[ ! -f $archive ]]; then
    echo "error: there is no ironlint-SYSTEM-PROCESSOR.tar.gz in $release." >&2
    exit 1
  fi
  name=$(basename "$archive" .tar.gz)
  case $name in
    *-linux-*) system='"os": ["linux"], "libc": ["glibc"]' ;;
    *-macos-*) system='"os": ["darwin"]' ;;
    *) system='"os": ["win32"]' ;;
  esac
  mkdir "$scratch/$name"
  cp "$archive" "$scratch/$name/ironlint.tar.gz"
  pack "$name" "$system, \"cpu\": [\"${name##*-}\"]"
  dependencies+="${dependencies:+, }\"$name\": \"$version\""
done
pack ironlint "\"optionalDependencies\": {$dependencies}"

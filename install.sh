#!/usr/bin/env bash
# Builds IronLint and installs PREFIX/bin/ironlint with its own Java runtime.
set -euo pipefail
unset CDPATH

usage="usage: ./install.sh [--prefix DIR]   (default: ~/.local)"
case $#:${1:-} in
  0:) prefix=${HOME:?is not set; give --prefix}/.local ;;
  2:--prefix) prefix=$2 ;;
  1:--prefix=*) prefix=${1#*=} ;;
  1:-h | 1:--help) echo "$usage" && exit 0 ;;
  *) echo "$usage" >&2 && exit 1 ;;
esac
# The shell leaves the tilde of --prefix=~/x alone.
[[ $prefix != \~/* ]] || prefix=$HOME/${prefix#*/}

source=$(cd "$(dirname "$0")" && pwd)
missing=0
need() {
  if ! command -v "$1" >/dev/null; then
    echo "error: $2 is not on PATH. Install it with apt, dnf or brew (package $3), or from $4." >&2
    missing=1
  fi
}
need mvn "Maven (mvn)" maven https://maven.apache.org
need git git git https://git-scm.com
JAVA_HOME=$("$source/packaging/find-jdk.sh") || missing=1
((missing == 0)) || exit 1
export JAVA_HOME

# The receipt tells `ironlint update` where to look.
receipt=("checkout=$source")
if [[ -e $source/.git ]] && branch=$(git -C "$source" symbolic-ref -q --short HEAD) &&
  remote=$(git -C "$source" config "branch.$branch.remote") &&
  upstream=$(git -C "$source" config "branch.$branch.merge") &&
  url=$(git -C "$source" config "remote.$remote.url"); then
  receipt+=("git=$url" "branch=${upstream#refs/heads/}")
fi

echo "Building IronLint. The first time, Maven also downloads its libraries."
# Maven 3 would print four lines about its own use of a JDK internal.
MAVEN_OPTS="--sun-misc-unsafe-memory-access=allow ${MAVEN_OPTS:-}" \
  mvn -B -q -f "$source/pom.xml" -Dquick -Dmaven.test.skip -Dexec.skip -Dmdep.overWriteReleases package
"$source/packaging/assemble.sh" "$source/target/bundle"
"$source/target/bundle/place.sh" "$prefix" "${receipt[@]}"

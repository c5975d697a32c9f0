#!/usr/bin/env bash
# Builds IronLint and installs PREFIX/bin/ironlint with its own Java runtime.
set -euo pipefail

prefix=${HOME:-}/.local
if [[ ${1:-} == --prefix && $# == 2 ]]; then
  prefix=$2
elif (($#)); then
  echo "usage: ./install.sh [--prefix DIR]" >&2
  exit 1
fi

source=$(cd "$(dirname "$0")" && pwd)
JAVA_HOME=$("$source/packaging/find-jdk.sh")
export JAVA_HOME
mvn -B -q -f "$source/pom.xml" -Dquick -Dmaven.test.skip -Dexec.skip package
"$source/packaging/assemble.sh" "$source/target/bundle"
"$source/target/bundle/place.sh" "$prefix"

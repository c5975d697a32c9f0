#!/usr/bin/env bash
# Installs the finished build under target/, where the *IT tests run it.
set -euo pipefail

cd "$(dirname "$0")/../.."
rm -rf target/installed
packaging/assemble.sh target/bundle
HOME=$PWD/target/installed target/bundle/place.sh target/installed

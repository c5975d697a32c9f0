#!/usr/bin/env bash
# Makes a self-contained bundle from a finished Maven build: a trimmed runtime, the jars, the
# launcher, and the scripts that put them in place.
set -euo pipefail

bundle=${1:?usage: assemble.sh BUNDLE_DIRECTORY}
source=$(cd "$(dirname "$0")/.." && pwd)
jdk=$("$source/packaging/find-jdk.sh")

rm -rf "$bundle"
mkdir -p "$bundle/lib"
"$jdk/bin/jlink" --add-modules java.base,java.logging,java.xml,jdk.unsupported \
  --strip-java-debug-attributes --no-header-files --no-man-pages --output "$bundle/runtime"
cp "$source/target/ironlint.jar" "$source"/target/lib/*.jar "$bundle/lib/"
# Left in their jars, the parsers' native libraries would be copied to a temporary file by each JVM.
case $(uname -m) in arm64 | aarch64) platform=aarch64 ;; *) platform=x86_64 ;; esac
case $OSTYPE in darwin*) platform+=-macos ;; linux*) platform+=-linux ;; *) platform+=-windows ;; esac
(cd "$bundle" && for jar in lib/tree-sitter*.jar; do "$jdk/bin/jar" -xf "$jar" "lib/$platform"; done)
# With this index in the jar, a hook parses only the specs of the tools that it uses.
"$jdk/bin/java" -cp "$bundle/lib/*" dev.ironlint.linter.spec.SpecIndex "$bundle/made"
scripts=("$source"/src/main/resources/dev/ironlint/workers/*[^d].mts)
"$jdk/bin/java" -cp "$bundle/lib/*" --enable-native-access=ALL-UNNAMED -Dtree-sitter-lib="$bundle" \
  dev.ironlint.linter.warm.ScriptFiles "$bundle/made" "${scripts[@]##*/}"
"$jdk/bin/jar" --update --file "$bundle/lib/ironlint.jar" -C "$bundle/made" dev
rm -r "$bundle/made"
cp "$source/bin/ironlint" "$bundle/launcher"
cp "$source"/packaging/{place,train,install-archive}.sh "$source/LICENSE" "$bundle/"

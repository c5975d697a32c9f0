#!/usr/bin/env bash
# Writes an installed build's JVM options, and trains the ahead-of-time cache that they name. The
# cache is tied to the jars' paths, so it is made where they will stay.
set -euo pipefail

home=${1:?usage: train.sh INSTALLED_BUILD}
unset JAVA_TOOL_OPTIONS JDK_JAVA_OPTIONS _JAVA_OPTIONS

# A path as the JVM spells it, quoted for an options file.
quoted() {
  local path=$1
  if command -v cygpath >/dev/null; then path=$(cygpath -m "$path"); fi
  printf '"%s"' "$(printf %s "$path" | sed 's/[\\"]/\\&/g')"
}

separator=:
if command -v cygpath >/dev/null; then separator=';'; fi
classpath=$(quoted "$home/lib/ironlint.jar")
for jar in "$home"/lib/*.jar; do
  [[ $jar == */ironlint.jar ]] || classpath+=$separator$(quoted "$jar")
done

# A hook's stdout is its answer and its directory is the project, so the JVM must write to neither.
# The heap may take most of a small machine, and the rest reserves little under `ulimit -v`.
cat >"$home/jvm.options" <<OPTIONS
-Xlog:disable
-XX:+DisplayVMOutputToStderr
-XX:+UseSerialGC
-XX:TieredStopAtLevel=1
-XX:-UsePerfData
-XX:+ErrorFileToStderr
-XX:-DumpReplayDataOnError
-XX:-CreateCoredumpOnCrash
-XX:MaxRAMPercentage=75
-XX:ErgoHeapSizeLimit=6g
-XX:InitialRAMPercentage=0.25
-XX:CompressedClassSpaceSize=64m
-XX:+UnlockDiagnosticVMOptions
-XX:ArchiveRelocationMode=0
-Xss4m
--enable-native-access=ALL-UNNAMED
-Dtree-sitter-lib=$(quoted "$home")
-cp $classpath
OPTIONS

# Jackson's parser initialises BigDecimal, which on Java 25 squares 5 sixteen times: BigInteger is
# compiled at once for that. A small nursery keeps `review` of a full log small.
cat >"$home/one-off.options" <<OPTIONS
-Xmn16m
-XX:-AOTReplayTraining
-XX:CompileCommand=quiet
-XX:CompileCommand=CompileThresholdScaling,java.math.BigInteger::*,0.01
-XX:CompileCommand=CompileThresholdScaling,java.math.BigInteger::impl*,0.001
-XX:CompileCommand=BackgroundCompilation,java.math.BigInteger::impl*,false
OPTIONS
if [[ $OSTYPE == linux* ]]; then echo -XX:+UseTransparentHugePages >>"$home/one-off.options"; fi

# Most of a hook's code runs once, so only its loops are worth compiling.
cat "$home/one-off.options" - >"$home/hook.options" <<OPTIONS
-XX:CompileThresholdScaling=10
-XX:Tier3BackEdgeThreshold=1000
OPTIONS

# A session makes hundreds of calls, not millions: the quick compiler alone, set to work early, is
# done after a few dozen. G1 is the collector that hands all of a large edit's memory back. Its heap
# grows in small steps, keeps its size while large calls follow each other, and shrinks when idle.
cat >"$home/server.options" <<OPTIONS
-XX:-UseSerialGC
-XX:+UseG1GC
-XX:G1HeapRegionSize=1m
-XX:MaxNewSize=96m
-XX:GCTimeRatio=24
-XX:-G1UseAdaptiveIHOP
-XX:InitiatingHeapOccupancyPercent=90
-XX:+UnlockExperimentalVMOptions
-XX:G1ExpandByPercentOfAvailable=1
-Xms8m
-XX:MinHeapFreeRatio=10
-XX:MaxHeapFreeRatio=30
-XX:C1MaxInlineSize=60
-XX:Tier0InvokeNotifyFreqLog=2
-XX:Tier3InvocationThreshold=8
-XX:Tier3MinInvocationThreshold=4
-XX:Tier3CompileThreshold=200
-XX:Tier3BackEdgeThreshold=4000
-Djava.net.preferIPv4Stack=true
-Djdk.nio.maxCachedBufferSize=131072
OPTIONS

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
if LC_ALL=C.UTF-8 IRONLINT_HOME=$home IRONLINT_SERVER_FILE=$scratch/server/file \
  "$home/runtime/bin/java" "@$home/jvm.options" -XX:AOTCacheOutput="$home/ironlint.aot" \
  -Dironlint.train="$scratch" dev.ironlint.Main >"$scratch/log" 2>&1; then
  echo "-XX:AOTCache=$(quoted "$home/ironlint.aot")" >>"$home/jvm.options"
else
  cat "$scratch/log" >&2
  echo "error: the new build does not run on this machine." >&2
  exit 1
fi

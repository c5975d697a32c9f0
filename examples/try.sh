#!/usr/bin/env bash
# Plays a refused and an accepted edit through the Claude Code hook, in a scratch project and home.
set -euo pipefail
unset CDPATH

source=$(cd "$(dirname "$0")/.." && pwd)
if (($# > 1)) || [[ $# == 1 && ! (-f $1 && -x $1) ]]; then
  echo "usage: examples/try.sh [PATH_TO_IRONLINT]   (default: build one into target/try)" >&2
  exit 1
elif (($# == 1)); then
  program=$(cd "$(dirname "$1")" && pwd)/${1##*/}
else
  program=$source/target/try/bin/ironlint
  if ! "$program" --version >/dev/null 2>&1 ||
    [[ -n $(cd "$source" && find pom.xml bin packaging plugins src/main -type f -newer "$program") ]]; then
    "$source/install.sh" --prefix "$source/target/try" | sed '/first on your PATH/d'
    echo
  fi
fi

scratch=$(mktemp -d "${TMPDIR:-/tmp}/ironlint-try.XXXXXX")
scratch=$(cd "$scratch" && pwd)
trap 'cd / && rm -rf "$scratch"' EXIT
mkdir -p "$scratch/home" "$scratch/shop/src"
cd "$scratch/shop"

# With the server off, nothing outlives this script.
ironlint() {
  env -i PATH="$PATH" HOME="$scratch/home" TMPDIR="$scratch" IRONLINT_SERVER=off "$program" "$@"
}

indent() { sed 's/^./    &/'; }

# Sends what Claude Code sends before it writes src/cart.js, and expects the given exit status.
propose() {
  local content=$1 expected=$2 status=0 place=${PWD//\\/\\\\}
  place=${place//\"/\\\"}
  printf '\nThe agent wants to write this to src/cart.js:\n\n    %s\n\n' "$content"
  ironlint hook claude-code >"$scratch/answer" 2>"$scratch/reason" <<JSON || status=$?
{"hook_event_name": "PreToolUse", "session_id": "try", "cwd": "$place", "tool_name": "Write",
 "tool_input": {"file_path": "$place/src/cart.js", "content": "$content\n"}}
JSON
  if [[ $status == 2 && $expected == 2 ]] && grep -q 'no-debugger' "$scratch/reason"; then
    printf 'Refused, before anything is written. The agent is told:\n\n'
    indent <"$scratch/reason"
  elif [[ $status == 0 && $expected == 0 && ! -s $scratch/answer && ! -s $scratch/reason ]]; then
    echo "Accepted. The hook says nothing, and the edit goes ahead."
  else
    echo "error: wrong verdict. The hook should exit $expected; it exited $status and said:" >&2
    cat "$scratch/answer" "$scratch/reason" | indent >&2
    exit 1
  fi
}

cat >.ironlint.yml <<'YAML'
checks:
  no-debugger:
    files: "*.js"
    run: "! grep -n debugger"
    message: Remove the debugger statement.
YAML
ironlint trust >/dev/null
printf 'A scratch project has this .ironlint.yml, approved with "ironlint trust":\n\n'
indent <.ironlint.yml

propose 'export function total(cart) { debugger; return cart.sum; }' 2
propose 'export function total(cart) { return cart.sum; }' 0

#!/usr/bin/env bash
# Proves an installed IronLint in a new project. It registers hooks there and approves a policy, so
# give it a HOME that can be thrown away.
set -euo pipefail

ironlint=${1:?usage: smoke-test.sh PROGRAM NEW_DIRECTORY}
mkdir "${2:?usage: smoke-test.sh PROGRAM NEW_DIRECTORY}"
cd "$2"
git init -q
trap '"$ironlint" server stop >/dev/null 2>&1 || true' EXIT

# Both kinds of quote must reach the shell, which is not a given on Windows.
cat >.ironlint.yml <<'POLICY'
checks:
  quoted:
    files: "*.js"
    run: test "${IRONLINT_FILE##*[/\\]}" = 'a b.js' && ! grep -n "two  spaces"
POLICY
"$ironlint" trust
"$ironlint" init --harness all --hook-only --yes

# Expects STATUS for a Write of CONTENT.
write() {
  local status=0 directory
  directory=$(cygpath -m "$PWD" 2>/dev/null || pwd)
  "$ironlint" hook claude-code <<JSON || status=$?
{"session_id": "smoke", "cwd": "$directory", "hook_event_name": "PreToolUse", "tool_name": "Write",
 "tool_input": {"file_path": "$directory/a b.js", "content": "$2"}}
JSON
  if ((status != $1)); then
    echo "error: a Write of '$2' ended with $status, not $1." >&2
    exit 1
  fi
}
write 2 'two  spaces'
write 0 'two spaces'

# `doctor` sends a bad edit through each agent's registered command.
"$ironlint" doctor

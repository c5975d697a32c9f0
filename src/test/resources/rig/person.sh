#!/usr/bin/env bash
# Runs Claude Code ($1) with a script ($2) in the place of the person, over the protocol that its
# editor integrations use.
# shellcheck disable=SC2329 # the script calls these functions
set -eu
shown=$HOME/shown
: >"$shown"

# Waits until a command succeeds.
await() {
  until "$@" || ((SECONDS > 200)); do sleep 0.1; done
}

turns=0
turns_are_over() {
  (($(grep -c '"type":"result"' "$shown") >= turns))
}

# Sends a prompt, once the last turn is over.
say() {
  await turns_are_over
  turns=$((turns + 1))
  queue "$1"
}

# Sends a prompt at once.
queue() {
  echo '{"type":"user","message":{"role":"user","content":"'"$1"'"}}'
}

# Presses Esc.
interrupt() {
  echo '{"type":"control_request","request_id":"esc","request":{"subtype":"interrupt"}}'
  await turns_are_over
}

# Says no to the first permission prompt, which ends the turn.
deny() {
  await grep -q can_use_tool "$shown"
  local id answer='{"behavior":"deny","message":"No.","interrupt":true}'
  id=$(grep -m 1 can_use_tool "$shown" | grep -o '"request_id":"[^"]*"')
  echo '{"type":"control_response","response":{"subtype":"success",'"$id"',"response":'"$answer"'}}'
  await turns_are_over
}

{
  eval "$2"
  await turns_are_over
} | "$1" -p --input-format stream-json --output-format stream-json --verbose \
  --permission-mode acceptEdits --permission-prompt-tool stdio \
  --allowedTools 'Bash(sh:*)' | tee "$shown"

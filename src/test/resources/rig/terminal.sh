#!/usr/bin/env bash
# Runs an agent (from $2 on) in its terminal interface, with a script ($1) in the place of the person.
# shellcheck disable=SC2329 # the script calls these functions
set -eu
script=$1
shift

terminal() {
  tmux -u -f /dev/null -S "$HOME/terminal" "$@"
}

shows() {
  terminal capture-pane -p | grep -Eq "$1"
}

press() {
  terminal send-keys "$1"
}

# Waits until a command succeeds.
await() {
  until "$@"; do
    ((SECONDS < 200)) || return
    sleep 0.2
  done
}

# Presses a key until a command succeeds, since an agent drops keys while it draws.
press_until() {
  local key=$1 tries=0
  shift
  until "$@"; do
    ((SECONDS < 200)) || return
    ((tries++ % 10 != 2)) || press "$key"
    sleep 0.2
  done
}

terminal new-session -d -x 200 -y 100 "$@"
trap 'terminal capture-pane -p; terminal kill-server' EXIT
eval "$script"

#!/usr/bin/env bash
# The GitHub Action: installs IronLint and judges the checkout. action.yml sets the variables.
set -euo pipefail

fail() {
  echo "::error title=IronLint::$*"
  exit 1
}

release=${INPUT_RELEASE:-}
if [[ -z $release ]]; then
  [[ ${ACTION_REF:-} == v* ]] || fail "Use this action by a release's tag, or give it the input 'release'."
  release=$GITHUB_SERVER_URL/$ACTION_REPOSITORY/releases/download/$ACTION_REF
fi

base=${INPUT_BASE:-}
wanted=()
if [[ -z $base ]]; then
  [[ -n ${GITHUB_BASE_REF:-} ]] || fail "This is no pull request, so give the action the input 'base'."
  # The full name, since git prefers a tag that is called origin/main.
  base=refs/remotes/origin/$GITHUB_BASE_REF
  wanted=("+refs/heads/$GITHUB_BASE_REF:$base")
fi

# The merge base needs the history, which a checkout lacks by default.
deepen=()
[[ $(git rev-parse --is-shallow-repository) == false ]] || deepen=(--unshallow)
if ((${#deepen[@]})) || ! git rev-parse --verify --quiet --end-of-options "$base^{commit}" >/dev/null; then
  git fetch --quiet --no-tags ${deepen[@]+"${deepen[@]}"} origin "${wanted[0]:-+refs/heads/*:refs/remotes/origin/*}" ||
    fail "The base could not be fetched. Check out with 'fetch-depth: 0'."
fi

prefix=$RUNNER_TEMP/ironlint
bash "$(dirname "$0")/install-archive.sh" --prefix "$prefix" --sha256 "${INPUT_SHA256:-}" "$release" >/dev/null ||
  fail "IronLint could not be installed. Check the inputs 'release' and 'sha256'."

options=(--base="$base" --format=github --summary="$GITHUB_STEP_SUMMARY")
if [[ ${HAS_LABEL:-} == true ]]; then
  # The label says that a maintainer has read the change. Any later event, such as the author's
  # closing and reopening, may follow a push that nobody has read.
  if [[ ${LABEL_IS_NEW:-} == true ]]; then
    options+=(--advisory)
  else
    echo "::notice title=IronLint::The advisory label counts only for the run that adding it starts. Remove it and add it again."
  fi
fi
exec "$prefix/bin/ironlint" ci "${options[@]}"

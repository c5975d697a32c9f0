#!/usr/bin/env bash
# Installs the bundle that holds this script. The launcher goes in last, by one rename, so an
# earlier version keeps working until the new one is whole. Each KEY=VALUE goes into the receipt.
set -euo pipefail
unset CDPATH

bundle=$(cd "$(dirname "$0")" && pwd)
mkdir -p -- "${1:?usage: place.sh PREFIX [KEY=VALUE]...}/bin" "$1/lib/ironlint"
prefix=$(cd -- "$1" && pwd)
shift
program=$prefix/bin/ironlint
builds=$prefix/lib/ironlint
if [[ -d $program ]]; then
  echo "error: $program is a directory. Move it and try again." >&2
  exit 1
fi

# Two installs at once would prune each other's builds.
lock=$builds/installing
if [[ -f $lock ]] && ! kill -0 "$(cat "$lock")" 2>/dev/null; then rm -f "$lock"; fi
if ! (set -C && echo $$ >"$lock"); then
  echo "error: another install into $prefix is running. Wait for it, or remove $lock." >&2
  exit 1
fi
home='' draft=$prefix/bin/.ironlint-new old=$builds/old-launcher
trap 'rm -rf "$home" "$draft" "$old" "$lock"' EXIT

home=$(mktemp -d "$builds/build-XXXXXXXX")
chmod 755 "$home"
cp -R "$bundle/runtime" "$bundle/lib" "$bundle/LICENSE" "$bundle/install-archive.sh" "$home/"
# A URL may hold a token.
(umask 077 && printf '%s\n' version=1 "$@" >"$home/receipt")
{
  # Naming bash itself spares each call the start of env.
  printf '#!%s -p\n' "$BASH"
  tail -n +2 "$bundle/launcher" | while IFS= read -r line; do
    case $line in
      _il_home=@HOME@) printf '_il_home=%q\n' "$home" ;;
      _il_program=@PROGRAM@) printf '_il_program=%q\n' "$program" ;;
      *) printf '%s\n' "$line" ;;
    esac
  done
} >"$draft"
chmod 755 "$draft"
"$bundle/train.sh" "$home"
"$draft" --version >/dev/null

if grep -qs '^_il_home=' "$program"; then cp "$program" "$old"; fi
new=$home home=''
mv -f "$draft" "$program"
# Only now, since until the swap any hook would have started the old server again.
if [[ -f $old ]]; then "$BASH" "$old" server stop >/dev/null 2>&1 || true; fi

# The build just replaced stays, for the calls that are still running from it.
for build in "$builds"/build-*; do
  [[ $build == "$new" ]] || grep -qsF "${build##*/}" "$old" || rm -rf "$build" || true
done
echo "installed: $program"
if [[ ! $(command -v ironlint) -ef $program ]]; then
  echo "To run it as ironlint, put $prefix/bin first on your PATH."
fi

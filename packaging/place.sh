#!/usr/bin/env bash
# Installs the bundle that holds this script. The launcher goes in last, by one rename, so an
# earlier version keeps working until the new one is whole.
set -euo pipefail

bundle=$(cd "$(dirname "$0")" && pwd)
mkdir -p "${1:?usage: place.sh PREFIX}/bin" "$1/lib/ironlint"
prefix=$(cd "$1" && pwd)
program=$prefix/bin/ironlint
home=$(mktemp -d "$prefix/lib/ironlint/build-XXXXXXXX")
draft=$prefix/bin/.ironlint-${home##*/}
trap 'rm -rf "$home" "$draft"' EXIT

chmod 755 "$home"
cp -R "$bundle/runtime" "$bundle/lib" "$bundle/LICENSE" "$home/"
{
  # Naming bash itself spares each call the start of env.
  printf '#!%s\n' "$BASH"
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

if [[ -x $program ]]; then
  "$program" server stop >/dev/null 2>&1 || true
fi
mv -f "$draft" "$program"
trap - EXIT
echo "installed: $program"

#!/usr/bin/env bash
# Installs IronLint from a release archive, with no JDK and no build.
set -euo pipefail

usage="usage: install-archive.sh [--prefix DIR] [--sha256 HEX] ARCHIVE_OR_RELEASE_URL"
fail() {
  echo "error: $*" >&2
  exit 1
}

prefix=${HOME:-}/.local expected='' url=''
while (($#)); do
  case $1 in
    --prefix) prefix=${2:?$usage} && shift ;;
    --sha256) expected=${2?$usage} && shift ;;
    -h | --help) echo "$usage" && exit 0 ;;
    -*) fail "$usage" ;;
    *) url=$1 ;;
  esac
  shift
done
[[ $url == *://* ]] || fail "$usage"

for program in curl tar; do
  command -v "$program" >/dev/null || fail "$program is not on PATH. Install it with your package manager."
done
if command -v sha256sum >/dev/null; then
  hasher=(sha256sum)
elif command -v shasum >/dev/null; then
  hasher=(shasum -a 256)
else
  fail "neither sha256sum nor shasum is on PATH. Install the coreutils package."
fi

if [[ ${url%%\?*} != *.tar.gz ]]; then
  case $(uname -s) in Linux) system=linux ;; Darwin) system=macos ;; *) system=windows ;; esac
  case $(uname -m) in arm64 | aarch64) processor=arm64 ;; x86_64) processor=x64 ;; *) processor=$(uname -m) ;; esac
  if [[ $system == linux && $(ldd --version 2>&1 || true) == *musl* ]]; then
    fail "the Linux archives need glibc, and this system has musl, as Alpine does. Use a system or an image with glibc."
  fi
  url=${url%/}/ironlint-$system-$processor.tar.gz
fi

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
download() {
  # What starts as HTTPS must stay so, since the checksum comes the same way.
  curl --fail --silent --show-error --location --globoff --connect-timeout 30 --speed-time 60 \
    --proto =https,http,file --proto-redir "=https,${url%%:*}" --output "$scratch/$2" --url "$1"
}

if [[ -z $expected ]]; then
  path=${url%%\?*}
  download "$path.sha256${url#"$path"}" checksum ||
    fail "cannot get the checksum at $path.sha256. Check the URL, or give --sha256."
  read -r expected _ <"$scratch/checksum" || true
fi
expected=$(printf %s "$expected" | tr -d '\r' | tr A-F a-f)
[[ $expected =~ ^[0-9a-f]{64}$ ]] || fail "the checksum is not 64 hex digits. Nothing was installed."

download "$url" archive || fail "cannot download $url. Nothing was installed."
actual=$("${hasher[@]}" <"$scratch/archive")
[[ ${actual%% *} == "$expected" ]] ||
  fail "the archive's checksum is ${actual%% *}, not $expected. Nothing was installed."

if ! tar -xzof - -C "$scratch" <"$scratch/archive" || [[ ! -f $scratch/ironlint/place.sh ]]; then
  fail "$url is not an IronLint archive. Nothing was installed."
fi
"$BASH" "$scratch/ironlint/place.sh" "$prefix" "archive=$url"

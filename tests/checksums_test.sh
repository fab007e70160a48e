#!/usr/bin/env bash
# checksums_test.sh COMMAND...: gives each job of vectors/checksums.txt to a program that takes
# skerry's arguments and writes raw output, and compares the SHA-256.

set -euo pipefail

jobs=0
while read -r expected job; do
  read -ra arguments <<<"$job"
  found=$("$@" "${arguments[@]}" --format raw | sha256sum)
  if [ "${found:0:16}" != "$expected" ]; then
    echo "$job: ${found:0:16}, not $expected" >&2
    exit 1
  fi
  jobs=$((jobs + 1))
done <"$(dirname "$0")/vectors/checksums.txt"
((jobs > 0))
echo "$jobs checksums agree."

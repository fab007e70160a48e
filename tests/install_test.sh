#!/usr/bin/env bash
# install_test.sh BUILD: installs that build, moves the install, and uses it from an empty folder as
# a program, through find_package and through pkg-config. The manual's examples are the jobs.

set -euo pipefail
tests=$(cd "$(dirname "$0")" && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

cmake --install "$1" --prefix "$work/first" >/dev/null
mv "$work/first" "$work/moved"
mkdir "$work/empty" && cd "$work/empty"

"$work/moved/bin/skerry" --version | grep -E '^skerry [0-9.]+ \(commit .+, target .+\)$'
"$work/moved/bin/skerry" study search >/dev/null
test -s results/search-results.md

"$tests/doc_examples.sh" cpp >examples.cpp
cmake -S "$tests/consumer" -B consumer -DCMAKE_PREFIX_PATH="$work/moved" -DEXAMPLES="$PWD/examples.cpp" >/dev/null
cmake --build consumer >/dev/null
consumer/examples >/dev/null
"$tests/checksums_test.sh" consumer/render

"$tests/doc_examples.sh" c >example.c
PKG_CONFIG_PATH=$(dirname "$(find "$work/moved" -name skerry.pc)"):${PKG_CONFIG_PATH:-}
export PKG_CONFIG_PATH
read -ra flags < <(pkg-config --cflags --libs skerry)
"${CC:-cc}" -std=c99 -Wall -Werror example.c "${flags[@]}" -o example
LD_LIBRARY_PATH=$(pkg-config --variable=libdir skerry):${LD_LIBRARY_PATH:-} ./example | grep trees

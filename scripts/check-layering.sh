#!/bin/sh
# usage: check-layering.sh ROOT
# Checks the C and C++ files below ROOT, but for the tests and fuzzers, against layers.txt.
set -eu
scripts=$(cd "$(dirname "$0")" && pwd)
cd "$1"
find . \( -path './build*' -o -path './.*' -o -path ./tests -o -path ./fuzz \
    -o -name node_modules \) -prune -o -type f \( -name '*.[ch]' -o -name '*.[ch]pp' \) -print | sed 's|^\./||' | sort |
    awk -v table="$scripts/layers.txt" -f "$scripts/layering.awk" >&2

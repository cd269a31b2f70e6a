#!/bin/sh
# usage: test_symbols.sh LIBRARY...
# Nothing in a library can clash with a name in the program that links it.
. tests/tooling/common.sh

for library in "$@"; do
    # Names that start with two underscores belong to the compiler and its sanitizers.
    nm --extern-only --defined-only "$library" | awk 'NF == 3 && $3 !~ /^__/ { print $3 }' \
        > "$scratch/symbols"
    [ -s "$scratch/symbols" ] || fail "$library defines nothing"
    if grep -v '^seam_' "$scratch/symbols"; then
        fail "those symbols of $library do not start with seam_"
    fi
done
[ $# -gt 0 ] || fail "no library was named"

#!/bin/sh
# usage: test_symbols.sh LIBRARY...
# Nothing in a library can clash with a name in the program that links it.
. tests/tooling/common.sh

for library in "$@"; do
    # Names that start with two underscores belong to the compiler and its sanitizers. The weak
    # copies of C++ templates and inline functions are made to merge with a program's own.
    nm --extern-only --defined-only "$library" |
        awk 'NF == 3 && $3 !~ /^__/ && !($2 ~ /^[WVu]$/ && $3 ~ /^(_Z|DW\.ref\.)/) { print $3 }' |
        c++filt > "$scratch/symbols"
    [ -s "$scratch/symbols" ] || fail "$library defines nothing"
    if grep -v '^seam_' "$scratch/symbols"; then
        fail "those symbols of $library do not start with seam_"
    fi
done
[ $# -gt 0 ] || fail "no library was named"

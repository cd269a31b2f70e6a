#!/bin/sh
# Each C snippet of the manual compiles against the installed headers, and each link leads somewhere.
. tests/install/common.sh
install_seam

for page in "$prefix"/share/doc/seam/README.md "$prefix"/share/doc/seam/docs/*.md; do
    extract_blocks "$page" 'c( .*)?' "$scratch/snippets"
    grep -o ']([^):#]*[)#]' "$page" | sed 's/^](//; s/.$//' | while read -r link; do
        [ -e "$(dirname "$page")/$link" ] || fail "$page links to $link"
    done
done

as_file() {
    if head -n 1 "$1" | grep -q '^#include'; then
        cat "$1"
    else
        printf '#include "snippet_context.h"\nint main(int argc, char **argv) {\n%s\n}\n' "$(cat "$1")"
    fi
}

for snippet in "$scratch"/snippets/*; do
    as_file "$snippet" > "$snippet.c"
    cc -std=c11 -Wall -Wpedantic -Werror -Wno-unused-variable -fsyntax-only \
        -I "$prefix/include" -I tests/install "$snippet.c"
done

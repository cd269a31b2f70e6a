#!/bin/sh
# usage: list-declarations.sh INCLUDE_FOLDER
# Prints all that the headers declare, one name a line, with its type.
set -eu
headers=$(cd "$1" && find seam -name '*.h' | sort)

# usage: compile INCLUDE_FOLDER OPTION...
compile() {
    echo "$headers" | sed 's/.*/#include <&>/' | clang -std=c11 -x c - -I "$@"
}

echo "$headers" | sed 's/^/header /'
compile "$1" -E -dM | awk '$2 ~ /^SEAM_/ && $2 !~ /_H$/ { print "macro", $2 }'
compile "$1" -fsyntax-only -fno-color-diagnostics -Xclang -ast-dump | sed 's/_Bool/bool/g' |
    awk -f "$(dirname "$0")/declarations.awk"

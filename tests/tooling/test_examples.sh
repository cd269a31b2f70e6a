#!/bin/sh
# What a newcomer copies compiles with no warning under plain -Wall -Wextra.
. tests/tooling/common.sh

awk '/^```/ { is_code = $0 == "```c main.c"; next } is_code' docs/tutorial.md > "$scratch/tutorial.c"
[ -s "$scratch/tutorial.c" ] || fail "the tutorial has no main.c"

for compiler in gcc clang; do
    "$compiler" -std=c11 -Wall -Wextra -Werror -fsyntax-only -Iinclude -DSCENE='"scene.json"' \
        -DSEAM_MODULE=NULL examples/*/*.c cli/starter/*.c "$scratch/tutorial.c" || fail "$compiler"
done

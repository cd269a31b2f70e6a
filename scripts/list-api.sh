#!/bin/sh
# usage: list-api.sh SEAM
# Prints all that a program can follow the manual in using, one name a line: what the headers
# declare, the commands, the components and the npm package's exports.
set -eu
export LC_ALL=C
{
    scripts/list-declarations.sh include
    scripts/list-commands.sh "$1"
    "$1" components | awk '
        /^[A-Z]/ { component = $1; sub(/:$/, "", component); print "component", component; indent = "  " }
        /^  Live state:/ { indent = "    " }
        $0 ~ "^" indent "[a-z][A-Za-z0-9]*:" { sub(/:$/, "", $1); print "field", component "." $1 }
        /^  (Emits|Hears) / { print "event", $2 }'
    # Files may still have these keys.
    awk -F '"' '/^    \{"/ { print "field", $2 "." $6 }' src/scene/ignored_keys.c
    sed 's/ from .*//; s/^export [a-z ]*{//; s/[},]//g' web/src/index.ts | xargs printf 'export %s\n'
} | sort -u

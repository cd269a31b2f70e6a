#!/bin/sh
# usage: record-api.sh SEAM [LIST]
# Adds what is new in the public API to its list. It fails, and changes nothing, if anything on the
# list is gone or has another type.
set -eu
list=${2:-tests/compatibility/api.txt}
now=$(mktemp)
trap 'rm -f "$now"' EXIT
export LC_ALL=C

{
    scripts/list-api.sh include
    scripts/list-commands.sh "$1"
    "$1" components | awk '
        /^[A-Z]/ { component = $1; sub(/:$/, "", component); print "component", component }
        /^  [a-z][A-Za-z0-9]*:/ { sub(/:$/, "", $1); print "field", component "." $1 }
        /^  (Emits|Hears) / { print "event", $2 }'
    sed 's/ from .*//; s/^export [a-z ]*{//; s/[},]//g' web/src/index.ts | xargs printf 'export %s\n'
} | sort -u > "$now"

if comm -23 "$list" "$now" | grep . >&2; then
    echo "$list: error: the lines above were released, and must keep working" >&2
    exit 1
fi
cat "$now" > "$list"

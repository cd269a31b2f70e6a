#!/bin/sh
# usage: check-api.sh RELEASED NOW CHANGELOG
# Compares two lists from list-api.sh. What the last release had may go or change only if an upgrade
# step of the coming release names it in backquotes. A member may be named by its struct.
set -eu
export LC_ALL=C

steps=$(awk '/^## / { is_coming = $2 == "Unreleased" } /^##/ { is_step = /must do/ } is_coming && is_step' "$3")
comm -23 "$1" "$2" | {
    status=0
    while read -r kind name rest; do
        case $kind in
        option) names=$rest ;;
        member) names="$name ${name%.*}" ;;
        header) names="<$name>" ;;
        *) names=$name ;;
        esac
        for each in $names; do
            case $steps in *"\`$each\`"*) continue 2 ;; esac
        done
        echo "$3: error: no upgrade step names \`${names%% *}\`, which was released as: $kind $name $rest" >&2
        status=1
    done
    exit $status
}

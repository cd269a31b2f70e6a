#!/bin/sh
# usage: list-commands.sh SEAM
# Prints each command of the program, and each option of each, as its help gives them.
set -eu
"$1" --help | awk '/^  [a-z]/ { print $1 }' | while read -r command; do
    echo "command $command"
    "$1" "$command" --help | awk -v command="$command" '/^  --/ { print "option", command, $1 }'
done

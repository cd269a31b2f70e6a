#!/bin/sh
# usage: analyse.sh BUILD_FOLDER FILE
# Runs clang-tidy on a file of a build that is up to date, from the project's root.
set -eu
build=$1
file=$2
passed=$build/analysed/$file

# The build remakes the object whenever the file, one of its headers or its options change.
object=$build/$(sed -n "s|.* -o \([^ ]*\) -c .*/$file\".*|\1|p" "$build/compile_commands.json" | head -n 1)
if [ -f "$passed" ] && [ -f "$object" ] &&
    [ -z "$(git ls-files '*.clang-tidy' | xargs -I{} find {} "$object" -newer "$passed")" ]; then
    exit 0
fi

# Its findings are printed in one piece, and only when there are any.
if ! findings=$(clang-tidy --quiet -p "$build" "$file" 2>&1); then
    printf '%s\n' "$findings"
    exit 1
fi
mkdir -p "$(dirname "$passed")"
touch "$passed"

#!/bin/sh
# usage: component-reference.sh SEAM_PROGRAM FOLDER
# Writes FOLDER/components.md and a page for each area in FOLDER/components/, from the field tables.
set -eu
text=$("$1" components)
rm -rf "$2/components"
mkdir -p "$2/components"
printf '%s\n' "$text" | awk -v folder="$2" -f "$(dirname "$0")/component-reference.awk"

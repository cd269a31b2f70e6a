#!/bin/sh
# Lists the project's C and C++ files, new ones included.
set -eu
git ls-files --cached --others --exclude-standard '*.c' '*.h' '*.cpp' '*.hpp' | while read -r file; do
    [ ! -e "$file" ] || echo "$file"
done

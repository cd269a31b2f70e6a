#!/bin/sh
# The shared libraries export what the headers declare, and nothing else.
. tests/install/common.sh
install_seam

find "$prefix" -name 'libseam*.so' -exec nm --dynamic --defined-only --just-symbols {} + |
    sort -u > "$scratch/exported"
# A page's adapters are not in a native build, and a plug-in defines its own entry.
rm "$prefix/include/seam/adapters/web.h"
scripts/list-declarations.sh "$prefix/include" |
    awk '$1 ~ /^(function|variable)$/ && $2 != "seam_plugin_entry" { print $2 }' |
    sort -u > "$scratch/declared"
diff "$scratch/declared" "$scratch/exported" || fail "< is only declared, and > only exported"

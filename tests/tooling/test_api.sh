#!/bin/sh
# usage: test_api.sh SEAM
# Nothing that was released is gone, and the list has all that is there now.
. tests/tooling/common.sh

cp tests/compatibility/api.txt "$scratch/api.txt"
scripts/record-api.sh "$1" "$scratch/api.txt"
diff tests/compatibility/api.txt "$scratch/api.txt" || fail "run \`make docs\` to list what is new"

sed -i 's/^function seam_version .*/function seam_version int (void)/' "$scratch/api.txt"
assert_contains "$(scripts/record-api.sh "$1" "$scratch/api.txt" 2>&1 || true)" "seam_version int"

#!/bin/sh
# usage: test_api.sh SEAM
# Nothing that was released is gone or changed without an upgrade step.
. tests/tooling/common.sh

scripts/list-api.sh "$1" > "$scratch/now.txt"
scripts/check-api.sh tests/compatibility/api.txt "$scratch/now.txt" CHANGELOG.md

# usage: check LOST CHANGELOG_TEXT
check() {
    grep -v "^$1 " "$scratch/now.txt" > "$scratch/less.txt"
    printf '%b' "$2" > "$scratch/CHANGELOG.md"
    scripts/check-api.sh "$scratch/now.txt" "$scratch/less.txt" "$scratch/CHANGELOG.md" 2>&1 && echo passed
}

# shellcheck disable=SC2016 # The backquotes are Markdown's.
{
    step='### What you must do\n- Do without `seam_version` and `seam_spin`.\n'
    assert_contains "$(check 'function seam_version' '## Unreleased\n')" 'names `seam_version`'
    assert_contains "$(check 'function seam_version' "## Unreleased\n$step")" passed
    assert_contains "$(check 'member seam_spin.axis' "## Unreleased\n$step")" passed
    assert_contains "$(check 'function seam_version' "## Unreleased\n## 1.0\n$step")" error
    assert_contains "$(check 'function seam_version' '## Unreleased\n### What you gain\n`seam_version`')" error
}

#!/bin/sh
# usage: test_component_reference.sh SEAM_PROGRAM
set -eu
if ! scripts/component-reference.sh "$1" | diff docs/components.md -; then
    echo "docs/components.md is stale; run make docs" >&2
    exit 1
fi

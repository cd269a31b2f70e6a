#!/bin/sh
# usage: test_component_reference.sh SEAM_PROGRAM
. tests/tooling/common.sh

scripts/component-reference.sh "$1" "$scratch"
{ diff docs/components.md "$scratch/components.md" && diff -r docs/components "$scratch/components"; } ||
    fail "the component reference is stale; run make docs"

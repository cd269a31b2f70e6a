# shellcheck shell=sh
# What the scripts here share. They run in the project's root.
set -eu

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

fail() {
    echo "FAILED: $*" >&2
    exit 1
}

# usage: assert_contains TEXT PART
assert_contains() {
    case $1 in
    *"$2"*) ;;
    *) fail "expected to find \"$2\" in: $1" ;;
    esac
}

#!/bin/sh
# usage: install-packages.sh GOAL
# Installs what packages.txt lists for the goal and this machine lacks. Where it cannot, it names
# the packages and lets the build try: they may be there under other names.
set -eu
goal=$1

wanted() {
    awk -v goal="$goal" '
        !/^#/ && index("," $1 ",", "," goal ",") { for (i = 2; i <= NF; i++) print $i }
    ' "$(dirname "$0")/packages.txt"
}

is_installed() {
    case $1 in
    *=*) command -v "${1#*=}" > /dev/null ;;
    *) dpkg-query --show --showformat='${db:Status-Status}\n' "$1" 2> /dev/null | grep -qx installed ;;
    esac
}

missing=
for entry in $(wanted); do
    is_installed "$entry" || missing="$missing ${entry%=*}"
done
[ -n "$missing" ] || exit 0

if ! command -v apt-get > /dev/null; then
    echo "This needs your system's counterparts of these Debian packages:$missing" >&2
    exit 0
fi
as_root=
if [ "$(id -u)" -ne 0 ]; then
    if ! command -v sudo > /dev/null; then
        echo "Some packages are missing. As root, run: apt-get install$missing" >&2
        exit 0
    fi
    as_root=sudo
fi

echo "Installing${as_root:+ with sudo}:$missing"
# One broken source need not stop the others from serving.
$as_root apt-get update -qq || true
# shellcheck disable=SC2086 # One argument for each package.
$as_root env DEBIAN_FRONTEND=noninteractive \
    apt-get install -qq --yes --no-install-recommends --no-remove $missing

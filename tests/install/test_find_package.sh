#!/bin/sh
# A game builds against the static and the shared libraries of a prefix that was moved.
. tests/install/common.sh
install_seam
enter_game

# usage: configure FOLDER COMPONENTS
configure() {
    cmake -B "$1" -G Ninja -DCMAKE_PREFIX_PATH="$prefix" -DWANTED="$2"
}

configure static "soft;platform"
cmake --build static
play_both static
if needed_by static/game | grep libseam; then
    fail "the static game needs those"
fi

configure shared "shared;soft"
cmake --build shared
play_both shared
assert_contains "$(needed_by shared/fall)" libseam.so.1.

assert_contains "$(configure lacking vulkan 2>&1 || true)" 'built without "vulkan"'
if grep -r "$source" "$prefix"/lib*/cmake "$prefix"/lib*/pkgconfig; then
    fail "those name the checkout"
fi

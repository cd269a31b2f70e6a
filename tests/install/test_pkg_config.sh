#!/bin/sh
# A game builds with no flags but those that pkg-config gives, shared and static.
. tests/install/common.sh
install_seam
enter_game

PKG_CONFIG_PATH=$(dirname "$(find "$prefix" -name seam.pc)")
libraries=$(dirname "$PKG_CONFIG_PATH")
export PKG_CONFIG_PATH LD_LIBRARY_PATH="$libraries"

# usage: build_both FOLDER [PKG_CONFIG_OPTION]
# shellcheck disable=SC2046 # One argument for each flag.
build_both() {
    folder=$1
    shift
    mkdir "$folder"
    cc main.c -o "$folder/game" $(pkg-config "$@" --cflags --libs seam-platform)
    cc fall.c -o "$folder/fall" $(pkg-config "$@" --cflags --libs seam)
    play_both "$folder"
}

assert_contains "$("$prefix/bin/seam" --version)" "$(pkg-config --modversion seam)"
build_both shared
assert_contains "$(needed_by shared/game)" libseam_soft.so.1.

rm "$libraries"/libseam*.so*
build_both static --static

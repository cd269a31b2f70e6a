# shellcheck shell=sh
# Each test gets the build folder as its argument, and runs in the project's root.
. tests/tooling/common.sh

build=$1
source=$PWD
prefix=$scratch/moved

# The prefix is moved after installing, so nothing may remember where it was.
install_seam() {
    cmake --install "$build" --prefix "$scratch/first" > /dev/null
    mv "$scratch/first" "$prefix"
}

# Copies the outside project into $scratch/game, and goes there.
enter_game() {
    cp -R "$source/tests/install/game" "$scratch/game"
    cp "$source/examples/ecs/fall.c" "$scratch/game"
    cd "$scratch/game" || exit
}

# usage: needed_by PROGRAM
needed_by() {
    readelf --dynamic "$1" | sed -n 's/.*(NEEDED).*\[\(.*\)\]/\1/p'
}

# usage: play_both FOLDER
play_both() {
    assert_contains "$("$1/game")" "The cube is red."
    assert_contains "$("$1/fall")" "90 drops"
    if needed_by "$1/fall" | grep -vE '^(lib(c|m|pthread|dl|seam)\.so|ld-linux)'; then
        fail "a program that uses only the ECS needs those"
    fi
}

# usage: extract_blocks PAGE LABEL FOLDER
# Writes each fenced block whose label matches a pattern to FOLDER/PAGE-LINE.
extract_blocks() {
    mkdir -p "$3"
    awk -v label="^$2\$" -v start="$3/$(basename "$1")-" '
        /^```/ { file = substr($0, 4) ~ label ? sprintf("%s%04d", start, NR) : ""; next }
        file != "" { print > file }' "$1"
}

#!/bin/sh
# usage: compare-neon.sh NATIVE_SEAM AARCH64_SEAM
# Plays examples in both programs. Their worlds must be equal, and their pictures within rounding.
set -eu
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# usage: play NAME EXAMPLE COMMAND...
play() {
    result="$scratch/$1"
    scene="examples/$2/scene.json"
    shift 2
    "$@" run "$scene" --headless --renderer soft --size 480x270 --frames 130 \
        --input examples/siege/win.txt --dump "$result.json" --screenshot "$result.png"
    pngtopnm "$result.png" > "$result.ppm"
}

for example in courtyard dusk siege; do
    play native "$example" "$1"
    play neon "$example" qemu-aarch64 -L /usr/aarch64-linux-gnu "$2"
    cmp "$scratch/native.json" "$scratch/neon.json"
    mean=$(pamarith -difference "$scratch/native.ppm" "$scratch/neon.ppm" | pamsumm -mean -brief)
    echo "$example: the pictures differ by $mean of 255 on average"
    awk "BEGIN { exit !($mean < 0.05) }"
done

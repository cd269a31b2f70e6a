#!/bin/sh
# usage: test_new_game.sh BUILD_FOLDER
# Installs Seam, moves it, and builds and plays the project that the installed `seam new` makes.
. tests/tooling/common.sh

cmake --install "$1" --prefix "$scratch/first" > /dev/null
mv "$scratch/first" "$scratch/moved \$here"
seam="$scratch/moved \$here/bin/seam"
game="$scratch/games/my game"

"$seam" new "$game"
echo "// Mine." >> "$game/main.c"
if "$seam" new "$game" 2> "$scratch/refusal"; then
    fail "it wrote into a folder that was not empty"
fi
grep -q "not empty" "$scratch/refusal"
grep -q "Mine" "$game/main.c"

cd "$game"
grep -q '"Sweeper"' scene.schema.json
cmake -B build -G Ninja -DCMAKE_C_FLAGS="-Wall -Wextra -Werror"
cmake --build build
ctest --test-dir build --output-on-failure --no-tests=error
build/game --headless --strict --frames 2 --screenshot frame.png

mv scene.schema.json first.json
cmake --build build --target schema
cmp first.json scene.schema.json

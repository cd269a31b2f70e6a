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

# A new build of the component reaches the game as it runs, with the values that it had.
wait_for() {
    for _ in $(seq 600); do
        ! grep -q "$1" log.txt || return 0
        sleep 0.1
    done
    kill "$running"
    fail "the game never said: $1"
}
# It starts watching before its first step, in which the old code speaks.
cp sweeper.c first.c
sed -i 's|^    self->angle += .*|    self->angle = 7; seam_log(NULL, SEAM_SEVERITY_NOTE, "old %g", (double)dt);|' sweeper.c
cmake --build build
build/game --headless --renderer mock --watch 2> log.txt &
running=$!
wait_for "old"
cp first.c sweeper.c
sed -i -e 's|float radius, speed|float lift, radius, speed|' -e 's|{.radius = 4|{.lift = 3, .radius = 4|' \
    -e 's|^    {SEAM_FIELD(sweeper, radius.*|&\n    {SEAM_FIELD(sweeper, lift, "lift", SEAM_KIND_FLOAT)},|' \
    -e 's|^    self->angle += .*|    seam_log(NULL, SEAM_SEVERITY_NOTE, "new %g %g", self->angle + 0 * dt, self->lift);|' sweeper.c
cmake --build build --target game_module
wait_for "new 7 3"
kill "$running"
cp first.c sweeper.c

mv scene.schema.json first.json
cmake --build build --target schema
cmp first.json scene.schema.json

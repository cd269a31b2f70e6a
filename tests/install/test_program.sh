#!/bin/sh
# The installed seam works from any folder, and its man page names all that it takes.
. tests/install/common.sh
install_seam
cd "$scratch"
ln -s "$prefix/bin/seam" seam
scene=$prefix/share/doc/seam/examples/coins/scene.json

./seam run "$scene" --strict --headless --frames 2 --size 320x180 --screenshot coins.png
assert_contains "$(pngtopnm coins.png | pamfile)" "320 by 180"
./seam export "$scene" --assets "$prefix/share/doc/seam/examples" -o site
cmp site/game.wasm "$build/web/runtime/game.wasm"
assert_contains "$(cat site/licenses.txt)" "==== three ===="

echo '{}' > site/site.json
assert_contains "$(./seam export "$scene" --assets "$prefix/share/doc/seam/examples" -o=site 2>&1 || true)" "not empty"

page=$(groff -man -Tascii -P-cbou -rLL=200n -ww "$prefix/share/man/man1/seam.1" 2> complaints)
[ ! -s complaints ] || fail "$(cat complaints)"
"$source/scripts/list-commands.sh" ./seam > words
while read -r _ command option; do
    assert_contains "$page" "${option:-seam $command}"
done < words

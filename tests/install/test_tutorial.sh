#!/bin/sh
# The tutorial works as it is written.
. tests/install/common.sh
install_seam
tutorial=$source/docs/tutorial.md
mkdir "$scratch/chase"
cd "$scratch/chase"

for name in scene.json main.c CMakeLists.txt; do
    extract_blocks "$tutorial" "[a-z]+ $name" "$scratch/$name"
    cat "$scratch/$name"/* > "$name"
done
extract_blocks "$tutorial" 'sh tested' "$scratch/commands"
for commands in "$scratch"/commands/*; do
    PREFIX=$prefix PATH=$prefix/bin:$PATH sh -eux "$commands"
done

# Had it not run away, the gem would have been caught by now.
build/chase --strict --renderer mock --input forward.txt --frames 70 --dump early.json
grep '"Player": 0' early.json
[ -s build-web/site/game.wasm ] || fail "there is no site"

#!/bin/sh
# A game builds with Seam fetched from git, as a part of its own project.
. tests/install/common.sh

# A repository of the files as they stand, committed or not.
git init --quiet --initial-branch=main "$scratch/seam"
git --git-dir="$scratch/seam/.git" --work-tree="$source" add --all
git -C "$scratch/seam" -c user.name=Test -c user.email= commit --quiet --message=Seam

enter_game
cmake -B fetched -G Ninja -DSEAM_URL="file://$scratch/seam"
cmake --build fetched --target game fall
play_both fetched

#!/bin/sh
# usage: get-entt.sh FOLDER
# Puts EnTT, which the benchmarks measure Seam against, in FOLDER/include/entt.
set -eu
folder=$1

[ ! -d "$folder/include/entt" ] || exit 0
if ! command -v micromamba > /dev/null; then
    cat >&2 << END
The benchmarks compare Seam with EnTT, which comes from conda-forge, and micromamba is missing.
Install micromamba, or copy EnTT's src/entt folder to $folder/include/entt, and try again.
To measure without EnTT, run: make && build/seam-bench all
END
    exit 1
fi
echo "Getting EnTT from conda-forge into $folder"
mkdir -p "$(dirname "$folder")"
prefix=$(cd "$(dirname "$folder")" && pwd)/$(basename "$folder")
# EnTT is only headers, so the C++ runtime that its package asks for is left out.
micromamba create --yes --quiet --no-deps --prefix "$prefix" --channel conda-forge entt

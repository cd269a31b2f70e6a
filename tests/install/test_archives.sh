#!/bin/sh
# The .deb and the tarball each hold a Seam that runs.
. tests/install/common.sh

cpack --config "$build/CPackConfig.cmake" -B "$scratch/packages"
cd "$scratch"
dpkg-deb --extract packages/seam_*.deb deb
assert_contains "$(dpkg-deb --field packages/seam_*.deb Depends)" libsdl2
mkdir tarball
tar -xf packages/seam-*.tar.gz -C tarball --strip-components=1

for root in deb/usr tarball; do
    examples=$root/share/doc/seam/examples
    "$root/bin/seam" export "$examples/siege/scene.json" --assets "$examples" -o "$root/site"
    for name in seam.h libseam.a libseam_soft.so SeamConfig.cmake seam.pc 'seam.1*'; do
        [ -n "$(find "$root" -name "$name")" ] || fail "$root has no $name"
    done
done

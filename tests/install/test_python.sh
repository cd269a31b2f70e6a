#!/bin/sh
# Python drives a world through the shared library, with no C of its own.
. tests/install/common.sh
install_seam

library=$(find "$prefix" -name libseam.so)
assert_contains "$(python3 examples/python/world.py "$library")" "After a second the ball is at 7.0"

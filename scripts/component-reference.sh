#!/bin/sh
# usage: component-reference.sh SEAM_PROGRAM
# Prints docs/components.md, from the field tables.
set -eu

cat <<'END'
# Components

This page is what `seam components` prints; `make docs` rewrites it. In C, the same structs are in
[`<seam/arcade.h>`](../include/seam/arcade.h). An event is about the entity that has the component,
unless it plainly concerns the whole game.
END

# A line that starts at the margin with "Name:" begins a component.
"$1" components | awk '
    /^[A-Z][A-Za-z0-9]*: / {
        if (open) print "```"
        name = substr($1, 1, length($1) - 1)
        printf "\n## %s\n\n%s.\n\n```text\n", name, substr($0, length(name) + 3)
        open = 1
        gap = first = 1
        next
    }
    /^$/ { gap = 1; next }
    { if (gap && !first) print ""; gap = first = 0; print }
    END { print "```" }
'

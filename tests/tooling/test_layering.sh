#!/bin/sh
# The layering check passes a tidy project, and fails it for each kind of violation.
. tests/tooling/common.sh

project=$scratch/project

# usage: put FILE [LINE]
put() {
    mkdir -p "$(dirname "$project/$1")"
    printf '%s\n' "${2:-}" >> "$project/$1"
}

make_tidy_project() {
    rm -rf "$project"
    put include/seam/base.h '#include <stdint.h>'
    put include/seam/math.h
    put include/seam/ecs/world.h '#include <seam/base.h>'
    put include/seam/render.h '#include <seam/math.h>'
    put include/seam/adapters/gl.h '#include <seam/render.h>'
    put src/base/internal.h '#include <math.h>'
    put src/ecs/internal.h '#include "base/internal.h"'
    for name in page pool query timer; do
        put "src/ecs/$name.h" '#include "ecs/internal.h"'
    done
    put src/assets/model.c '// Reads glTF, node by node, for a global model.'
    put src/game/loop.c '#include "ecs/internal.h"'
    put adapters/gl/device.h '#include <epoxy/gl.h>'
    put adapters/gl/draw.c '#include "gl/device.h"'
    put cli/options.h '#include <seam/adapters/gl.h>'
    put cli/main.c '#include "options.h"'
    put tests/test_map.c '#include "base/internal.h"'
}

# usage: refuses FILE LINE MESSAGE
refuses() {
    make_tidy_project
    put "$1" "$2"
    if output=$(scripts/check-layering.sh "$project" 2>&1); then
        fail "$1 was allowed to hold: $2"
    fi
    assert_contains "$output" "$1:"
    assert_contains "$output" "$3"
}

make_tidy_project
scripts/check-layering.sh "$project" || fail "a tidy project was refused"

refuses src/base/map.c '#include <seam/ecs/world.h>' 'base may not use ecs'
refuses src/base/map.c '#include "ecs/internal.h"' 'base may not use ecs'
refuses src/base/map.c ' #  include "../ecs/internal.h"' 'base may not use ecs'
refuses src/render/mesh.c '#include <ecs/internal.h>' 'render may not use ecs'
refuses src/sync/sync.c '#include <seam/render.h>' 'sync may not use render'
refuses include/seam/events.h '#include <seam/render.h>' 'events may not use render'
refuses src/game/loop.c '#include <seam/adapters/gl.h>' 'game may not use adapters'
refuses contract/suite.c '#include <seam/adapters/gl.h>' 'contract may not use adapters'

for outsider in adapters/gl/draw.c contract/suite.c cli/main.c examples/cube/main.c bench/ecs.cpp \
    include/seam/render.h src/arcade/rules/score.c; do
    refuses "$outsider" '#include "base/internal.h"' 'src/base/internal.h is private'
done
refuses src/scene/save.c '#include "ecs/pool.h"' 'src/ecs/pool.h is private'
refuses src/ecs/internal.h '#include "ecs/pool.h"' 'other modules would see src/ecs/pool.h'
refuses src/ecs/all.h "$(printf '#include "ecs/%s.h"\n' page pool query timer)" 'most of its siblings'
refuses adapters/sdl/host.c '#include "gl/device.h"' 'adapters/gl/device.h is private'
refuses bench/render.c '#include "../cli/options.h"' 'cli/options.h is private'
refuses cli/main.c '#include "../tests/support.h"' 'is not a header of any layer'

for line in '#include <SDL.h>' '#include <GL/gl.h>' 'glClear(0);' 'int x = GL_TRUE;' \
    '// As OpenGL does.' '// For Three.js.' '// For Babylon.' 'seam_soft_adapter();'; do
    refuses src/render/mesh.c "$line" 'names an engine'
done

refuses src/weather/rain.c '' 'no layer'
refuses include/seam/weather.h '' 'no layer'
refuses tools/convert.c '' 'no layer'

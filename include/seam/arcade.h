// Ready-made components. docs/components.md lists their fields, defaults and events.
//
// Each is a plain struct: write to it through seam_entity_edit, and the next frame shows the
// change. Their systems run on the fixed step and never read the picture, so a game plays the same
// under every renderer, and with none.
#ifndef SEAM_ARCADE_H
#define SEAM_ARCADE_H

#include <seam/arcade/atmosphere.h>
#include <seam/arcade/camera.h>
#include <seam/arcade/effects.h>
#include <seam/arcade/flat.h>
#include <seam/arcade/light.h>
#include <seam/arcade/mesh.h>
#include <seam/arcade/model.h>
#include <seam/arcade/motion.h>
#include <seam/arcade/physics.h>
#include <seam/arcade/rules.h>
#include <seam/arcade/saves.h>
#include <seam/arcade/services.h>
#include <seam/arcade/shooter.h>
#include <seam/arcade/space.h>
#include <seam/scene.h>

SEAM_BEGIN_DECLARATIONS

/// Adds every arcade system to a world, in an order that no scene can change, and teaches `loader`
/// (which may be NULL) the components. A game has done this already. Call it once, outside any
/// loop. The cause of a failure is in seam_world_error or seam_loader_error.
SEAM_API bool seam_arcade_install(seam_world *world, seam_loader *loader);

SEAM_END_DECLARATIONS

#endif

// The components that every game has: meshes, models, lights, cameras, sprites, bodies, sounds and
// saves. docs/components.md lists their fields, defaults and events.
//
// Each is a plain struct: write to it through seam_entity_edit, and the next frame shows the
// change. Their systems run on the fixed step and never read what is drawn, so a game plays the
// same under every renderer, and with none.
#ifndef SEAM_COMPONENTS_H
#define SEAM_COMPONENTS_H

#include <seam/arcade/atmosphere.h>
#include <seam/arcade/camera.h>
#include <seam/arcade/effects.h>
#include <seam/arcade/flat.h>
#include <seam/arcade/light.h>
#include <seam/arcade/mesh.h>
#include <seam/arcade/model.h>
#include <seam/arcade/physics.h>
#include <seam/arcade/saves.h>
#include <seam/arcade/services.h>
#include <seam/arcade/space.h>
#include <seam/components/field_path.h>
#include <seam/components/input_map.h>
#include <seam/components/levels.h>
#include <seam/components/logic.h>
#include <seam/components/pose.h>
#include <seam/components/tile_map.h>
#include <seam/components/ui.h>
#include <seam/scene.h>

SEAM_BEGIN_DECLARATIONS

/// Starts them all in a world, in an order that no scene can change, and registers them with
/// `loader`, which may be NULL. A game has done this already. Call it once, outside any loop. The
/// cause of a failure is in seam_world_error or seam_loader_error.
SEAM_API bool seam_components_install(seam_world *world, seam_loader *loader);

SEAM_END_DECLARATIONS

#endif

// The rules of particular kinds of game: movement, combat, spawning, scores and a HUD. They are
// built on the public headers alone, so a component of yours can do whatever they do.
#ifndef SEAM_ARCADE_H
#define SEAM_ARCADE_H

#include <seam/arcade/motion.h>
#include <seam/arcade/navigation.h>
#include <seam/arcade/rules.h>
#include <seam/arcade/shooter.h>
#include <seam/components.h>

SEAM_BEGIN_DECLARATIONS

/// Calls seam_components_install, and then installs these in the same way. A game has done this
/// already, unless it sets `no_arcade`.
SEAM_API bool seam_arcade_install(seam_world *world, seam_loader *loader);

SEAM_END_DECLARATIONS

#endif

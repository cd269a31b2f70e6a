// The sparks of a Burst on the canvas, where the renderer's particles cannot be seen.
#ifndef SEAM_COMPONENTS_EFFECTS_FLAT_SPARKS_H
#define SEAM_COMPONENTS_EFFECTS_FLAT_SPARKS_H

#include <seam/components/authoring.h>

extern const seam_system_desc seam_flat_sparks_system;

/// As seam_renderer_burst, all round in the plane, in front of all else in the entity's layer. Only
/// the alpha of its colours changes.
void seam_flat_sparks_burst(seam_world *world, seam_entity entity, const seam_particles_desc *desc);

#endif

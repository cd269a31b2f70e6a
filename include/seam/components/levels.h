// Moving between levels. docs/levels.md describes it.
#ifndef SEAM_COMPONENTS_LEVELS_H
#define SEAM_COMPONENTS_LEVELS_H

#include <seam/ecs/world.h>

SEAM_BEGIN_DECLARATIONS

/// "Lasting", which has no fields.
SEAM_API extern const seam_type seam_lasting_type;

/// Whether an entity has that, enabled. It fits the `keep` of a seam_instantiate_desc.
SEAM_API bool seam_entity_lasts(void *unused, const seam_world *world, seam_entity entity);

/// Of every level event. Start a request from the type's defaults, which have a fade.
typedef struct seam_level_payload {
    const char *level; ///< A path or URL, as an asset field holds it.
    const char *slot;
    bool fresh;
    float fade;
    seam_rgb color;
    const char *error;
} seam_level_payload;

SEAM_API extern const seam_type seam_level_payload_type;

SEAM_END_DECLARATIONS

#endif

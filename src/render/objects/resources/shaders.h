// Compiled shaders, and the copies of them that the adapter holds.
#ifndef SEAM_RENDER_OBJECTS_RESOURCES_SHADERS_H
#define SEAM_RENDER_OBJECTS_RESOURCES_SHADERS_H

#include "assets/internal.h"
#include "render/call.h"

typedef struct seam_shader_record {
    seam_cached_asset cached; ///< Its users are the game's claim, and materials.
    bool is_claimed;
    bool has_resource;
    seam_resource resource;
    seam_shader_program program;
} seam_shader_record;

seam_asset_cache seam_shaders_make(seam_renderer *renderer);

/// NULL for an id of 0.
seam_shader_record *seam_shaders_get(const seam_renderer *renderer, uint64_t id);

/// Counts a user of a live shader, or stops counting it. Both ignore an id of 0.
void seam_shaders_use(seam_renderer *renderer, uint64_t id);
void seam_shaders_stop_using(seam_renderer *renderer, uint64_t id);

/// Whether the fragment stage of a shader, whose id may be 0, writes any of these slots.
bool seam_shaders_write(const seam_renderer *renderer, uint64_t id, uint32_t first, uint32_t count);

#endif

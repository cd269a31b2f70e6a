// Textures, and the copies of them that the adapter holds.
#ifndef SEAM_RENDER_OBJECTS_RESOURCES_TEXTURES_H
#define SEAM_RENDER_OBJECTS_RESOURCES_TEXTURES_H

#include "base/internal.h"
#include "render/call.h"

typedef struct seam_texture_copy {
    bool exists;
    seam_resource resource;
} seam_texture_copy;

typedef struct seam_texture_record {
    uint64_t id;
    uint32_t claims, users; ///< By the game, and by the maps of materials.
    char *key;
    /// Kept because a material may later read it the other way, which takes another copy.
    seam_image image;
    bool changes_often;
    bool mipmaps_are_srgb; ///< If the image has its own.
    bool is_out_of_date;   ///< The adapter refused the last picture, so it cannot be given areas.
    seam_texture_copy copies[2]; ///< As plain numbers, and as sRGB.
} seam_texture_record;

typedef struct seam_textures {
    seam_handle_pool pool;
    seam_index_map slots_by_key; ///< Plus 1.
} seam_textures;

/// Makes a texture with no claim and the caller as its one user, or reports a failure and returns
/// 0. It takes the image over either way.
uint64_t seam_textures_adopt(const seam_api_call *call, seam_image *image);

/// Counts a user of a live texture, or stops counting it. Both ignore an id of 0.
void seam_textures_use(seam_renderer *renderer, uint64_t id);
void seam_textures_stop_using(seam_renderer *renderer, uint64_t id);

/// The adapter's copy of a live texture, made if it is missing. A failure is reported.
bool seam_textures_find_copy(const seam_api_call *call, uint64_t id, bool srgb,
                             seam_resource *resource);

/// No material of the adapter may use any.
void seam_textures_release(seam_renderer *renderer);

#endif

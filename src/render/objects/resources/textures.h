// Textures, and the copies of them that the adapter holds.
#ifndef SEAM_RENDER_OBJECTS_RESOURCES_TEXTURES_H
#define SEAM_RENDER_OBJECTS_RESOURCES_TEXTURES_H

#include "assets/internal.h"
#include "render/call.h"

seam_asset_cache seam_textures_make(seam_renderer *renderer);

/// Whether an id names a live texture; reports it if not.
bool seam_textures_check(const seam_api_call *call, uint64_t id);

/// Makes a texture with no claim and the caller as its one user, or reports a failure and returns
/// 0. It takes the image over either way.
uint64_t seam_textures_adopt(const seam_api_call *call, seam_image *image, bool mipmaps_are_srgb);

/// Counts a user of a live texture, or stops counting it. Both ignore an id of 0.
void seam_textures_use(seam_renderer *renderer, uint64_t id);
void seam_textures_stop_using(seam_renderer *renderer, uint64_t id);

/// The adapter's copy of a live texture, made if it is missing. A failure is reported.
bool seam_textures_find_copy(const seam_api_call *call, uint64_t id, bool srgb,
                             seam_resource *resource);

#endif

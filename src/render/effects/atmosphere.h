// The settings that cover the whole scene.
#ifndef SEAM_RENDER_EFFECTS_ATMOSPHERE_H
#define SEAM_RENDER_EFFECTS_ATMOSPHERE_H

#include "base/internal.h"
#include "render/environment/environment.h"

#include <seam/render.h>

typedef struct seam_skybox_record {
    uint64_t id;
    uint64_t birth; ///< Higher is newer.
    seam_sky sky;
} seam_skybox_record;

/// An effect that is off, or that the adapter lacks, is zero.
typedef struct seam_atmosphere {
    seam_handle_pool skyboxes;
    uint64_t births;
    seam_fog fog;
    seam_tone_mapping tone_mapping;
    seam_frame_glow glow;
    seam_environment_state environment;
} seam_atmosphere;

/// That of the newest skybox.
seam_frame_sky seam_atmosphere_sky(const seam_atmosphere *atmosphere);

/// The frame must have its lights.
void seam_atmosphere_fill(const seam_renderer *renderer, seam_frame *frame);

#endif

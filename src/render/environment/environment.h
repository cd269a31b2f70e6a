// The renderer's environment, and the textures that the adapter holds of it.
#ifndef SEAM_RENDER_ENVIRONMENT_ENVIRONMENT_H
#define SEAM_RENDER_ENVIRONMENT_ENVIRONMENT_H

#include "render/call.h"

typedef enum seam_environment_source {
    SEAM_ENVIRONMENT_NONE,
    SEAM_ENVIRONMENT_STUDIO,
    SEAM_ENVIRONMENT_GRADIENT,
    SEAM_ENVIRONMENT_PANORAMA, ///< Only this has a backdrop.
} seam_environment_source;

typedef struct seam_environment_state {
    bool is_on;
    seam_environment settings;
    seam_environment_source source;   ///< That the textures were made of.
    seam_frame_surroundings gradient; ///< In display values.
    seam_resource light, backdrop;
} seam_environment_state;

/// Makes the textures anew if they should now be made of something else. A failure is reported.
bool seam_environment_refresh(const seam_api_call *call);

void seam_environment_release(seam_renderer *renderer);
seam_frame_environment seam_environment_describe(const seam_environment_state *state);

#endif

// How loud a voice is in each ear.
#ifndef SEAM_AUDIO_GAINS_H
#define SEAM_AUDIO_GAINS_H

#include <seam/audio.h>

typedef struct seam_ears {
    seam_vec3 position;
    seam_vec3 right; ///< Of length 1.
} seam_ears;

seam_vec2 seam_ears_hear(const seam_ears *ears, const seam_voice_desc *voice);

#endif

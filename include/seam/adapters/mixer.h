// Sound through SDL2, decoded by libsndfile and libmpg123, and resampled by libsamplerate.
// Link Seam::mixer.
#ifndef SEAM_ADAPTERS_MIXER_H
#define SEAM_ADAPTERS_MIXER_H

#include <seam/audio_adapter.h>

SEAM_BEGIN_DECLARATIONS

/// It has one device for the whole process, so a second port at the same time is silent. What the
/// device's thread needs for a play, such as its decoder, comes from the C library's own memory.
SEAM_API const seam_audio_adapter *seam_mixer_adapter(void);

SEAM_END_DECLARATIONS

#endif

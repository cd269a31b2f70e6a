// Sound through SDL2_mixer. Link Seam::mixer.
#ifndef SEAM_ADAPTERS_MIXER_H
#define SEAM_ADAPTERS_MIXER_H

#include <seam/audio_adapter.h>

SEAM_BEGIN_DECLARATIONS

/// SDL2_mixer has one device for the whole process, so a second port at the same time is silent.
/// Clips are decoded whole, into memory of SDL's own.
SEAM_API const seam_audio_adapter *seam_mixer_adapter(void);

SEAM_END_DECLARATIONS

#endif

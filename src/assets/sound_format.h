// Telling a sound by its container and headers. Decoding is the audio adapter's work.
#ifndef SEAM_ASSETS_SOUND_FORMAT_H
#define SEAM_ASSETS_SOUND_FORMAT_H

#include <seam/base.h>

/// The audio port takes only WAV and Ogg. Of those, this passes what a desktop or a page decodes.
/// On failure the caller names the file.
bool seam_sound_check_format(const void *data, size_t size, seam_error *error);

#endif

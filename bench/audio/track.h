#ifndef SEAM_BENCH_AUDIO_TRACK_H
#define SEAM_BENCH_AUDIO_TRACK_H

#include <seam/base.h>

/// Writes "ogg", "opus", "mp3", "flac" or "wav": a tone of 440 Hz and half strength under noise,
/// which compresses about as badly as music. The left ear has its cosine and the right its sine, so
/// any frame tells its phase. It loops without a seam.
bool bench_write_track(const char *path, const char *format, uint32_t seconds);

#endif

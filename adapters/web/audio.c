// Web Audio: web/src/audio.ts.
#include <seam/adapters/web.h>

SEAM_IMPORT(audio, create)
void *seam_page_audio_create(const seam_context *context, seam_audio_tap tap, seam_error *error);
SEAM_IMPORT(audio, destroy) void seam_page_audio_destroy(void *self);
typedef size_t read_function(seam_open_file *file, size_t offset, void *bytes, size_t count);
SEAM_IMPORT(audio, loadClip)
bool seam_page_audio_load_clip(void *self, uint32_t clip, seam_open_file *file, size_t size,
                               read_function *read, bool *keeps_file, seam_error *error);
SEAM_IMPORT(audio, freeClip) void seam_page_audio_free_clip(void *self, uint32_t clip);
SEAM_IMPORT(audio, play)
bool seam_page_audio_play(void *self, uint32_t channel, uint32_t clip, bool loops, double seconds,
                          const seam_audio_mix *mix, seam_error *error);
SEAM_IMPORT(audio, stop) void seam_page_audio_stop(void *self, uint32_t channel);
SEAM_IMPORT(audio, setMix)
void seam_page_audio_set_mix(void *self, uint32_t channel, const seam_audio_mix *mix);
SEAM_IMPORT(audio, isPlaying) bool seam_page_audio_is_playing(void *self, uint32_t channel);

static bool load_clip(void *self, uint32_t clip, seam_open_file *file, bool *keeps_file,
                      seam_error *error)
{
    return seam_page_audio_load_clip(self, clip, file, seam_open_file_size(file),
                                     seam_open_file_read, keeps_file, error);
}

const seam_audio_adapter *seam_web_audio_adapter(void)
{
    static const seam_audio_adapter adapter = {
        SEAM_AUDIO_ADAPTER_VERSION,
        "web audio",
        seam_page_audio_create,
        .destroy = seam_page_audio_destroy,
        .load_clip = load_clip,
        .free_clip = seam_page_audio_free_clip,
        .play = seam_page_audio_play,
        .stop = seam_page_audio_stop,
        .set_mix = seam_page_audio_set_mix,
        .is_playing = seam_page_audio_is_playing,
    };
    return &adapter;
}

// Sounds, sparks and flashes.
#ifndef SEAM_ARCADE_EFFECTS_H
#define SEAM_ARCADE_EFFECTS_H

#include <seam/audio.h>
#include <seam/ecs.h>
#include <seam/render.h>

SEAM_BEGIN_DECLARATIONS

/// "Flash": an entity with a mesh is destroyed when its lifetime has counted down.
typedef struct seam_flash {
    float lifetime;
} seam_flash;

SEAM_API extern const seam_type seam_flash_type;

/// "Sound".
typedef struct seam_sound {
    const char *src;
    seam_voice_desc voice; ///< Its position is the entity's.
    bool autoplay;
    bool playing; ///< While set, it overrides `autoplay`.
    bool has_playing;
    const char *play_on; ///< An event that plays it, whomever that is about.
} seam_sound;

/// Of sound.ready, .error and .volume.set.
typedef struct seam_sound_payload {
    const char *src;
    float volume;
    float seconds; ///< That the change of volume takes.
} seam_sound_payload;

/// Of sound.bus.set.
typedef struct seam_sound_bus_payload {
    seam_audio_bus bus;
    float volume;
} seam_sound_bus_payload;

SEAM_API extern const seam_type seam_sound_type;
SEAM_API extern const seam_type seam_sound_payload_type;
SEAM_API extern const seam_type seam_sound_bus_payload_type;

/// The voice that plays an entity's Sound, or null before its first frame. It is the library's.
SEAM_API seam_voice seam_entity_voice(const seam_world *world, seam_entity entity);

/// "Burst": particles fly from the entity when an event is about it. They are only drawn.
typedef struct seam_burst {
    const char *on;
    int32_t count;
    seam_rgb color;
    float speed, size, life, gravity;
} seam_burst;

SEAM_API extern const seam_type seam_burst_type;

SEAM_END_DECLARATIONS

#endif

// Which sounds play, and how far each has got, in a saved game. Time is counted in steps, so the
// file is the same with and without an audio device.
#include "components/audio/sound.h"
#include "components/library.h"
#include "components/save/keepers.h"

#include <math.h>

typedef struct kept_sound {
    seam_entity entity;
    bool is_on, was_wanted;
    double seconds; ///< Since it started, which for one that has finished is past its end.
} kept_sound;

#define COMPONENT kept_sound

static const seam_field fields[] = {
    {SEAM_ROW(entity, "entity", ENTITY)},
    {SEAM_ROW(is_on, "on", BOOL)},
    {SEAM_ROW(was_wanted, "wanted", BOOL)},
    {SEAM_ROW(seconds, "seconds", DOUBLE), .minimum = 0, .maximum = SEAM_ARCADE_HUGE},
};

SEAM_LIST_STATE(sounds, "Sound", "sounds", kept_sound, fields);

static bool describe(seam_world *world, seam_entity entity, void *item)
{
    const seam_sound_cue *cue = seam_entity_get(world, entity, &seam_sound_cue_type);
    const int64_t steps = cue->is_on ? seam_sound_now(world) - cue->start_step : 0;
    *(kept_sound *)item = (kept_sound){entity, cue->is_on, cue->was_wanted,
                                       (double)steps * seam_world_clock(world)->step_seconds};
    // One that is not active starts afresh when it is again.
    return seam_entity_is_active(world, entity);
}

static bool capture(seam_world *world, void *state, seam_arena *arena)
{
    return seam_keep_each(world, &seam_sound_cue_type, sizeof(kept_sound), describe, state, arena);
}

static void resume(const seam_world *world, seam_sound_cue *cue, double seconds)
{
    cue->starts++;
    cue->start_seconds = seconds;
    cue->start_step =
        seam_sound_now(world) - (int64_t)(seconds / seam_world_clock(world)->step_seconds + 0.5);
}

/// Without a record, what plays by itself is taken to have begun with the game.
static void resume_from_clock(seam_world *world)
{
    const double seconds = (double)seam_sound_now(world) * seam_world_clock(world)->step_seconds;
    seam_loop *loop =
        seam_world_loop(world, &(seam_query_desc){{{&seam_sound_cue_type, SEAM_WRITE}}});
    while (seam_loop_next_entity(loop)) {
        resume(world, loop->values[0], fmin(seconds, SEAM_ARCADE_HUGE));
    }
}

static bool restore(seam_world *world, const void *state)
{
    const seam_list *list = state;
    if (list == NULL) {
        resume_from_clock(world);
        return true;
    }
    for (uint32_t i = 0; i < list->count; i++) {
        const kept_sound *kept = (const kept_sound *)list->items + i;
        if (seam_entity_has(world, kept->entity, &seam_sound_cue_type)) {
            seam_sound_cue *cue = seam_entity_edit(world, kept->entity, &seam_sound_cue_type);
            cue->is_on = kept->is_on;
            cue->was_wanted = kept->was_wanted;
            resume(world, cue, kept->seconds);
        }
    }
    return true;
}

const seam_keeper seam_sound_keeper = {&sounds_type, capture, restore};

// Sounds in a saved game. Of plays that overlap, the newest is kept.
#include "components/audio/sound.h"
#include "ecs/internal.h"

#include <math.h>

typedef struct kept_sound {
    seam_entity entity;
    bool is_on, was_wanted;
    seam_playhead head; ///< Its `is_stopping` is the opposite of `is_on`.
    bool has_level;
    float fading_from, fading_seconds; ///< Of a change of volume that is under way.
} kept_sound;

#define COMPONENT kept_sound

static const seam_field kept_fields[] = {
    {SEAM_ROW(entity, "entity", ENTITY)},
    {SEAM_ROW(is_on, "on", BOOL)},
    {SEAM_ROW(was_wanted, "wanted", BOOL)},
    {SEAM_ROW(head.seconds, "seconds", DOUBLE), .minimum = 0, .maximum = SEAM_HUGE},
    {SEAM_ROW(head.variation, "variation", FLOAT), .minimum = -1, .maximum = 1},
    {SEAM_ROW(head.level, "level", FLOAT), .minimum = 0, .maximum = 1, SEAM_IF_SET(level)},
    {SEAM_ROW(head.is_exempt, "playsInPause", BOOL)},
    {SEAM_AMOUNT(fading_from, "fadingFrom")},
    {SEAM_AMOUNT(fading_seconds, "fadingSeconds")},
};

SEAM_LIST_STATE(sounds, "Sound", "sounds", kept_sound, kept_fields);

/// The level of a play that is not fading in or out, which a file leaves out.
static float steady_level(bool is_on)
{
    return is_on ? 1 : 0;
}

static bool describe(seam_world *world, seam_entity entity, void *item)
{
    const seam_sound_cue *cue = seam_entity_get(world, entity, &seam_sound_cue_type);
    kept_sound *kept = item;
    *kept = (kept_sound){entity, !cue->head.is_stopping, cue->was_wanted};
    if (!seam_playhead_has_ended(&cue->head)) {
        kept->head = cue->head;
        kept->head.seconds = fmin(cue->head.seconds, SEAM_HUGE);
        kept->has_level = cue->head.level != steady_level(kept->is_on);
    }
    if (cue->volume.seconds > 0) {
        kept->fading_from = seam_clamp(cue->volume.now, 0, SEAM_HUGE);
        kept->fading_seconds = cue->volume.seconds;
    }
    // One that is not active starts afresh when it is again.
    return seam_entity_is_active(world, entity);
}

static bool capture(seam_world *world, void *state, const seam_allocator *scratch)
{
    return seam_keep_each(world, &seam_sound_cue_type, sizeof(kept_sound), describe, state,
                          scratch);
}

/// Without a record, what plays by itself is taken to have begun with the game.
static void resume_from_clock(seam_world *world)
{
    const double seconds =
        (double)seam_world_get_moment(world).step * seam_world_clock(world)->step_seconds;
    seam_loop *loop =
        seam_world_loop(world, &(seam_query_desc){{{&seam_sound_cue_type, SEAM_WRITE}}});
    while (seam_loop_next_entity(loop)) {
        seam_sound_cue *cue = SEAM_WRITE(loop, 0, seam_sound_cue);
        if (!cue->head.is_stopping) {
            seam_sound_cue_play(cue, (seam_playhead){fmin(seconds, SEAM_HUGE), .level = 1});
        }
    }
}

static void resume(seam_sound_cue *cue, const kept_sound *kept)
{
    seam_playhead head = kept->head;
    head.is_stopping = !kept->is_on;
    head.level = kept->has_level ? head.level : steady_level(kept->is_on);
    seam_sound_cue_play(cue, head);
    cue->was_wanted = kept->was_wanted;
    if (kept->fading_seconds > 0) {
        cue->volume.now = kept->fading_from;
        seam_sound_cue_fade(cue, cue->volume.goal, kept->fading_seconds);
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
            resume(seam_entity_edit(world, kept->entity, &seam_sound_cue_type), kept);
        }
    }
    return true;
}

const seam_saved_state seam_sound_saved_state = {&sounds_type, capture, restore};

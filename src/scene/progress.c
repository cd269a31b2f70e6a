#include "scene/progress.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const seam_field entity_element = {.kind = SEAM_KIND_ENTITY};
static const seam_field text_element = {.kind = SEAM_KIND_STRING};

#define POOL_KEY(member, kind) SEAM_FIELD(seam_saved_pool, member, #member, kind)

static const seam_field pool_fields[] = {
    {POOL_KEY(name, SEAM_KIND_STRING), .help = "What the game calls the pool."},
    {POOL_KEY(live, SEAM_KIND_LIST), .element = &entity_element,
     .help = "The entities in use, oldest first."},
    {POOL_KEY(parked, SEAM_KIND_LIST), .element = &entity_element,
     .help = "The entities that wait; the last is used next."},
    {POOL_KEY(blueprint, SEAM_KIND_JSON),
     .help = "The tags and components that a slot starts with."},
    {POOL_KEY(original, SEAM_KIND_ENTITY), .help = "The entity whose children each slot has."},
};
const seam_type seam_saved_pool_type = {SEAM_TYPE(seam_saved_pool, "Pool", pool_fields)};
const seam_field seam_saved_pool_element = {.kind = SEAM_KIND_STRUCT,
                                            .type = &seam_saved_pool_type};

#define TIMER_KEY(member, kind) SEAM_FIELD(seam_saved_timer, member, #member, kind)

static const seam_field timer_fields[] = {
    {TIMER_KEY(event, SEAM_KIND_STRING), .help = "The event that the timer emits."},
    {TIMER_KEY(entity, SEAM_KIND_ENTITY), .help = "The entity that the timer's event is about."},
    {TIMER_KEY(due, SEAM_KIND_DOUBLE), .help = "The game time at which the timer next fires."},
    {TIMER_KEY(seconds, SEAM_KIND_DOUBLE), .minimum = 0, .maximum = 1e300,
     .help = "The seconds that the timer runs."},
    {TIMER_KEY(repeats, SEAM_KIND_BOOL), .help = "Whether the timer starts again."},
};
static const seam_type timer_type = {SEAM_TYPE(seam_saved_timer, "Timer", timer_fields)};
static const seam_field timer_element = {.kind = SEAM_KIND_STRUCT, .type = &timer_type};

#define PACK_KEY(member, kind) SEAM_FIELD(seam_saved_pack, member, #member, kind)

static const seam_field slot_element = {.kind = SEAM_KIND_INT};
static const seam_field pack_fields[] = {
    {PACK_KEY(name, SEAM_KIND_STRING), .help = "The first component of a packed query."},
    {PACK_KEY(slots, SEAM_KIND_LIST), .element = &slot_element,
     .help = "The slots of the entities, in the order in which the query's loops visit them."},
};
static const seam_type pack_type = {SEAM_TYPE(seam_saved_pack, "Pack", pack_fields)};
static const seam_field pack_element = {.kind = SEAM_KIND_STRUCT, .type = &pack_type};

#define GAME_KEY(member, name, kind) SEAM_FIELD(seam_saved_game, member, name, kind)

static const seam_field game_fields[] = {
    {GAME_KEY(timestamp, "timestamp", SEAM_KIND_DOUBLE), .help = "Milliseconds since 1970."},
    {GAME_KEY(metadata, "metadata", SEAM_KIND_JSON), .help = "The game's own notes."},
    {GAME_KEY(step, "step", SEAM_KIND_DOUBLE), .minimum = 0, .maximum = 9e15,
     .help = "Fixed steps so far."},
    {GAME_KEY(game_seconds, "gameSeconds", SEAM_KIND_DOUBLE), .minimum = 0, .maximum = 1e300,
     .help = "Game time so far."},
    {GAME_KEY(time_scale, "timeScale", SEAM_KIND_FLOAT), .help = "How fast game time runs."},
    {GAME_KEY(paused, "paused", SEAM_KIND_BOOL), .help = "Whether game time stands still."},
    {GAME_KEY(seed, "seed", SEAM_KIND_STRING), .help = "The world's seed, in hexadecimal."},
    {GAME_KEY(random, "random", SEAM_KIND_STRING),
     .help = "The state of the world's random numbers, in hexadecimal."},
    {GAME_KEY(timers, "timers", SEAM_KIND_LIST), .element = &timer_element,
     .help = "The running timers, oldest first."},
    {GAME_KEY(pages, "pages", SEAM_KIND_LIST), .element = &text_element,
     .help = "Which entities each page of 1,024 slots is for."},
    {GAME_KEY(packs, "packs", SEAM_KIND_LIST), .element = &pack_element,
     .help = "The order of each packed query."},
    {GAME_KEY(singletons, "singletons", SEAM_KIND_JSON), .help = "The world's own components."},
    {GAME_KEY(level, "level", SEAM_KIND_STRING), .help = "The scene file that a restart starts."},
    {GAME_KEY(progress_only, "progressOnly", SEAM_KIND_BOOL),
     .presence = SEAM_PRESENCE(seam_saved_game, has_progress_only),
     .help = "Whether the entities are only those that last, and the rest comes from the level."},
    {GAME_KEY(arrival, "arrival", SEAM_KIND_JSON),
     .help = "The entities that last, as they came into the level, for a restart."},
    {GAME_KEY(systems, "systems", SEAM_KIND_JSON),
     .help = "What systems hold outside components, such as sounds and contacts."},
};
static const seam_saved_game game_defaults = {.time_scale = 1, .seed = "1", .random = "1"};
const seam_type seam_saved_game_type = {SEAM_TYPE(seam_saved_game, "SavedGame", game_fields),
                                        .defaults = &game_defaults};

seam_hex_text seam_hex_format(uint64_t number)
{
    seam_hex_text hex;
    (void)snprintf(hex.text, sizeof hex.text, "%" PRIx64, number);
    return hex;
}

bool seam_hex_parse(const char *text, uint64_t *number)
{
    const size_t length = text != NULL ? strspn(text, "0123456789abcdefABCDEF") : 0;
    if (length == 0 || length > 16 || text[length] != '\0') {
        return false;
    }
    *number = strtoull(text, NULL, 16);
    return true;
}

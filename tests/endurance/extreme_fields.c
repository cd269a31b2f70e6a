#include "extremes.h"

#include <float.h>
#include <math.h>
#include <stdalign.h>
#include <stdio.h>
#include <string.h>

const extreme extremes[EXTREME_COUNT] = {
    {NAN, INT32_MIN},         {INFINITY, INT32_MAX},     {-INFINITY, -1},  {0, 0},
    {FLT_MAX, INT32_MAX - 1}, {-FLT_MAX, INT32_MIN + 1}, {1e12F, 1 << 30}, {FLT_TRUE_MIN, 1},
};

/// Writes a value into the number, or the vector, that comes after `skipped` others.
typedef struct spoiler {
    extreme value;
    uint32_t skipped;
    const char *spoiled; ///< The field's name, once it is reached.
} spoiler;

static void spoil_field(spoiler *work, const seam_field *field, char *place)
{
    const double number = work->value.number;
    const bool is_whole = field->kind == SEAM_KIND_INT || field->kind == SEAM_KIND_ENUM;
    for (uint32_t offset = 0; offset < seam_field_size(field); offset += sizeof(float)) {
        memcpy(place + offset, is_whole ? (void *)&work->value.whole : &work->value.number,
               sizeof(float));
    }
    if (field->kind == SEAM_KIND_DOUBLE) {
        const double wider = number * fabs(number);
        memcpy(place, &wider, sizeof wider);
    }
    work->spoiled = field->name;
}

static void spoil(spoiler *work, const seam_type *type, char *value)
{
    for (uint32_t i = 0; i < type->field_count && work->spoiled == NULL; i++) {
        const seam_field *field = &type->fields[i];
        if (field->kind == SEAM_KIND_STRUCT) {
            spoil(work, field->type, value + field->offset);
        } else if (field->kind != SEAM_KIND_BOOL && field->kind <= SEAM_KIND_RGBA &&
                   work->skipped-- == 0) {
            spoil_field(work, field, value + field->offset);
        }
        if (work->spoiled != NULL && field->presence != 0) {
            value[field->presence - 1] = true;
        }
    }
}

typedef struct sweep {
    seam_game *game;
    const char *scene;
    const seam_type *component;
    const seam_event_info *event; ///< NULL while the component itself is spoiled.
    uint32_t stride, pairs, tried;
} sweep;

/// Walks, jumps and shoots, so that the numbers are used.
static void play(seam_game *game, uint32_t steps)
{
    static const char keys[] = "0 down KeyW\n0 down Space\n0 down ArrowLeft\n1 wheel 1\n";
    seam_world *world = seam_game_world(game);
    seam_input_play(seam_world_input(world), "keys", keys, strlen(keys), NULL);
    seam_game_frame(game, steps / 60.0);
}

/// Gives an entity of the scene that has the component, and makes it active.
static seam_entity start_afresh(const sweep *work)
{
    seam_world *world = seam_game_world(work->game);
    seam_world_set_paused(world, false);
    seam_game_load(work->game, work->scene);
    seam_query *holders =
        seam_query_create(world, &(seam_query_desc){{{work->component}}, .include_inactive = true});
    seam_entity holder = seam_query_oldest(holders);
    seam_query_destroy(holders);
    if (holder.id == 0) {
        holder = seam_entity_spawn(world, &(seam_entity_desc){SEAM_COMPONENTS({work->component})});
    }
    seam_entity_set_active(world, holder, true);
    return holder;
}

/// Once in a component that is at work, and once in one that is new.
static void try_in_component(const sweep *work, spoiler chosen)
{
    seam_world *world = seam_game_world(work->game);
    for (uint32_t steps_before = 0; steps_before <= 1; steps_before++) {
        const seam_entity holder = start_afresh(work);
        if (steps_before != 0) {
            play(work->game, steps_before);
        }
        void *value = seam_entity_edit(world, holder, work->component);
        if (value != NULL) {
            spoiler copy = chosen;
            spoil(&copy, work->component, value);
            play(work->game, 3);
        }
    }
    seam_bytes text = {0};
    seam_loader_save_text(seam_game_loader(work->game), NULL, &(seam_save_desc){.game = true},
                          &text);
    seam_free(&seam_world_context(world)->allocator, text.data);
}

static void try_in_event(const sweep *work, const void *payload)
{
    const seam_entity holder = start_afresh(work);
    play(work->game, 1);
    seam_bus *bus = seam_world_bus(seam_game_world(work->game));
    seam_bus_emit(bus, seam_bus_find(bus, work->event->name), holder, payload);
    play(work->game, 3);
}

/// Returns false when the type has no such place.
static bool try_pair(sweep *work, const seam_type *type, spoiler chosen)
{
    alignas(max_align_t) char value[1024] = {0};
    if (type->defaults != NULL) {
        memcpy(value, type->defaults, type->size);
    }
    spoiler found = chosen;
    spoil(&found, type, value);
    if (found.spoiled != NULL && work->pairs++ % work->stride == 0) {
        printf("%s %s = %g\n", work->event != NULL ? work->event->name : type->name, found.spoiled,
               chosen.value.number);
        (void)fflush(stdout);
        work->tried++;
        if (work->event != NULL) {
            try_in_event(work, value);
        } else {
            try_in_component(work, chosen);
        }
    }
    return found.spoiled != NULL;
}

static void sweep_type(sweep *work, const seam_type *type)
{
    uint32_t pair = 0;
    while (type != NULL &&
           try_pair(work, type, (spoiler){extremes[pair % EXTREME_COUNT], pair / EXTREME_COUNT})) {
        pair++;
    }
}

uint32_t extremes_in_fields(seam_game *game, const char *scene, uint32_t stride)
{
    sweep work = {game, scene, .stride = stride};
    uint32_t count = 0;
    const seam_registration *components = seam_loader_registrations(seam_game_loader(game), &count);
    for (uint32_t i = 0; i < count; i++) {
        work.component = components[i].type;
        work.event = NULL;
        sweep_type(&work, work.component);
        for (work.event = components[i].hears; work.event != NULL && work.event->name != NULL;
             work.event++) {
            sweep_type(&work, work.event->payload);
        }
    }
    return work.tried;
}

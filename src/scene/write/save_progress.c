// Writing "pools" and "savedGame".
#include "ecs/internal.h"
#include "files/internal.h"
#include "scene/read/relocate.h"
#include "scene/write/saver.h"

#include <stdlib.h>
#include <string.h>

/// Room that lasts until the arena is released. Without it, the writer has failed.
static void *take(seam_saver *save, seam_arena *arena, size_t count, size_t size)
{
    void *items = seam_arena_take(arena, count * size);
    save->writer.json.text.failed |= items == NULL;
    return items;
}

// ---- Pools ----

/// A pool, in a form that can be sorted by name.
typedef struct listed_pool {
    seam_pool handle;
    const seam_pool_desc *desc;
} listed_pool;

static seam_list list_members(seam_saver *save, listed_pool pool, bool parked, seam_arena *arena)
{
    seam_entity *entities = take(save, arena, pool.desc->size, sizeof *entities);
    const uint32_t listed =
        entities != NULL ? seam_pool_list(save->world, pool.handle, parked, entities) : 0;
    uint32_t count = 0;
    for (uint32_t i = 0; i < listed; i++) {
        if (seam_roster_holds(&save->roster, entities[i])) {
            entities[count++] = entities[i];
        }
    }
    return (seam_list){entities, count};
}

static void write_blueprint(seam_writer *writer, const seam_entity_desc *blueprint)
{
    const seam_type *type = &seam_entity_keys_type;
    const seam_entity_keys keys = {.tags = {blueprint->tags, blueprint->tag_count}};
    seam_json_put_key(&writer->json, "blueprint");
    seam_json_begin_object(&writer->json);
    seam_write_field(writer, &type->fields[SEAM_KEY_TAGS], (seam_views){&keys, type->defaults});
    seam_json_put_key(&writer->json, type->fields[SEAM_KEY_COMPONENTS].name);
    seam_json_begin_object(&writer->json);
    for (uint32_t i = 0; i < blueprint->component_count; i++) {
        const seam_component_value *component = &blueprint->components[i];
        if (!component->type->transient) {
            seam_save_component(writer, component->type, component->value, NULL);
        }
    }
    seam_json_end(&writer->json);
    seam_json_end(&writer->json);
}

static int compare_pools(const void *first, const void *second)
{
    return strcmp(((const listed_pool *)first)->desc->name,
                  ((const listed_pool *)second)->desc->name);
}

static void write_pools(seam_saver *save, listed_pool *pools, uint32_t count, seam_arena *arena)
{
    seam_json_writer *json = &save->writer.json;
    qsort(pools, count, sizeof *pools, compare_pools);
    seam_json_put_key(json, "pools");
    seam_json_begin_array(json);
    for (uint32_t i = 0; i < count; i++) {
        const seam_saved_pool saved = {
            pools[i].desc->name, list_members(save, pools[i], false, arena),
            list_members(save, pools[i], true, arena), .original = pools[i].desc->original};
        seam_json_begin_object(json);
        seam_write_fields(&save->writer, &seam_saved_pool_type, (seam_views){&saved});
        write_blueprint(&save->writer, &pools[i].desc->blueprint);
        seam_json_end(json);
    }
    seam_json_end(json);
}

void seam_save_pools(seam_saver *save)
{
    const seam_world *world = save->world;
    uint32_t count = 0;
    for (uint32_t cursor = 0; seam_world_next_pool(world, &cursor).id != 0;) {
        count++;
    }
    seam_arena arena = {seam_world_context(world)->allocator};
    listed_pool *pools = take(save, &arena, count, sizeof *pools);
    for (uint32_t i = 0, cursor = 0; pools != NULL && i < count; i++) {
        pools[i].handle = seam_world_next_pool(world, &cursor);
        pools[i].desc = seam_pool_describe(world, pools[i].handle);
    }
    if (pools != NULL && count != 0) {
        write_pools(save, pools, count, &arena);
    }
    seam_arena_release(&arena);
}

// ---- Saved games ----

static int compare_timers(const void *first, const void *second)
{
    const uint64_t a = ((const seam_running_timer *)first)->number;
    const uint64_t b = ((const seam_running_timer *)second)->number;
    return (a > b) - (a < b);
}

static seam_list list_timers(seam_saver *save, seam_arena *arena)
{
    const uint32_t running_count = seam_world_timer_count(save->world);
    seam_running_timer *running = take(save, arena, running_count, sizeof *running);
    seam_saved_timer *saved = take(save, arena, running_count, sizeof *saved);
    if (running == NULL || saved == NULL) {
        return (seam_list){0};
    }
    for (uint32_t i = 0; i < running_count; i++) {
        running[i] = *seam_world_timer_at(save->world, i);
    }
    qsort(running, running_count, sizeof *running, compare_timers);
    uint32_t count = 0;
    uint32_t callback_count = 0;
    for (uint32_t i = 0; i < running_count; i++) {
        const seam_timer_desc *desc = &running[i].desc;
        if (desc->outlasts_loads ||
            (desc->entity.id != 0 && !seam_roster_holds(&save->roster, desc->entity))) {
            continue;
        }
        callback_count += desc->callback != NULL;
        if (desc->event.id != 0) {
            saved[count++] =
                (seam_saved_timer){seam_bus_event_name(seam_world_bus(save->world), desc->event),
                                   desc->entity, running[i].due, desc->seconds, desc->repeats};
        }
    }
    if (callback_count != 0) {
        seam_log(&seam_world_context(save->world)->logger, SEAM_SEVERITY_WARNING,
                 "a saved game cannot hold the callbacks of %u timers; give them events instead",
                 callback_count);
    }
    return (seam_list){saved, count};
}

static seam_list list_pages(seam_saver *save, seam_arena *arena)
{
    const uint32_t count = seam_world_used_pages(save->world);
    seam_hex_text *signatures = take(save, arena, count, sizeof *signatures);
    const char **texts = take(save, arena, count, sizeof *texts);
    if (signatures == NULL || texts == NULL) {
        return (seam_list){0};
    }
    for (uint32_t i = 0; i < count; i++) {
        signatures[i] = seam_hex_format(seam_world_page_signature(save->world, i));
        texts[i] = signatures[i].text;
    }
    return (seam_list){texts, count};
}

static seam_list list_packs(seam_saver *save, seam_arena *arena)
{
    seam_pack_order order;
    uint32_t count = 0;
    for (uint32_t cursor = 0; seam_world_next_pack(save->world, &cursor, &order);) {
        count++;
    }
    seam_saved_pack *packs = take(save, arena, count, sizeof *packs);
    count = 0;
    for (uint32_t cursor = 0;
         packs != NULL && seam_world_next_pack(save->world, &cursor, &order);) {
        int32_t *slots = take(save, arena, order.count, sizeof *slots);
        for (uint32_t i = 0; slots != NULL && i < order.count; i++) {
            slots[i] = (int32_t)seam_slot_of(order.entities[i]);
        }
        packs[count++] = (seam_saved_pack){order.name, {slots, slots != NULL ? order.count : 0}};
    }
    return (seam_list){packs, count};
}

static void write_singletons(seam_writer *writer)
{
    const seam_loader *loader = writer->loader;
    seam_json_put_key(&writer->json, "singletons");
    seam_json_begin_object(&writer->json);
    seam_json_put_key(&writer->json, seam_entity_keys_type.fields[SEAM_KEY_COMPONENTS].name);
    seam_json_begin_object(&writer->json);
    for (uint32_t i = 0; i < loader->registration_count; i++) {
        const seam_type *type = loader->registrations[i].type;
        const void *value = seam_singleton_get(loader->world, type);
        if (value != NULL && !type->transient) {
            seam_save_component(writer, type, value, NULL);
        }
    }
    seam_json_end(&writer->json);
    seam_json_end(&writer->json);
}

/// A level that was read from memory has no path to give.
static void write_level(seam_writer *writer)
{
    const seam_loader *loader = writer->loader;
    if (loader->level == NULL || !seam_location_exists(loader, loader->level->origin)) {
        return;
    }
    seam_error ignored;
    char *location = seam_location_absolute(&loader->desc.files, loader->level->origin,
                                            &loader->context.allocator, &ignored);
    writer->json.text.failed |= location == NULL;
    if (location != NULL) {
        seam_json_put_key(&writer->json, "level");
        seam_write_asset(writer, location);
    }
    seam_free(&loader->context.allocator, location);
}

static const char *name_if_saved(void *roster, seam_entity entity)
{
    return seam_roster_holds(roster, entity) ? seam_roster_name(roster, entity) : NULL;
}

static void write_states(seam_saver *save, seam_arena *arena)
{
    seam_writer *writer = &save->writer;
    const seam_loader *loader = writer->loader;
    writer->name_of = name_if_saved;
    seam_json_put_key(&writer->json, "systems");
    seam_json_begin_object(&writer->json);
    const seam_allocator scratch = seam_arena_allocator(arena);
    for (uint32_t i = 0; i < loader->registration_count; i++) {
        const seam_saved_state *state = loader->registrations[i].saved_state;
        if (state == NULL) {
            continue;
        }
        void *value = seam_allocate(&scratch, 1, state->type->size);
        if (value != NULL && state->capture(save->world, value, &scratch)) {
            seam_save_component(writer, state->type, value, NULL);
        } else {
            writer->json.text.failed = true;
        }
    }
    seam_json_end(&writer->json);
    writer->name_of = seam_roster_name;
}

/// Says which of the world's components would not come back from the file.
static void warn_of_losses(const seam_saver *save)
{
    const seam_world *world = save->world;
    const seam_type *type = NULL;
    for (uint32_t cursor = 0; (type = seam_world_next_used_type(world, &cursor)) != NULL;) {
        if (type->transient) {
            continue;
        }
        const char *lack = seam_registry_find(save->writer.loader, type->name) == 0
                               ? "is not registered with the loader"
                               : NULL;
        lack = type->size != 0 && type->field_count == 0 ? "has no table of fields" : lack;
        if (lack != NULL) {
            seam_log(&seam_world_context(world)->logger, SEAM_SEVERITY_WARNING,
                     "\"%s\" %s, so a saved game does not bring its values back; mark it transient "
                     "if that is meant",
                     type->name, lack);
        }
    }
}

static void save_progress_alone(seam_saver *save)
{
    const seam_saved_game game = {save->desc.timestamp, save->desc.metadata, .progress_only = true,
                                  .has_progress_only = true};
    const char *const keys[] = {"timestamp", "metadata", "progressOnly"};
    seam_json_put_key(&save->writer.json, "savedGame");
    seam_json_begin_object(&save->writer.json);
    for (uint32_t i = 0; i < SEAM_COUNT(keys); i++) {
        seam_write_field(&save->writer, seam_type_find_field(&seam_saved_game_type, keys[i]),
                         (seam_views){&game});
    }
    write_singletons(&save->writer);
    write_level(&save->writer);
    seam_json_end(&save->writer.json);
}

void seam_save_game(seam_saver *save)
{
    if (save->desc.progress_only) {
        save_progress_alone(save);
        return;
    }
    warn_of_losses(save);
    seam_arena arena = {seam_world_context(save->world)->allocator};
    const seam_moment moment = seam_world_get_moment(save->world);
    const seam_hex_text seed = seam_hex_format(moment.seed);
    const seam_hex_text random = seam_hex_format(moment.random.state);
    const seam_saved_game game = {
        .timestamp = save->desc.timestamp,
        .metadata = save->desc.metadata,
        .step = (double)moment.step,
        .game_seconds = moment.game_seconds,
        .time_scale = moment.time_scale,
        .paused = moment.paused,
        .seed = seed.text,
        .random = random.text,
        .timers = list_timers(save, &arena),
        .pages = list_pages(save, &arena),
        .packs = list_packs(save, &arena),
        .arrival = save->writer.loader->arrival,
    };
    seam_json_put_key(&save->writer.json, "savedGame");
    seam_json_begin_object(&save->writer.json);
    seam_write_fields(&save->writer, &seam_saved_game_type, (seam_views){&game});
    write_singletons(&save->writer);
    write_level(&save->writer);
    write_states(save, &arena);
    seam_json_end(&save->writer.json);
    seam_arena_release(&arena);
}

// Pools and saved games. All that could go wrong in restoring them is found here, before the world
// is touched.
#include "ecs/internal.h"
#include "scene/read/reader.h"

#include <string.h>

/// Reads a definition that never becomes an entity.
static void read_bare_record(seam_reader *reader, seam_json definition, seam_scene_record *record)
{
    const bool kept_poses = reader->keeps_poses;
    reader->keeps_poses = true;
    if (seam_json_exists(definition)) {
        seam_read_bare_entity(reader, definition, record);
    }
    reader->keeps_poses = kept_poses;
}

static bool is_record(const seam_scene *scene, seam_entity target)
{
    return target.id != 0 && target.id <= scene->record_count;
}

// ---- Pools ----

/// `is_member` has an entry for each target.
static void check_members(seam_reader *reader, seam_json pool, seam_list members, bool *is_member)
{
    const seam_entity *targets = members.items;
    for (uint32_t i = 0; i < members.count && !reader->stopped; i++) {
        if (!is_record(reader->scene, targets[i])) {
            seam_reader_fail(reader, seam_at_value(pool), SEAM_ERROR_NOT_FOUND,
                             "a pool lists an entity that this file does not have");
        } else if (is_member[targets[i].id]) {
            seam_reader_fail(reader, seam_at_value(pool), SEAM_ERROR_DUPLICATE,
                             "entity \"%.80s\" is listed in pools twice",
                             reader->scene->records[targets[i].id - 1].name);
        } else {
            is_member[targets[i].id] = true;
        }
    }
}

static void check_pool_name(seam_reader *reader, seam_json pool, const char *name,
                            seam_index_map *names)
{
    if (name == NULL || seam_index_map_get(names, seam_text_key(name)) != 0) {
        seam_reader_fail(reader, seam_at_value(pool), SEAM_ERROR_FORMAT,
                         "each pool needs a name of its own");
    } else if (!seam_index_map_put(names, seam_text_key(name), 1, reader->allocator)) {
        seam_reader_out_of_memory(reader);
    }
}

void seam_read_pools(seam_reader *reader, seam_json list)
{
    seam_scene *scene = reader->scene;
    const seam_field *field = seam_type_find_field(&seam_scene_keys_type, "pools");
    seam_read_field(reader, field, &scene->keys, &(seam_json_layers){1, {list}});
    const seam_saved_pool *pools = scene->keys.pools.items;
    const uint32_t count = scene->keys.pools.count;
    scene->blueprints = seam_reader_take(reader, count, sizeof *scene->blueprints);
    bool *is_member = seam_allocate(reader->allocator, (size_t)scene->record_count + 1, 1);
    if (is_member == NULL) {
        seam_reader_out_of_memory(reader);
        return;
    }
    seam_index_map names = {0};
    seam_json pool = seam_json_first(list);
    for (uint32_t i = 0; i < count && seam_json_exists(pool) && !reader->stopped;
         i++, pool = seam_json_next(pool)) {
        check_pool_name(reader, pool, pools[i].name, &names);
        check_members(reader, pool, pools[i].live, is_member);
        check_members(reader, pool, pools[i].parked, is_member);
        scene->blueprints[i] = (seam_scene_record){pools[i].name};
        read_bare_record(reader, seam_json_get(pool, "blueprint"), &scene->blueprints[i]);
    }
    seam_index_map_release(&names, reader->allocator);
    seam_free(reader->allocator, is_member);
}

// ---- Saved games ----

static bool is_hex(const char *text)
{
    uint64_t number = 0;
    return seam_hex_parse(text, &number);
}

static bool is_whole_pack(const seam_saved_pack *pack, uint32_t page_count)
{
    for (uint32_t i = 0; i < pack->slots.count; i++) {
        if ((uint32_t)((const int32_t *)pack->slots.items)[i] / SEAM_PAGE_ROWS >= page_count) {
            return false;
        }
    }
    return pack->name != NULL;
}

static const char *find_mistake(const seam_scene *scene)
{
    const seam_saved_game *game = &scene->keys.game;
    if (!is_hex(game->seed) || !is_hex(game->random)) {
        return "its seed and random state must be hexadecimal text";
    }
    for (uint32_t i = 0; i < game->pages.count; i++) {
        if (!is_hex(((const char *const *)game->pages.items)[i])) {
            return "its pages must be hexadecimal text";
        }
    }
    for (uint32_t i = 0; i < game->packs.count; i++) {
        if (!is_whole_pack((const seam_saved_pack *)game->packs.items + i, game->pages.count)) {
            return "a pack needs a name, and slots that are on its pages";
        }
    }
    for (uint32_t i = 0; i < game->timers.count; i++) {
        const seam_saved_timer *timer = (const seam_saved_timer *)game->timers.items + i;
        if (timer->event == NULL || timer->event[0] == '\0' ||
            (timer->repeats && timer->seconds < SEAM_SHORTEST_REPEAT) ||
            (timer->entity.id != 0 && !is_record(scene, timer->entity))) {
            return "a timer needs an event, an entity of this file, and time between repeats";
        }
    }
    for (uint32_t i = 0; i < scene->outsider_count; i++) {
        if (scene->outsiders[i].is_parent) {
            return "an entity's parent is not in it";
        }
    }
    return NULL;
}

static void check_slots(seam_reader *reader, seam_json game)
{
    const seam_scene *scene = reader->scene;
    const uint32_t slot_count = scene->keys.game.pages.count * SEAM_PAGE_ROWS;
    seam_rows *taken =
        seam_allocate(reader->allocator, scene->keys.game.pages.count + 1, sizeof *taken);
    if (taken == NULL) {
        seam_reader_out_of_memory(reader);
        return;
    }
    for (uint32_t i = 0; i < scene->record_count && !reader->stopped; i++) {
        const seam_entity_keys *keys = &seam_details_of(&scene->records[i])->keys;
        const uint32_t slot = (uint32_t)keys->slot;
        if (!keys->has_slot) {
            continue;
        }
        if (slot >= slot_count ||
            seam_rows_has(&taken[slot / SEAM_PAGE_ROWS], slot % SEAM_PAGE_ROWS)) {
            seam_reader_fail(reader, seam_at_key(game), SEAM_ERROR_FORMAT,
                             "entity \"%.80s\": slot %u is taken, or beyond the saved game's pages",
                             scene->records[i].name, slot);
        } else {
            seam_rows_add(&taken[slot / SEAM_PAGE_ROWS], slot % SEAM_PAGE_ROWS);
        }
    }
    seam_free(reader->allocator, taken);
}

void seam_read_paths_as_saved(seam_reader *reader)
{
    seam_scene *scene = reader->scene;
    scene->relocates = true;
    if (scene->keys.version >= SEAM_VERSION_PORTABLE && reader->loader->root != NULL) {
        scene->base = seam_reader_copy_text(reader, reader->loader->root);
    }
}

static void read_states(seam_reader *reader, seam_json systems)
{
    const seam_loader *loader = reader->loader;
    seam_scene *scene = reader->scene;
    scene->states = seam_reader_take(reader, loader->registration_count, sizeof *scene->states);
    for (uint32_t i = 0; i < loader->registration_count && !reader->stopped; i++) {
        const seam_saved_state *saved = loader->registrations[i].saved_state;
        const seam_type *type = saved != NULL ? saved->type : NULL;
        const seam_json given = type != NULL ? seam_json_get(systems, type->name) : (seam_json){0};
        void *state = type != NULL && seam_json_exists(given)
                          ? seam_reader_take(reader, 1, type->size)
                          : NULL;
        scene->states[scene->state_count++] = state;
        if (state != NULL) {
            const seam_field whole = {type->name, SEAM_KIND_STRUCT, .type = type};
            seam_read_field(reader, &whole, memset(state, 0, type->size),
                            &(seam_json_layers){1, {given}});
        }
    }
}

void seam_read_saved_game(seam_reader *reader, seam_json game)
{
    seam_scene *scene = reader->scene;
    const seam_field *field = seam_type_find_field(&seam_scene_keys_type, "savedGame");
    if (!seam_read_field(reader, field, &scene->keys, &(seam_json_layers){1, {game}}) ||
        reader->failed) {
        return;
    }
    scene->keys.info.timestamp = scene->keys.game.timestamp;
    read_bare_record(reader, seam_json_get(game, "singletons"), &scene->singletons);
    read_states(reader, seam_json_get(game, "systems"));
    const char *mistake = find_mistake(scene);
    if (mistake != NULL) {
        seam_reader_fail(reader, seam_at_key(game), SEAM_ERROR_FORMAT, "savedGame: %s", mistake);
    } else if (scene->keys.game.pages.count > SEAM_MAX_SAVED_PAGES) {
        seam_reader_fail(reader, seam_at_key(game), SEAM_ERROR_LIMIT,
                         "savedGame: its pages would hold more than the limit of %d entities",
                         SEAM_MAX_ENTITIES);
    } else {
        check_slots(reader, game);
    }
}

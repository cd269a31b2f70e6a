// The paths and values that tweens and rules hold as text, read once.
#include "components/logic/logic.h"
#include "reflect/internal.h"
#include "scene/internal.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum {
    FEWEST_WORTH_DROPPING = 1024,
    STEPS_PER_ROUND = 256,
};

/// What a text was read as. A part of a field counts on from the numbers and the amounts.
typedef enum reading {
    AS_PATH,
    AS_ITEM,
    AS_WARNING,
    AS_NUMBERS,
    AS_AMOUNT = AS_NUMBERS + 5,
    READING_COUNT = AS_AMOUNT + 5,
} reading;

struct seam_cache_entry {
    const void *value; ///< NULL while it cannot be read.
    uint32_t round;    ///< The last in which it was used.
    bool is_tried;
    bool names_entities;
};

// ---- Entries ----

static const seam_allocator *allocator_of(const seam_text_cache *cache)
{
    return seam_world_allocator(cache->world);
}

static void forget_all(seam_text_cache *cache)
{
    seam_index_map_clear(&cache->texts);
    seam_index_map_clear(&cache->entry_numbers);
    seam_arena_reset(&cache->arena);
    cache->name_count = 0;
}

void seam_text_cache_tidy(seam_text_cache *cache)
{
    const seam_loader *loader = seam_world_loader(cache->world);
    const uint32_t edition = loader != NULL ? seam_loader_edition(loader) : 0;
    const uint32_t round = (uint32_t)(seam_world_clock(cache->world)->frame / STEPS_PER_ROUND +
                                      seam_world_clock(cache->world)->step / STEPS_PER_ROUND);
    const uint32_t count = cache->entry_numbers.count;
    // A game that keeps writing new values leaves the old ones behind.
    const bool is_stale =
        round != cache->round && count > FEWEST_WORTH_DROPPING && cache->used_count < count / 2;
    if (edition != cache->edition || is_stale) {
        forget_all(cache);
    }
    cache->used_count = round != cache->round ? 0 : cache->used_count;
    cache->edition = edition;
    cache->round = round;
    cache->arena.allocator = cache->scratch.allocator = *allocator_of(cache);
    seam_arena_reset(&cache->scratch);
}

void seam_text_cache_release(seam_text_cache *cache)
{
    seam_index_map_release(&cache->texts, allocator_of(cache));
    seam_index_map_release(&cache->entry_numbers, allocator_of(cache));
    seam_arena_release(&cache->arena);
    seam_arena_release(&cache->scratch);
    seam_free(allocator_of(cache), cache->entries);
    seam_free(allocator_of(cache), cache->names);
}

/// 0 when memory has run out.
static uint32_t number_text(seam_text_cache *cache, const char *text)
{
    const uint32_t known = seam_index_map_get(&cache->texts, seam_text_key(text));
    if (known != 0) {
        return known;
    }
    const seam_allocator arena = seam_arena_allocator(&cache->arena);
    const char *copy = seam_string_copy(&arena, text);
    const bool is_kept =
        copy != NULL && seam_index_map_put(&cache->texts, seam_text_key(copy),
                                           cache->texts.count + 1, allocator_of(cache));
    return is_kept ? cache->texts.count : 0;
}

/// It moves when the next is added. NULL when memory has run out.
static seam_cache_entry *find_entry(seam_text_cache *cache, const void *table, uint32_t how,
                                    const char *text)
{
    const uint32_t text_number = number_text(cache, text);
    const seam_index_key key = {(uintptr_t)table, text_number * READING_COUNT + how};
    uint32_t number = seam_index_map_get(&cache->entry_numbers, key);
    if (number == 0) {
        number = cache->entry_numbers.count + 1;
        if (text_number == 0 ||
            !seam_reserve(allocator_of(cache), &cache->entries, &cache->capacity, number,
                          sizeof *cache->entries) ||
            !seam_index_map_put(&cache->entry_numbers, key, number, allocator_of(cache))) {
            return NULL;
        }
        cache->entries[number - 1] = (seam_cache_entry){.round = cache->round - 1};
    }
    seam_cache_entry *entry = &cache->entries[number - 1];
    cache->used_count += entry->round != cache->round;
    entry->round = cache->round;
    return entry;
}

void seam_warn_once(seam_text_cache *cache, seam_entity entity, const char *format, ...)
{
    char message[400];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    seam_cache_entry *entry = find_entry(cache, NULL, AS_WARNING, message);
    if (entry != NULL && !entry->is_tried) {
        entry->is_tried = true;
        seam_entity_warn(cache->world, entity, "%s", message);
    }
}

static const void *keep(seam_text_cache *cache, const void *value, size_t size)
{
    void *copy = seam_arena_take(&cache->arena, size);
    return copy != NULL ? memcpy(copy, value, size) : NULL;
}

// ---- Paths ----

const seam_field_path *seam_cached_path(seam_text_cache *cache, seam_entity asker,
                                        const seam_type *payload, const char *text)
{
    seam_cache_entry *entry = find_entry(cache, payload, AS_PATH, text);
    if (entry == NULL || entry->value != NULL) {
        return entry != NULL ? entry->value : NULL;
    }
    // It is tried each time, since the world may yet meet the component.
    seam_field_path path;
    seam_error error;
    if (payload != NULL ? !seam_field_path_resolve_in(payload, text, &path, &error)
                        : !seam_field_path_resolve(cache->world, text, &path, &error)) {
        seam_warn_once(cache, asker, "%s", error.message);
        return NULL;
    }
    entry->value = keep(cache, &path, sizeof path);
    return entry->value;
}

// ---- Values ----

static void *read_value(seam_world *world, const seam_value_request *request, seam_error *error)
{
    seam_loader *loader = seam_world_loader(world);
    if (loader == NULL) {
        seam_error_set(error, SEAM_ERROR_UNAVAILABLE, "the world has no loader to read it");
        return NULL;
    }
    return seam_loader_read_value(loader, request, error);
}

static seam_kind kind_of_numbers(const seam_field_path *path, const char *json, bool is_amount)
{
    if (path->kind != SEAM_KIND_ROTATION) {
        return is_amount && seam_field_path_width(path) == 1 ? SEAM_KIND_DOUBLE : path->kind;
    }
    // A quaternion has a fourth number, or a w.
    uint32_t commas = 0;
    for (const char *comma = json; (comma = strchr(comma, ',')) != NULL; comma++) {
        commas++;
    }
    return commas >= 3 || strpbrk(json, "wW") != NULL ? SEAM_KIND_ROTATION : SEAM_KIND_VEC3;
}

static bool read_numbers(seam_world *world, seam_arena *arena, const seam_field_path *path,
                         const char *json, bool is_amount, seam_numbers *numbers, seam_error *error)
{
    const seam_field shape = {path->field->name, kind_of_numbers(path, json, is_amount),
                              .choices = path->field->choices};
    const bool has_parts = shape.kind > SEAM_KIND_ENUM && shape.kind != SEAM_KIND_ROTATION;
    const float left_out[] = {NAN, NAN, NAN, NAN};
    const seam_allocator allocator = seam_arena_allocator(arena);
    const void *item = read_value(
        world, &(seam_value_request){&shape, json, has_parts ? left_out : NULL, &allocator}, error);
    if (!seam_numbers_read(item, &(seam_field_path){NULL, {&shape}, &shape, shape.kind}, numbers)) {
        return false;
    }
    numbers->is_quaternion = shape.kind == SEAM_KIND_ROTATION;
    return true;
}

/// What failed for want of memory is tried again.
static void report(seam_text_cache *cache, seam_cache_entry *entry, seam_entity asker,
                   const char *json, const seam_error *error)
{
    entry->is_tried = error->code != SEAM_ERROR_MEMORY;
    (entry->is_tried ? seam_entity_warn : seam_entity_fail)(
        cache->world, asker, "%.80s cannot be used: %s", json, error->message);
}

const seam_numbers *seam_cached_numbers(seam_text_cache *cache, seam_entity asker,
                                        const seam_field_path *path, const char *json,
                                        bool is_amount)
{
    seam_cache_entry *entry =
        find_entry(cache, path->field, (is_amount ? AS_AMOUNT : AS_NUMBERS) + path->part, json);
    if (entry == NULL || entry->value != NULL || entry->is_tried) {
        return entry != NULL ? entry->value : NULL;
    }
    seam_numbers numbers;
    seam_error error = {0};
    if (read_numbers(cache->world, &cache->arena, path, json, is_amount, &numbers, &error)) {
        entry->value = keep(cache, &numbers, sizeof numbers);
    } else {
        report(cache, entry, asker, json, &error);
    }
    return entry->value;
}

static seam_entity note_name(void *user, const char *name)
{
    seam_text_cache *cache = user;
    const char *copy = keep(cache, name, strlen(name) + 1);
    if (copy == NULL || !seam_reserve(allocator_of(cache), &cache->names, &cache->name_capacity,
                                      cache->name_count + 1, sizeof *cache->names)) {
        return (seam_entity){0};
    }
    cache->names[cache->name_count++] = copy;
    return (seam_entity){cache->name_count};
}

typedef struct binding {
    seam_text_cache *cache;
    const seam_cast *cast;
} binding;

static void bind_name(void *user, const seam_field *field, void *item)
{
    const binding *work = user;
    seam_entity *entity = item;
    if (field->kind != SEAM_KIND_ENTITY || entity->id - 1 >= work->cache->name_count) {
        return;
    }
    const char *name = work->cache->names[entity->id - 1];
    for (seam_who who = 0; seam_who_names[who] != NULL; who++) {
        if (who != SEAM_WHO_TARGET && strcmp(name, seam_who_names[who]) == 0) {
            *entity = seam_cast_find(work->cache->world, work->cast, who, (seam_entity){0});
            return;
        }
    }
    *entity = seam_entity_find(work->cache->world, name);
    if (entity->id == 0) {
        seam_warn_once(work->cache, work->cast->self, "no entity is named \"%.80s\"", name);
    }
}

static const void *bind(seam_text_cache *cache, const seam_cast *cast, const seam_field *shape,
                        const void *value)
{
    const seam_type holder = {.size = seam_field_size(shape), .fields = shape, .field_count = 1};
    const seam_allocator scratch = seam_arena_allocator(&cache->scratch);
    void *copy = seam_allocate(&scratch, 1, holder.size);
    if (copy == NULL || !seam_value_copy(&holder, copy, value, &scratch)) {
        return NULL;
    }
    seam_value_visit(&holder, copy, bind_name, &(binding){cache, cast});
    return copy;
}

static const void *find_value(seam_text_cache *cache, const seam_cast *cast, const void *table,
                              const seam_field *shape, const char *json)
{
    seam_cache_entry *entry = find_entry(cache, table, AS_ITEM, json);
    if (entry != NULL && entry->value == NULL && !entry->is_tried) {
        const seam_allocator arena = seam_arena_allocator(&cache->arena);
        const uint32_t name_count = cache->name_count;
        const void *start = shape->kind == SEAM_KIND_STRUCT ? shape->type->defaults : NULL;
        seam_error error = {0};
        entry->value =
            read_value(cache->world,
                       &(seam_value_request){shape, json, start, &arena, note_name, cache}, &error);
        entry->names_entities = cache->name_count != name_count;
        if (entry->value == NULL) {
            report(cache, entry, cast->self, json, &error);
        }
    }
    if (entry == NULL || entry->value == NULL) {
        return NULL;
    }
    return entry->names_entities ? bind(cache, cast, shape, entry->value) : entry->value;
}

const void *seam_cached_item(seam_text_cache *cache, const seam_cast *cast,
                             const seam_field_path *path, const char *json)
{
    const seam_field shape = seam_shape_of_path(path);
    return find_value(cache, cast, path->field, &shape, json);
}

const void *seam_cached_payload(seam_text_cache *cache, const seam_cast *cast,
                                const seam_type *type, const char *json)
{
    return find_value(cache, cast, type, &(seam_field){"payload", SEAM_KIND_STRUCT, .type = type},
                      json);
}

// ---- Checking ----

void seam_check_value(seam_check *check, const char *field, const seam_field_path *path,
                      const char *json, bool is_amount)
{
    if (json == NULL) {
        return;
    }
    seam_world *world = seam_check_world(check);
    seam_arena arena = {*seam_world_allocator(world)};
    const seam_allocator allocator = seam_arena_allocator(&arena);
    const seam_field shape = seam_shape_of_path(path);
    seam_numbers numbers;
    seam_error error = {0};
    const bool is_read =
        seam_field_path_width(path) != 0
            ? read_numbers(world, &arena, path, json, is_amount, &numbers, &error)
            : read_value(world, &(seam_value_request){&shape, json, NULL, &allocator}, &error) !=
                  NULL;
    if (!is_read) {
        seam_check_warn(check, field, "%s", error.message);
    }
    seam_arena_release(&arena);
}

// A source is the name of a system, compared by address. Fields are watched by copying a component
// when it is got for writing, and comparing when the writer's callback ends or another source asks
// for it. Without memory the detector misses races; it never changes what the game does.
#include "ecs/checks/checks.h"

#include "ecs/systems/system.h"
#include "events/internal.h"

#include <inttypes.h>
#include <stdio.h>

static const char outside_source[] = "code outside any system";

typedef enum touch_kind {
    TOUCH_EVENT,
    TOUCH_FIELD,
    TOUCH_OBJECT,
} touch_kind;

typedef struct touch {
    touch_kind kind;
    uint64_t subject;   ///< An entity's id, or an object's.
    const char *what;   ///< An event, component or operation.
    const char *detail; ///< A field, or "".
} touch;

typedef struct watched_value {
    seam_entity entity;
    const seam_store *store;
    const char *writer; ///< Who may be writing to it now; NULL for nobody.
    seam_payload_box copy;
} watched_value;

typedef struct open_write {
    uint32_t value;
    const char *outer_writer;
} open_write;

struct seam_races {
    const char **sources; ///< The first to make each touch of this frame.
    uint32_t source_count, source_capacity;
    seam_index_map sources_by_touch;
    watched_value *values;
    uint32_t value_count, value_capacity;
    seam_index_map values_by_key;
    open_write *writes;
    uint32_t write_count, write_capacity;
};

static const char *current_source(const seam_world *world)
{
    return world->running != NULL ? world->running->desc.name : outside_source;
}

static uint64_t hash_of(const char *text)
{
    return seam_hash_text(text, strlen(text));
}

static uint64_t hash_of_touch(const touch *made)
{
    return seam_hash_number(hash_of(made->what) + made->kind) ^ hash_of(made->detail);
}

// ---- Touches ----

static void report(seam_world *world, const touch *made, const char *first, const char *second)
{
    if (!seam_world_is_news(world, hash_of_touch(made) + hash_of(first) + hash_of(second))) {
        return;
    }
    const seam_entity_label entity = seam_world_label(world, (seam_entity){made->subject});
    char deed[400];
    if (made->kind == TOUCH_EVENT) {
        snprintf(deed, sizeof deed, "emitted \"%s\" about entity %s", made->what, entity.text);
    } else if (made->kind == TOUCH_FIELD) {
        snprintf(deed, sizeof deed, "changed %s%s%s of entity %s", made->what,
                 made->detail[0] != '\0' ? "." : "", made->detail, entity.text);
    } else {
        snprintf(deed, sizeof deed, "called %s on object %#" PRIx64, made->what, made->subject);
    }
    seam_log(&world->context.logger, SEAM_SEVERITY_WARNING, "race: %s and %s both %s in one frame",
             first, second, deed);
}

static void note(seam_world *world, const touch *made, const char *source)
{
    seam_races *races = world->races;
    const seam_allocator *allocator = &world->context.allocator;
    const seam_index_key key = {seam_hash_number(made->subject) ^ hash_of_touch(made), 0};
    const uint32_t known = seam_index_map_get(&races->sources_by_touch, key);
    if (known != 0) {
        if (races->sources[known - 1] != source) {
            report(world, made, races->sources[known - 1], source);
        }
    } else if (seam_reserve(allocator, &races->sources, &races->source_capacity,
                            races->source_count + 1, sizeof *races->sources) &&
               seam_index_map_put(&races->sources_by_touch, key, races->source_count + 1,
                                  allocator)) {
        races->sources[races->source_count++] = source;
    }
}

/// Between frames only one program is at work, and it has nobody to race.
static bool is_watching(const seam_world *world)
{
    return world->races != NULL && world->updating && !world->recording;
}

void seam_world_note_touch(seam_world *world, const char *operation, uint64_t object)
{
    if (is_watching(world) && operation != NULL) {
        note(world, &(touch){TOUCH_OBJECT, object, operation, ""}, current_source(world));
    }
}

static void note_emit(void *user, const seam_message *message)
{
    seam_world *world = user;
    if (is_watching(world) && message->entity.id != 0) {
        const char *event = seam_bus_event_name(world->bus, message->event);
        note(world, &(touch){TOUCH_EVENT, message->entity.id, event, ""}, current_source(world));
    }
}

static void call_as_owner(void *user, const seam_subscription_desc *listener,
                          const seam_message *message)
{
    seam_world *world = user;
    const seam_system *owner = NULL;
    for (uint32_t i = 0; i < world->system_count; i++) {
        owner = world->systems[i] == listener->owner ? world->systems[i] : owner;
    }
    const seam_system *outer = world->running;
    const uint32_t mark = seam_races_mark(world);
    world->running = owner;
    listener->listener(listener->user, message);
    seam_races_close_writes(world, mark);
    world->running = outer;
}

// ---- Fields ----

static void blame_differences(seam_world *world, const watched_value *watched, const void *value)
{
    const seam_type *type = watched->store->desc.type;
    touch made = {TOUCH_FIELD, watched->entity.id, type->name, ""};
    if (type->field_count == 0 && !seam_value_equal(type, watched->copy.bytes, value)) {
        note(world, &made, watched->writer);
    }
    for (uint32_t i = 0; i < type->field_count; i++) {
        if (!seam_field_equal(&type->fields[i], watched->copy.bytes, value)) {
            made.detail = type->fields[i].name;
            note(world, &made, watched->writer);
        }
    }
}

/// Blames what has changed on the present writer, and starts afresh for the next.
static void hand_over(seam_world *world, watched_value *watched, const char *next_writer)
{
    const seam_type *type = watched->store->desc.type;
    const void *value = seam_entity_get(world, watched->entity, type);
    if (value != NULL && watched->writer != NULL) {
        blame_differences(world, watched, value);
    }
    const bool copied =
        value != NULL && next_writer != NULL &&
        seam_payload_box_store(&watched->copy, type, value, &world->context.allocator);
    watched->writer = copied ? next_writer : NULL;
}

/// The index of the watched value plus 1, or 0 when memory has run out.
static uint32_t watch_value(seam_world *world, seam_entity entity, const seam_store *store)
{
    seam_races *races = world->races;
    const seam_allocator *allocator = &world->context.allocator;
    const seam_index_key key = {entity.id, store->order};
    const uint32_t known = seam_index_map_get(&races->values_by_key, key);
    const uint32_t old_capacity = races->value_capacity;
    if (known != 0 || !seam_reserve(allocator, &races->values, &races->value_capacity,
                                    races->value_count + 1, sizeof *races->values)) {
        return known;
    }
    memset(races->values + old_capacity, 0,
           (races->value_capacity - old_capacity) * sizeof *races->values);
    if (!seam_index_map_put(&races->values_by_key, key, races->value_count + 1, allocator)) {
        return 0;
    }
    watched_value *watched = &races->values[races->value_count++];
    *watched = (watched_value){entity, store, NULL, watched->copy};
    return races->value_count;
}

void seam_races_note_write(seam_world *world, seam_entity entity, const seam_store *store)
{
    seam_races *races = world->races;
    const uint32_t found =
        is_watching(world) && store->size != 0 ? watch_value(world, entity, store) : 0;
    if (found == 0 || races->values[found - 1].writer == current_source(world) ||
        !seam_reserve(&world->context.allocator, &races->writes, &races->write_capacity,
                      races->write_count + 1, sizeof *races->writes)) {
        return;
    }
    races->writes[races->write_count++] = (open_write){found - 1, races->values[found - 1].writer};
    hand_over(world, &races->values[found - 1], current_source(world));
}

uint32_t seam_races_mark(const seam_world *world)
{
    return world->races != NULL ? world->races->write_count : 0;
}

void seam_races_close_writes(seam_world *world, uint32_t mark)
{
    seam_races *races = world->races;
    while (races != NULL && races->write_count > mark) {
        const open_write write = races->writes[--races->write_count];
        hand_over(world, &races->values[write.value], write.outer_writer);
    }
}

// ---- Switching ----

void seam_races_next_frame(seam_world *world)
{
    seam_races *races = world->races;
    if (races != NULL) {
        races->source_count = races->value_count = races->write_count = 0;
        seam_index_map_clear(&races->sources_by_touch);
        seam_index_map_clear(&races->values_by_key);
    }
}

void seam_world_release_races(seam_world *world)
{
    seam_races *races = world->races;
    if (races == NULL) {
        return;
    }
    const seam_allocator *allocator = &world->context.allocator;
    for (uint32_t i = 0; i < races->value_capacity; i++) {
        seam_free(allocator, races->values[i].copy.bytes);
    }
    seam_index_map_release(&races->sources_by_touch, allocator);
    seam_index_map_release(&races->values_by_key, allocator);
    seam_free(allocator, races->sources);
    seam_free(allocator, races->values);
    seam_free(allocator, races->writes);
    seam_free(allocator, races);
    world->races = NULL;
}

bool seam_world_detect_races(seam_world *world, bool enabled)
{
    if (!seam_world_may_change(world, "switch the race detector")) {
        return false;
    }
    if (!enabled) {
        seam_world_release_races(world);
    } else if (world->races == NULL) {
        world->races = seam_allocate(&world->context.allocator, 1, sizeof *world->races);
        if (world->races == NULL) {
            return seam_world_out_of_memory(world, "the race detector");
        }
    }
    world->checks_writes = world->wants_write_check || enabled;
    seam_bus_host *host = seam_bus_edit_host(world->bus);
    host->emitted = enabled ? note_emit : NULL;
    host->call_listener = enabled ? call_as_owner : NULL;
    seam_bus_refresh(world->bus);
    return true;
}

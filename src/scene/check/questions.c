// What a component's check may ask, and what it may say.
#include "base/internal.h"
#include "scene/check/check.h"
#include "scene/internal.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// ---- Warning ----

/// Takes a name such as "on" or ".on", or an index such as "[2]", from the front of `*way`.
static seam_json take_step(seam_json outer, const seam_type *type, const char **way)
{
    const size_t length = strcspn(*way + 1, ".[") + 1;
    char name[128];
    (void)snprintf(name, sizeof name, "%.*s", (int)length, *way);
    *way += length;
    if (name[0] == '[') {
        seam_json item = seam_json_first(outer);
        for (unsigned long i = strtoul(name + 1, NULL, 10); i > 0 && seam_json_exists(item); i--) {
            item = seam_json_next(item);
        }
        return item;
    }
    const seam_field *own = name[0] != '.' ? seam_type_find_field(type, name) : NULL;
    return seam_find_member(outer, own != NULL ? own : &(seam_field){name + (name[0] == '.')});
}

/// As far along the way as the highest layer that has its first step goes.
static seam_json find_place(const seam_checked_component *component, const char *field)
{
    for (uint32_t i = 0; field != NULL && field[0] != '\0' && i < component->layer_count; i++) {
        const char *way = field;
        seam_json place = take_step(component->layers[i], component->type, &way);
        for (seam_json inner = place; seam_json_exists(inner);) {
            place = inner;
            inner = *way != '\0' ? take_step(place, component->type, &way) : (seam_json){0};
        }
        if (seam_json_exists(place)) {
            return place;
        }
    }
    return component->layers[0];
}

static void say(seam_check *check, const char *field, bool fails, const char *format,
                va_list arguments)
{
    seam_reader *reader = check->reader;
    char message[sizeof reader->first_error.message];
    (void)vsnprintf(message, sizeof message, format, arguments);
    const seam_json place = find_place(check->component, field);
    const seam_index_key key = {seam_hash_text(message, strlen(message)) ^ (uintptr_t)place.node};
    if (seam_index_map_get(&check->said, key) != 0 ||
        !seam_check_put(check, &check->said, key, 1)) {
        return;
    }
    const seam_step component = {NULL, check->component->type->name};
    const seam_step inside = {&component, field};
    reader->step = field != NULL ? &inside : &component;
    if (fails) {
        seam_reader_fail(reader, seam_always(seam_at_key(place)), SEAM_ERROR_FORMAT, "%s", message);
    } else {
        seam_reader_warn(reader, seam_always(seam_at_key(place)), "%s", message);
    }
    reader->step = NULL;
}

void seam_check_warn(seam_check *check, const char *field, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    say(check, field, false, format, arguments);
    va_end(arguments);
}

void seam_check_fail(seam_check *check, const char *field, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    say(check, field, true, format, arguments);
    va_end(arguments);
}

// ---- Questions ----

static const void *find_value(const seam_check *check, const seam_subject *subject,
                              const seam_type *type)
{
    for (uint32_t i = 0; i < subject->component_count; i++) {
        const seam_checked_component *component = &check->components[subject->first_component + i];
        if (component->type == type && !component->is_disabled) {
            return component->value;
        }
    }
    return NULL;
}

const void *seam_check_get(const seam_check *check, const seam_type *type)
{
    return find_value(check, check->subject, type);
}

bool seam_check_has_parent(const seam_check *check)
{
    const uint64_t target = seam_check_own_entity(check).id;
    return target != 0 &&
           seam_details_of(&check->reader->scene->records[target - 1])->keys.parent.id != 0;
}

seam_entity seam_check_own_entity(const seam_check *check)
{
    const seam_subject *subject = check->subject;
    return (seam_entity){subject->kind == SEAM_SUBJECT_ENTITY ? subject->owner.target : 0};
}

const char *seam_check_find_lacker(const seam_check *check, seam_entity entity,
                                   const seam_type *type)
{
    const uint32_t number = seam_index_map_get(&check->entities, (seam_index_key){entity.id});
    if (entity.id != 0 && number == 0) {
        return NULL;
    }
    const seam_subject *subject = entity.id != 0 ? &check->subjects[number - 1] : check->subject;
    return find_value(check, subject, type) == NULL ? subject->owner.name : NULL;
}

bool seam_check_has_tag(const seam_check *check, const char *tag)
{
    return seam_list_has_text(check->subject->tags, tag);
}

seam_world *seam_check_world(const seam_check *check)
{
    return check->reader->loader->world;
}

static bool world_has(const seam_check *check, const seam_type *type, const char *tag)
{
    const seam_query_desc query = {{{type}}, .tags = {tag}, .include_inactive = true};
    seam_loop *loop = seam_world_loop(seam_check_world(check), &query);
    const bool has_any = seam_loop_next(loop);
    if (has_any) {
        seam_loop_stop(loop);
    }
    return has_any;
}

bool seam_check_scene_has(const seam_check *check, const seam_type *type)
{
    return seam_index_map_get(&check->holders, seam_type_key(type)) != 0 ||
           world_has(check, type, NULL);
}

bool seam_check_scene_has_tag(const seam_check *check, const char *tag)
{
    return tag != NULL && tag[0] != '\0' &&
           (seam_index_map_get(&check->tags, seam_text_key(tag)) != 0 ||
            world_has(check, NULL, tag));
}

bool seam_check_scene_has_pool(const seam_check *check, const char *name)
{
    const seam_list saved = check->reader->scene->keys.pools;
    bool found = name != NULL && (seam_index_map_get(&check->pools, seam_text_key(name)) != 0 ||
                                  seam_pool_find(seam_check_world(check), name).id != 0);
    for (uint32_t i = 0; !found && name != NULL && i < saved.count; i++) {
        const char *other = ((const seam_saved_pool *)saved.items)[i].name;
        found = other != NULL && strcmp(other, name) == 0;
    }
    return found;
}

bool seam_check_scene_has_prefab(const seam_check *check, const char *name)
{
    return seam_index_map_get(&check->reader->prefab_numbers, seam_text_key(name)) != 0;
}

void *seam_check_share(seam_check *check, const char *key,
                       void *(*open)(seam_world *world, const char *key),
                       void (*close)(void *shared))
{
    const uint32_t known = seam_index_map_get(&check->sharing, seam_text_key(key));
    if (known != 0) {
        // A scene may name one file as two kinds of thing.
        return check->shared[known - 1].close == close ? check->shared[known - 1].item : NULL;
    }
    const uint32_t index = check->sharing.count;
    const char *copy = seam_reader_copy_text(check->reader, key);
    if (copy == NULL ||
        !seam_reserve(check->reader->allocator, &check->shared, &check->shared_capacity, index + 1,
                      sizeof *check->shared) ||
        !seam_check_put(check, &check->sharing, seam_text_key(copy), index + 1)) {
        seam_reader_out_of_memory(check->reader);
        return NULL;
    }
    check->shared[index] = (seam_shared_item){open(seam_check_world(check), copy), close};
    return check->shared[index].item;
}

// ---- The usual warnings ----

bool seam_check_need(seam_check *check, const seam_type *type)
{
    const bool is_there = seam_check_get(check, type) != NULL;
    if (!is_there) {
        seam_check_warn(check, NULL, "it does nothing, since its entity has no %s", type->name);
    }
    return is_there;
}

bool seam_check_need_in_scene(seam_check *check, const seam_type *type)
{
    const bool is_there = seam_check_scene_has(check, type);
    if (!is_there) {
        seam_check_warn(check, NULL, "it does nothing, since the scene has no %s", type->name);
    }
    return is_there;
}

bool seam_check_need_tag(seam_check *check, const char *tag)
{
    const bool is_there = seam_check_scene_has_tag(check, tag);
    if (!is_there) {
        seam_check_warn(check, NULL, "it needs an entity with the tag \"%.80s\", and there is none",
                        tag != NULL ? tag : "");
    }
    return is_there;
}

void seam_check_warn_of(seam_check *check, const seam_type *type, const char *message)
{
    const seam_checked_component *own = check->component;
    for (uint32_t i = 0; i < check->subject->component_count; i++) {
        check->component = &check->components[check->subject->first_component + i];
        if (check->component->type == type) {
            seam_check_warn(check, NULL, "%s", message);
        }
    }
    check->component = own;
}

bool seam_check_forbid(seam_check *check, const seam_type *type)
{
    const bool is_there = seam_check_get(check, type) != NULL;
    if (is_there) {
        seam_check_warn(check, NULL, "it cannot work together with %s on one entity", type->name);
    }
    return !is_there;
}

void seam_check_unique(seam_check *check)
{
    const uint32_t first =
        seam_index_map_get(&check->holders, seam_type_key(check->component->type));
    if (check->subject->is_active && check->subject != &check->subjects[first - 1]) {
        seam_check_warn(check, NULL, "only one counts, and entity \"%.80s\" has one too",
                        check->subjects[first - 1].owner.name);
    }
}

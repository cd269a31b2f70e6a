// Which entities a scene has, with their children, and which definitions each is read from.
#include "scene/read/reader.h"

#include <string.h>

// ---- Planning ----

/// A member of one of several objects, and the one of its name in the next object that has it.
typedef struct namesake {
    seam_json definition;
    uint32_t object;
    uint32_t over; ///< 1 + its index, or 0.
    bool is_first;
} namesake;

static void plan_members(seam_reader *reader, const seam_json *objects, uint32_t count,
                         uint32_t parent);

static const char *make_name(seam_reader *reader, uint32_t parent, seam_json definition)
{
    const char *own = seam_json_key(definition);
    if (own[0] == '\0') {
        seam_reader_fail(reader, seam_always(seam_at_key(definition)), SEAM_ERROR_FORMAT,
                         "an entity's name may not be empty");
    }
    if (parent == 0) {
        return seam_reader_copy_text(reader, own);
    }
    seam_note_child_name(reader, own);
    return seam_join_names(reader, reader->plans[parent - 1].name, own);
}

static bool check_limits(seam_reader *reader, const seam_plan *plan, seam_json definition)
{
    const seam_blame blame = seam_always(seam_at_key(definition));
    reader->text_size += plan->parent != 0 && plan->name != NULL ? strlen(plan->name) : 0;
    if (reader->plan_count == SEAM_MAX_ENTITIES || reader->text_size > SEAM_MAX_FILE_SIZE) {
        return seam_refuse_expansion(reader, blame);
    }
    return plan->depth <= SEAM_MAX_CHILD_DEPTH ||
           seam_reader_fail(reader, blame, SEAM_ERROR_LIMIT,
                            "children lie inside each other past the limit of %d levels",
                            SEAM_MAX_CHILD_DEPTH);
}

/// Lists the `children` of its prefabs and of its definitions, the lowest first.
static uint32_t list_children(const seam_reader *reader, const seam_plan *plan, seam_json *objects)
{
    uint32_t count = 0;
    seam_json highest_first[SEAM_MAX_LAYERS];
    for (uint32_t i = 0; i < plan->layer_count; i++) {
        highest_first[count] = seam_children_of(reader->layers[plan->first_layer + i]);
        count += seam_json_count(highest_first[count]) != 0;
    }
    for (uint32_t base = plan->prefab; base != 0; base = reader->prefabs[base - 1].base) {
        highest_first[count] = reader->prefabs[base - 1].children;
        count += seam_json_count(highest_first[count]) != 0;
    }
    for (uint32_t i = 0; i < count; i++) {
        objects[i] = highest_first[count - 1 - i];
    }
    return count;
}

/// `definitions` has the highest first.
static void plan_entity(seam_reader *reader, const seam_json *definitions, uint32_t count,
                        uint32_t parent)
{
    seam_plan plan = {
        .name = make_name(reader, parent, definitions[0]),
        .first_layer = reader->layer_count,
        .parent = parent,
        .prefab = seam_prefab_of(reader, definitions, count),
        .layer_count = (uint8_t)count,
        .depth = parent != 0 ? reader->plans[parent - 1].depth + 1 : 0,
    };
    if (reader->stopped || !check_limits(reader, &plan, definitions[0])) {
        return;
    }
    if (!seam_reserve(reader->allocator, &reader->plans, &reader->plan_capacity,
                      reader->plan_count + 1, sizeof plan) ||
        !seam_reserve(reader->allocator, &reader->layers, &reader->layer_capacity,
                      reader->layer_count + count, sizeof *definitions)) {
        seam_reader_out_of_memory(reader);
        return;
    }
    memcpy(reader->layers + reader->layer_count, definitions, count * sizeof *definitions);
    reader->layer_count += count;
    seam_json children[SEAM_MAX_LAYERS];
    const uint32_t object_count = list_children(reader, &plan, children);
    plan.has_children = object_count != 0;
    reader->plans[reader->plan_count++] = plan;
    if (plan.has_children) {
        plan_members(reader, children, object_count, reader->plan_count);
    }
}

/// Two of one name in one object are not linked, so that they are found to be duplicates.
static bool link_namesakes(const seam_reader *reader, const seam_json *objects, uint32_t count,
                           namesake *members)
{
    seam_index_map highest = {0};
    uint32_t number = 0;
    bool linked = true;
    for (uint32_t i = 0; i < count; i++) {
        SEAM_FOR_EACH_JSON (member, objects[i]) {
            const seam_index_key key = seam_text_key(seam_json_key(member));
            const uint32_t under = seam_index_map_get(&highest, key);
            const bool is_first = under == 0 || members[under - 1].object == i;
            members[number++] = (namesake){member, i, .is_first = is_first};
            if (!is_first) {
                members[under - 1].over = number;
            }
            linked = linked && seam_index_map_put(&highest, key, number, reader->allocator);
        }
    }
    seam_index_map_release(&highest, reader->allocator);
    return linked;
}

static void plan_namesakes(seam_reader *reader, const namesake *members, uint32_t number,
                           uint32_t parent)
{
    seam_json definitions[SEAM_MAX_OVERRIDES];
    uint32_t count = 0;
    do {
        definitions[SEAM_MAX_OVERRIDES - ++count] = members[number - 1].definition;
        number = members[number - 1].over;
    } while (number != 0 && count < SEAM_MAX_OVERRIDES);
    if (number == 0) {
        plan_entity(reader, definitions + SEAM_MAX_OVERRIDES - count, count, parent);
        return;
    }
    const seam_json extra = members[number - 1].definition;
    seam_reader_fail(reader, seam_always(seam_at_key(extra)), SEAM_ERROR_LIMIT,
                     "\"%.80s\" is given past the limit of %d times, each over the last",
                     seam_json_key(extra), SEAM_MAX_OVERRIDES);
}

/// Each object lies over those before it. An entity has its place where it is first named.
static void plan_members(seam_reader *reader, const seam_json *objects, uint32_t count,
                         uint32_t parent)
{
    if (count == 1) {
        for (seam_json member = seam_json_first(objects[0]);
             seam_json_exists(member) && !reader->stopped; member = seam_json_next(member)) {
            plan_entity(reader, &member, 1, parent);
        }
        return;
    }
    uint32_t total = 0;
    for (uint32_t i = 0; i < count; i++) {
        total += seam_json_count(objects[i]);
    }
    namesake *members = seam_allocate(reader->allocator, total, sizeof *members);
    if (members == NULL || !link_namesakes(reader, objects, count, members)) {
        seam_reader_out_of_memory(reader);
        total = 0;
    }
    for (uint32_t i = 0; i < total && !reader->stopped; i++) {
        if (members[i].is_first) {
            plan_namesakes(reader, members, i + 1, parent);
        }
    }
    seam_free(reader->allocator, members);
}

// ---- Names ----

static void refuse_twin(seam_reader *reader, uint32_t index, uint32_t twin)
{
    const seam_blame blame = seam_always(seam_at_key(seam_plan_definition(reader, index)));
    const seam_json other = seam_plan_definition(reader, twin);
    seam_source *source = seam_source_of(other);
    const bool is_apart = other.document != blame.value.document;
    const bool has_child = reader->plans[index].parent != reader->plans[twin].parent;
    seam_reader_fail(reader, blame, SEAM_ERROR_DUPLICATE,
                     "duplicate entity name \"%.80s\": line %u%s%s has it too%s",
                     reader->plans[index].name,
                     seam_json_locate(&source->document, seam_json_key_offset(other)).line,
                     is_apart ? " of " : "", is_apart ? source->origin : "",
                     has_child ? "; a child is changed under its parent's \"children\"" : "");
}

static void name_records(seam_reader *reader)
{
    seam_scene *scene = reader->scene;
    if (!seam_scene_reserve_records(scene, reader->plan_count)) {
        seam_reader_out_of_memory(reader);
        return;
    }
    for (; scene->record_count < reader->plan_count; scene->record_count++) {
        scene->records[scene->record_count] =
            (seam_scene_record){reader->plans[scene->record_count].name};
    }
    for (uint32_t i = 0; i < scene->record_count && !reader->stopped; i++) {
        const uint32_t twin =
            scene->records[i].name[0] != '\0' ? seam_scene_index_record(scene, i) : 0;
        if (twin != 0) {
            refuse_twin(reader, i, twin - 1);
        }
    }
}

void seam_plan_entities(seam_reader *reader)
{
    seam_json *objects = seam_allocate(reader->allocator, reader->source_count, sizeof *objects);
    uint32_t count = 0;
    uint32_t total = 0;
    for (const seam_source *source = reader->lowest_source; objects != NULL && source != NULL;
         source = source->higher) {
        objects[count] = source->entities;
        total += seam_json_count(source->entities);
        count += seam_json_count(source->entities) != 0;
    }
    if (total > SEAM_MAX_ENTITIES) {
        seam_reader_fail(reader, seam_at_key(objects[0]), SEAM_ERROR_LIMIT,
                         "%u entities are past the limit of %d", total, SEAM_MAX_ENTITIES);
    } else if (objects == NULL ||
               !seam_reserve(reader->allocator, &reader->plans, &reader->plan_capacity, total,
                             sizeof *reader->plans) ||
               !seam_reserve(reader->allocator, &reader->layers, &reader->layer_capacity, total,
                             sizeof *reader->layers)) {
        seam_reader_out_of_memory(reader);
    } else if (count != 0) {
        plan_members(reader, objects, count, 0);
    }
    seam_free(reader->allocator, objects);
    if (!reader->stopped) {
        name_records(reader);
    }
}

const char *seam_join_names(seam_reader *reader, const char *parent, const char *child)
{
    const size_t length = strlen(parent);
    char *name = seam_reader_take(reader, length + strlen(child) + sizeof "/", 1);
    if (name != NULL) {
        memcpy(name, parent, length + 1);
        name[length] = '/';
        memcpy(name + length + 1, child, strlen(child) + 1);
    }
    return name;
}

void seam_note_child_name(seam_reader *reader, const char *name)
{
    if (!seam_index_map_put(&reader->child_names, seam_text_key(name), 1, reader->allocator)) {
        seam_reader_out_of_memory(reader);
    }
}

// ---- References ----

static uint32_t find_child(seam_reader *reader, const seam_plan *parent, const char *name)
{
    seam_text_buffer *path = &reader->scratch_name;
    seam_text_truncate(path, 0);
    seam_text_append(path, parent->name);
    seam_text_append(path, "/");
    seam_text_append(path, name);
    if (path->failed) {
        seam_reader_out_of_memory(reader);
        return 0;
    }
    const uint32_t target = seam_scene_find_record(reader->scene, path->data);
    return target != 0 && reader->plans[target - 1].parent != 0 ? target : 0;
}

static bool is_made_from(const seam_reader *reader, const seam_plan *plan, const char *prefab)
{
    uint32_t base = plan->prefab;
    while (base != 0 && strcmp(seam_json_key(reader->prefabs[base - 1].definition), prefab) != 0) {
        base = reader->prefabs[base - 1].base;
    }
    return base != 0;
}

uint32_t seam_find_in_family(seam_reader *reader, const char *name)
{
    for (uint32_t target = reader->owner.target; target != 0;
         target = reader->plans[target - 1].parent) {
        const seam_plan *plan = &reader->plans[target - 1];
        const uint32_t child = plan->has_children ? find_child(reader, plan, name) : 0;
        if (child != 0) {
            return child;
        }
        if (target != reader->owner.target && is_made_from(reader, plan, name)) {
            return target;
        }
    }
    return 0;
}

bool seam_may_be_in_family(seam_reader *reader, const char *name)
{
    seam_text_buffer *first = &reader->scratch_name;
    seam_text_truncate(first, 0);
    seam_text_append(first, "");
    seam_text_append_bytes(first, name, strcspn(name, "/"));
    if (first->failed) {
        return seam_reader_out_of_memory(reader);
    }
    return seam_index_map_get(&reader->child_names, seam_text_key(first->data)) != 0 ||
           (reader->child_names.count != 0 &&
            seam_index_map_get(&reader->prefab_numbers, seam_text_key(name)) != 0);
}

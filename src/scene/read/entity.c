// One entity: its keys, over those of the definitions and prefabs under it.
#include "scene/read/reader.h"

#include <string.h>

typedef struct entity_members {
    const seam_json_document *documents[SEAM_MAX_LAYERS];
    const seam_json_node *found[SEAM_MAX_LAYERS][SEAM_ENTITY_KEY_COUNT];
    uint32_t layer_count;
    uint32_t own_count; ///< The layers that are no prefab's.
} entity_members;

/// Returns whether any layer has the key.
static bool collect(const entity_members *members, uint32_t key, seam_json_layers *layers)
{
    layers->count = 0;
    for (uint32_t layer = 0; layer < members->layer_count; layer++) {
        if (members->found[layer][key] != NULL) {
            layers->values[layers->count++] =
                (seam_json){members->documents[layer], members->found[layer][key]};
        }
    }
    return layers->count != 0;
}

static void add_layers(seam_reader *reader, const seam_json *definitions, uint32_t count,
                       entity_members *members)
{
    for (uint32_t i = 0; i < count; i++) {
        if (seam_json_kind_of(definitions[i]) == SEAM_JSON_OBJECT) {
            const uint32_t layer = members->layer_count++;
            members->documents[layer] = definitions[i].document;
            seam_match_fields(reader, &seam_entity_keys_type, definitions[i], layer,
                              members->found[layer]);
        } else if (seam_json_kind_of(definitions[i]) != SEAM_JSON_NULL) {
            seam_reader_expected(reader, definitions[i], "a { } object with \"components\"");
        }
    }
}

static void find_members(seam_reader *reader, const seam_json *definitions, uint32_t count,
                         entity_members *members)
{
    members->layer_count = 0;
    add_layers(reader, definitions, count, members);
    members->own_count = members->layer_count;
    seam_json_layers layers;
    if (collect(members, SEAM_KEY_PREFAB, &layers) &&
        seam_json_kind_of(layers.values[0]) != SEAM_JSON_NULL) {
        layers.count = 0;
        seam_add_prefab_layers(reader, layers.values[0], &layers);
        add_layers(reader, layers.values, layers.count, members);
    }
    collect(members, SEAM_KEY_CHILDREN, &layers);
    for (uint32_t i = 0; i < layers.count; i++) {
        const seam_json_kind kind = seam_json_kind_of(layers.values[i]);
        if (kind != SEAM_JSON_OBJECT && kind != SEAM_JSON_NULL) {
            seam_reader_expected(reader, layers.values[i], "a { } object of children by name");
        }
    }
}

/// Unlike other lists, an entity's tags add to those under it. There is room for one more.
static void read_tags(seam_reader *reader, const seam_json_layers *layers, seam_list *tags)
{
    size_t most = 1;
    for (uint32_t layer = 0; layer < layers->count; layer++) {
        most += seam_json_count(layers->values[layer]);
    }
    const char **names = seam_reader_take(reader, most, sizeof *names);
    *tags = (seam_list){names};
    for (uint32_t layer = 0; layer < layers->count && !reader->stopped; layer++) {
        seam_entity_keys keys = {0};
        seam_read_field(reader, &seam_entity_keys_type.fields[SEAM_KEY_TAGS], &keys,
                        &(seam_json_layers){1, {layers->values[layer]}});
        for (uint32_t i = 0; i < keys.tags.count; i++) {
            const char *name = ((const char *const *)keys.tags.items)[i];
            if (name != NULL) {
                names[tags->count++] = name;
            }
        }
    }
}

static void drop_parent_keys(seam_reader *reader, entity_members *members)
{
    for (uint32_t layer = 0; layer < members->layer_count; layer++) {
        const seam_json parent = {members->documents[layer],
                                  members->found[layer][SEAM_KEY_PARENT]};
        if (layer < members->own_count && seam_json_exists(parent)) {
            seam_reader_warn(reader, seam_at_key(parent),
                             "\"parent\" is ignored on an entity that is among \"children\"");
        }
        members->found[layer][SEAM_KEY_PARENT] = NULL;
    }
}

static void join_parent(const seam_reader *reader, const seam_plan *plan,
                        seam_scene_details *details)
{
    const seam_scene_record *parent = &reader->scene->records[plan->parent - 1];
    seam_entity_keys *keys = &details->keys;
    keys->parent.id = plan->parent;
    details->own_name = plan->name + strlen(parent->name) + 1;
    if (keys->active && !seam_details_of(parent)->keys.active && keys->tags.items != NULL) {
        keys->active = false;
        ((const char **)keys->tags.items)[keys->tags.count++] = SEAM_INACTIVE_WITH_PARENT_TAG;
    }
}

/// Reads the keys other than the components. Returns whether there were any.
static bool read_details(seam_reader *reader, entity_members *members, seam_scene_details *details)
{
    const seam_owner *owner = &reader->owner;
    seam_json_layers layers;
    bool any = collect(members, SEAM_KEY_TAGS, &layers) || owner->is_child;
    if (any) {
        read_tags(reader, &layers, &details->keys.tags);
    }
    if (owner->is_child) {
        drop_parent_keys(reader, members);
    }
    for (uint32_t key = SEAM_KEY_PARENT; key < SEAM_ENTITY_KEY_COUNT; key++) {
        if (collect(members, key, &layers)) {
            any = true;
            seam_read_field(reader, &seam_entity_keys_type.fields[key], &details->keys, &layers);
        }
    }
    if (owner->is_child && owner->target != 0) {
        join_parent(reader, &reader->plans[owner->target - 1], details);
    }
    const seam_source *source = seam_source_of(owner->definition);
    details->file = source != reader->own ? source->origin : NULL;
    return any || details->file != NULL;
}

static void read_definitions(seam_reader *reader, const seam_json *definitions, uint32_t count,
                             seam_scene_record *record)
{
    const bool is_prefab = reader->owner.is_prefab;
    entity_members members;
    const uint32_t first_stray = reader->stray_count;
    find_members(reader, definitions, count, &members);
    seam_scene_details details = {.keys = SEAM_ENTITY_KEYS_DEFAULTS,
                                  .unknown_keys = seam_pop_strays(reader, first_stray)};
    const bool has_keys = read_details(reader, &members, &details);

    const uint32_t reference_count = reader->reference_count;
    const uint32_t leftover_count = reader->scene->leftover_numbers.count;
    seam_json_layers components;
    collect(&members, SEAM_KEY_COMPONENTS, &components);
    details.unknown_components = seam_read_components(reader, &components, is_prefab, record);
    details.has_references = reader->reference_count != reference_count;

    if (reader->check != NULL) {
        seam_check_note_subject(
            reader->check, is_prefab ? SEAM_SUBJECT_PREFAB : SEAM_SUBJECT_ENTITY, &details.keys);
    }
    if (has_keys || details.has_references || details.unknown_keys != NULL ||
        details.unknown_components != NULL ||
        reader->scene->leftover_numbers.count != leftover_count) {
        record->details = seam_reader_take(reader, 1, sizeof details);
        if (record->details != NULL) {
            *record->details = details;
        }
    }
}

static void read_owner(seam_reader *reader, seam_owner owner, const seam_json *definitions,
                       uint32_t count, seam_scene_record *record)
{
    reader->owner = owner;
    read_definitions(reader, definitions, count, record);
    // Reading these reports their mistakes, and calls for their systems.
    for (uint32_t i = 0; i < reader->nested_count && !reader->stopped; i++) {
        seam_read_components(reader, &(seam_json_layers){1, {reader->nested[i]}}, owner.is_prefab,
                             &(seam_scene_record){0});
        if (reader->check != NULL) {
            seam_check_note_subject(reader->check,
                                    owner.is_prefab ? SEAM_SUBJECT_PREFAB : SEAM_SUBJECT_BLUEPRINT,
                                    NULL);
        }
    }
    reader->nested_count = 0;
    reader->owner = (seam_owner){0};
}

void seam_read_entity(seam_reader *reader, uint32_t index)
{
    const seam_plan *plan = &reader->plans[index];
    const seam_json *definitions = reader->layers + plan->first_layer;
    read_owner(reader, (seam_owner){definitions[0], plan->name, index + 1, plan->parent != 0},
               definitions, plan->layer_count, &reader->scene->records[index]);
}

void seam_read_bare_entity(seam_reader *reader, seam_json definition, seam_scene_record *record)
{
    read_owner(reader, (seam_owner){definition, seam_json_key(definition)}, &definition, 1, record);
}

static void read_prefab_part(seam_reader *reader, seam_owner part)
{
    read_owner(reader, part, &part.definition, 1, &(seam_scene_record){0});
    for (seam_json child = seam_json_first(seam_children_of(part.definition));
         seam_json_exists(child) && !reader->stopped; child = seam_json_next(child)) {
        // Only messages show this name, and they cut it short.
        const char *name = strnlen(part.name, SEAM_LONGEST_SHOWN_NAME) < SEAM_LONGEST_SHOWN_NAME
                               ? seam_join_names(reader, part.name, seam_json_key(child))
                               : part.name;
        if (name != NULL) {
            read_prefab_part(reader,
                             (seam_owner){child, name, .is_child = true, .is_prefab = true});
        }
    }
}

void seam_read_prefab(seam_reader *reader, seam_json definition)
{
    read_prefab_part(reader,
                     (seam_owner){definition, seam_json_key(definition), .is_prefab = true});
}

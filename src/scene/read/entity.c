// One entity: its keys, over those of its prefabs.
#include "scene/read/reader.h"

#include <string.h>

typedef struct entity_members {
    const seam_json_node *found[SEAM_MAX_PREFAB_DEPTH + 1][SEAM_ENTITY_KEY_COUNT];
    uint32_t layer_count;
} entity_members;

static void find_members(seam_reader *reader, seam_json definition, entity_members *members)
{
    seam_match_fields(reader, &seam_entity_keys_type, definition, 0, members->found[0]);
    members->layer_count = 1;
    const seam_json prefab = {reader->document, members->found[0][SEAM_KEY_PREFAB]};
    if (seam_json_kind_of(prefab) <= SEAM_JSON_NULL) {
        return;
    }
    seam_json_layers prefabs = {0};
    seam_add_prefab_layers(reader, prefab, &prefabs);
    for (uint32_t i = 0; i < prefabs.count; i++) {
        const uint32_t layer = members->layer_count++;
        seam_match_fields(reader, &seam_entity_keys_type, prefabs.values[i], layer,
                          members->found[layer]);
    }
}

/// Returns whether any layer has the key.
static bool collect(const seam_reader *reader, const entity_members *members, uint32_t key,
                    seam_json_layers *layers)
{
    layers->count = 0;
    for (uint32_t layer = 0; layer < members->layer_count; layer++) {
        if (members->found[layer][key] != NULL) {
            layers->values[layers->count++] =
                (seam_json){reader->document, members->found[layer][key]};
        }
    }
    return layers->count != 0;
}

/// Unlike other lists, an entity's tags add to those of its prefabs.
static void read_tags(seam_reader *reader, const seam_json_layers *layers, seam_list *tags)
{
    size_t most = 0;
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

/// Reads the keys other than the components. Returns whether there were any.
static bool read_details(seam_reader *reader, const entity_members *members,
                         seam_scene_details *details)
{
    seam_json_layers layers;
    bool any = collect(reader, members, SEAM_KEY_TAGS, &layers);
    if (any) {
        read_tags(reader, &layers, &details->keys.tags);
    }
    for (uint32_t key = SEAM_KEY_PARENT; key < SEAM_ENTITY_KEY_COUNT; key++) {
        if (!collect(reader, members, key, &layers)) {
            continue;
        }
        any = true;
        seam_read_field(reader, &seam_entity_keys_type.fields[key], &details->keys, &layers);
        if (key == SEAM_KEY_PARENT) {
            details->parent_offset = seam_json_offset(layers.values[0]);
        }
    }
    return any;
}

static void read_definition(seam_reader *reader, seam_json definition, bool is_prefab,
                            seam_scene_record *record)
{
    entity_members members;
    const uint32_t first_stray = reader->stray_count;
    find_members(reader, definition, &members);
    seam_scene_details details = {.keys = SEAM_ENTITY_KEYS_DEFAULTS,
                                  .unknown_keys = seam_pop_strays(reader, first_stray)};
    const bool has_keys = read_details(reader, &members, &details);

    const uint32_t reference_count = reader->reference_count;
    const uint32_t leftover_count = reader->scene->leftover_numbers.count;
    seam_json_layers components;
    collect(reader, &members, SEAM_KEY_COMPONENTS, &components);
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

void seam_read_entity(seam_reader *reader, seam_json definition, seam_scene_record *record)
{
    seam_scene_record discarded = {0};
    reader->owner = definition;
    reader->owner_noun = record != NULL ? "entity" : "prefab";
    if (seam_json_kind_of(definition) == SEAM_JSON_OBJECT) {
        read_definition(reader, definition, record == NULL, record != NULL ? record : &discarded);
    } else if (seam_json_kind_of(definition) != SEAM_JSON_NULL) {
        seam_reader_expected(reader, definition, "a { } object with \"components\"");
    }
    // Reading these reports their mistakes, and calls for their systems.
    for (uint32_t i = 0; i < reader->nested_count && !reader->stopped; i++) {
        seam_read_components(reader, &(seam_json_layers){1, {reader->nested[i]}}, record == NULL,
                             &(seam_scene_record){0});
        if (reader->check != NULL) {
            seam_check_note_subject(
                reader->check, record != NULL ? SEAM_SUBJECT_BLUEPRINT : SEAM_SUBJECT_PREFAB, NULL);
        }
    }
    reader->nested_count = 0;
    reader->owner = (seam_json){0};
}

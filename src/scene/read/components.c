// One entity's components: which they are, and then their values.
#include "base/internal.h"
#include "scene/read/reader.h"

#include <string.h>

/// In `component_numbers`, a name that nobody provides.
static const uint32_t UNKNOWN = UINT32_MAX;

/// The components of the entity being read, linked through their mentions in the order written.
typedef struct mention_list {
    uint32_t last;
    uint32_t count;
    bool has_pose;
    bool has_transform;
} mention_list;

// ---- Names ----

/// Catches up with the loader, which the resolver may have added to.
static bool prepare_mentions(seam_reader *reader)
{
    const seam_loader *loader = reader->loader;
    if (!seam_reserve(reader->allocator, &reader->mentions, &reader->mention_capacity,
                      loader->registration_count, sizeof *reader->mentions)) {
        return false;
    }
    for (; reader->mention_count < loader->registration_count; reader->mention_count++) {
        const seam_registration *registration = &loader->registrations[reader->mention_count];
        reader->mentions[reader->mention_count] = (seam_mention){
            .type = registration->type,
            .position = seam_field_with_role(registration->type, SEAM_ROLE_POSITION),
            .rotation = seam_field_with_role(registration->type, SEAM_ROLE_ROTATION),
            .pose_rank = registration->pose_rank,
            .demand = registration->demand,
        };
    }
    return true;
}

SEAM_NOINLINE static uint32_t learn_name(seam_reader *reader, seam_json member)
{
    const char *name = seam_json_key(member);
    uint32_t number = 0;
    seam_error error;
    if (!seam_registry_resolve(reader->loader, name, &number, &error)) {
        // The name may be in a prefab that is not the owner, and is not asked about again.
        const seam_blame blame = seam_always(seam_at_key(member));
        seam_reader_fail(reader, blame, error.code, "%s%s%s", error.file,
                         error.file[0] != '\0' ? ": " : "", error.message);
    }
    number = number != 0 ? number : UNKNOWN;
    if (!prepare_mentions(reader) ||
        !seam_index_map_put(&reader->component_numbers, seam_text_key(name), number,
                            reader->allocator)) {
        seam_reader_out_of_memory(reader);
        return UNKNOWN;
    }
    return number;
}

/// Entities come in runs of a kind, so `likely`, which is 0 or what came next last time, often is.
static uint32_t number_of(seam_reader *reader, seam_json member, uint32_t likely)
{
    if (likely != 0 &&
        seam_same_name(reader->mentions[likely - 1].type->name, seam_json_key(member))) {
        return likely;
    }
    const uint32_t known =
        seam_index_map_get(&reader->component_numbers, seam_text_key(seam_json_key(member)));
    return known != 0 ? known : learn_name(reader, member);
}

SEAM_NOINLINE static void keep_unknown(seam_reader *reader, seam_json member, uint32_t layer)
{
    if (seam_reader_would_report(reader, member)) {
        const seam_hint hint = seam_registry_hint(reader->loader, seam_json_key(member));
        seam_reader_warn(reader, seam_at_key(member), "unknown component \"%.80s\"%s",
                         seam_json_key(member), hint.text);
    }
    seam_push_stray(reader, member, layer);
}

static uint32_t *link_after(seam_reader *reader, uint32_t number)
{
    return number != 0 ? &reader->mentions[number - 1].next : &reader->first_mention;
}

static void add_mention(seam_reader *reader, uint32_t number, seam_json member, uint32_t layer,
                        mention_list *list)
{
    seam_mention *mention = &reader->mentions[number - 1];
    if (mention->layers.count == 0) {
        *link_after(reader, list->last) = number;
        list->last = number;
        list->count++;
        list->has_pose |= mention->position != NULL || mention->rotation != NULL;
        list->has_transform |= mention->type == &seam_transform_type;
    } else if (mention->last_layer == layer) {
        seam_reader_warn(reader, seam_at_key(member), "%s is given twice; the last one counts",
                         mention->type->name);
        mention->layers.count--;
    }
    mention->last_layer = layer;
    mention->layers.values[mention->layers.count++] = member;
}

/// Null stands for an empty object.
static bool check_object(seam_reader *reader, seam_json value)
{
    const seam_json_kind kind = seam_json_kind_of(value);
    if (SEAM_LIKELY(kind == SEAM_JSON_OBJECT || kind == SEAM_JSON_NULL)) {
        return true;
    }
    const seam_step step = {NULL, seam_json_key(value)};
    reader->step = &step;
    seam_reader_expected(reader, value, "a { } object");
    reader->step = NULL;
    return false;
}

static void list_mentions(seam_reader *reader, seam_json components, uint32_t layer,
                          mention_list *list)
{
    if (!check_object(reader, components)) {
        return;
    }
    for (seam_json member = seam_json_first(components);
         seam_json_exists(member) && !reader->stopped; member = seam_json_next(member)) {
        const uint32_t number = number_of(reader, member, *link_after(reader, list->last));
        if (number == UNKNOWN) {
            keep_unknown(reader, member, layer);
        } else if (check_object(reader, member)) {
            add_mention(reader, number, member, layer, list);
        }
    }
}

// ---- Values ----

static void call_for(seam_reader *reader, uint32_t number)
{
    seam_scene *scene = reader->scene;
    reader->mentions[number - 1].is_called_for = true;
    if (seam_reserve(reader->allocator, &scene->registrations, &scene->registration_capacity,
                     scene->registration_count + 1, sizeof *scene->registrations)) {
        scene->registrations[scene->registration_count++] = number - 1;
    } else {
        seam_reader_out_of_memory(reader);
    }
}

static void read_value(seam_reader *reader, seam_mention *mention)
{
    const seam_type *type = mention->type;
    mention->value = seam_reader_take(reader, 1, type->size);
    if (mention->value == NULL) {
        return;
    }
    if (type->defaults != NULL) {
        memcpy(mention->value, type->defaults, type->size);
    } else {
        memset(mention->value, 0, type->size);
    }
    const seam_step step = {NULL, type->name};
    reader->step = &step;
    mention->given = seam_read_struct(reader, type, mention->value, &mention->layers);
    reader->step = NULL;
}

static void add_pose(seam_reader *reader, const mention_list *list, seam_scene_record *record)
{
    const bool are_offsets = list->has_transform || reader->keeps_poses;
    seam_transform *pose = are_offsets ? NULL : seam_reader_take(reader, 1, sizeof *pose);
    if (reader->stopped) {
        return;
    }
    seam_settle_pose(reader, pose);
    if (pose != NULL) {
        record->borrows_pose = true;
        record->components[record->component_count++] =
            (seam_component_value){&seam_transform_type, pose};
    }
}

const char *seam_read_components(seam_reader *reader, const seam_json_layers *layers,
                                 bool is_prefab, seam_scene_record *record)
{
    mention_list list = {0};
    const uint32_t first_stray = reader->stray_count;
    for (uint32_t layer = 0; layer < layers->count; layer++) {
        list_mentions(reader, layers->values[layer], layer, &list);
    }
    *link_after(reader, list.last) = 0;
    record->written_count = list.count + (reader->stray_count - first_stray);
    const char *unknown = seam_pop_strays(reader, first_stray);

    record->components =
        seam_reader_take(reader, list.count + list.has_pose, sizeof *record->components);
    for (uint32_t number = reader->first_mention; number != 0 && !reader->stopped;) {
        seam_mention *mention = &reader->mentions[number - 1];
        read_value(reader, mention);
        record->components[record->component_count++] =
            (seam_component_value){mention->type, mention->value};
        if (!mention->is_called_for && !is_prefab) {
            call_for(reader, number);
        }
        if (mention->demand != NULL && !is_prefab && !reader->has_bad_value && !reader->stopped) {
            seam_totals_add(reader, mention);
        }
        if (reader->check != NULL) {
            seam_check_note_component(reader->check, mention);
        }
        mention->layers.count = 0;
        number = mention->next;
    }
    if (list.has_pose) {
        add_pose(reader, &list, record);
    }
    return unknown;
}

// Prefabs: definitions that entities, and other prefabs, are read on top of.
#include "scene/read/reader.h"

#include <stdio.h>
#include <string.h>

/// As seam_find_member. This runs for every entity, and nearly all spell the key right or lack it.
static seam_json find_key(seam_json definition, uint32_t key)
{
    const seam_field *field = &seam_entity_keys_type.fields[key];
    const bool is_object = seam_json_kind_of(definition) == SEAM_JSON_OBJECT;
    seam_json found = {definition.document};
    for (seam_json member = seam_json_first(definition); is_object && seam_json_exists(member);
         member = seam_json_next(member)) {
        const char *written = seam_json_key(member);
        if (seam_same_name(written, field->name)) {
            found = member;
        } else if ((written[0] | 0x20) == field->name[0] && (written[1] | 0x20) == field->name[1]) {
            return seam_find_member(definition, field);
        }
    }
    return found;
}

seam_json seam_children_of(seam_json definition)
{
    const seam_json children = find_key(definition, SEAM_KEY_CHILDREN);
    return seam_json_kind_of(children) == SEAM_JSON_OBJECT ? children
                                                           : (seam_json){definition.document};
}

static uint32_t find_prefab(const seam_reader *reader, const char *name)
{
    return seam_index_map_get(&reader->prefab_numbers, seam_text_key(name));
}

uint32_t seam_prefab_of(const seam_reader *reader, const seam_json *definitions, uint32_t count)
{
    for (uint32_t i = 0; reader->prefab_count != 0 && i < count; i++) {
        const seam_json name = find_key(definitions[i], SEAM_KEY_PREFAB);
        if (seam_json_exists(name)) {
            const bool is_text = seam_json_kind_of(name) == SEAM_JSON_STRING;
            return is_text ? find_prefab(reader, seam_json_string(name)) : 0;
        }
    }
    return 0;
}

// ---- Listing ----

/// One of a higher file takes the place of one of its name.
static bool list_prefab(seam_reader *reader, seam_json definition)
{
    uint32_t number = find_prefab(reader, seam_json_key(definition));
    if (number != 0 && reader->prefabs[number - 1].definition.document == definition.document) {
        seam_reader_fail(reader, seam_at_key(definition), SEAM_ERROR_DUPLICATE,
                         "two prefabs are named \"%.80s\"", seam_json_key(definition));
    }
    number = number != 0 ? number : reader->prefab_count + 1;
    if (!seam_reserve(reader->allocator, &reader->prefabs, &reader->prefab_capacity, number,
                      sizeof *reader->prefabs) ||
        !seam_index_map_put(&reader->prefab_numbers, seam_text_key(seam_json_key(definition)),
                            number, reader->allocator)) {
        return seam_reader_out_of_memory(reader);
    }
    reader->prefabs[number - 1] = (seam_prefab){definition, seam_children_of(definition)};
    reader->prefab_count += number > reader->prefab_count;
    return true;
}

/// Reports a chain that is too long or comes round again, and cuts it so that reading can go on.
static void check_chain(seam_reader *reader, uint32_t number)
{
    seam_prefab *prefab = &reader->prefabs[number - 1];
    uint32_t base = prefab->base;
    for (uint32_t length = 1; base != 0 && base != number && length < SEAM_MAX_PREFAB_DEPTH;
         length++) {
        base = reader->prefabs[base - 1].base;
    }
    const seam_blame blame = seam_at_key(prefab->definition);
    const char *name = seam_json_key(prefab->definition);
    if (base == number) {
        seam_reader_fail(reader, blame, SEAM_ERROR_FORMAT, "prefab \"%.80s\" builds on itself",
                         name);
    } else if (base != 0) {
        seam_reader_fail(reader, blame, SEAM_ERROR_LIMIT,
                         "prefab \"%.80s\" builds on a circle of prefabs, or on a chain past the "
                         "limit of %d",
                         name, SEAM_MAX_PREFAB_DEPTH);
    }
    prefab->base = base == 0 ? prefab->base : 0;
}

// ---- What they come to when they are written out ----

/// About how many bytes a value takes as text with no spaces.
static uint64_t text_size(seam_json value)
{
    uint64_t size = strlen("0,");
    if (seam_json_kind_of(value) == SEAM_JSON_STRING) {
        size += strlen(seam_json_string(value)) + 1;
    }
    const bool has_keys = seam_json_kind_of(value) == SEAM_JSON_OBJECT;
    SEAM_FOR_EACH_JSON (member, value) {
        size +=
            text_size(member) + (has_keys ? strlen(seam_json_key(member)) + strlen("\"\":") : 0);
    }
    return size;
}

/// The prefabs that are being measured, innermost first.
typedef struct prefab_trail {
    const struct prefab_trail *outer;
    const char *name;
    uint32_t depth; ///< Of children inside each other.
} prefab_trail;

bool seam_refuse_expansion(seam_reader *reader, seam_blame blame)
{
    return seam_reader_fail(reader, blame, SEAM_ERROR_LIMIT,
                            "with its prefabs written out, the scene is past the limit of %zu MiB "
                            "or of %d entities",
                            SEAM_MAX_FILE_SIZE >> 20, SEAM_MAX_ENTITIES);
}

static void append_trail(const prefab_trail *trail, const char *first, char *text, size_t size)
{
    if (trail->name != first && trail->outer != NULL) {
        append_trail(trail->outer, first, text, size);
    }
    const size_t used = strlen(text);
    (void)snprintf(text + used, size - used, "%.80s > ", trail->name);
}

static bool refuse_cycle(seam_reader *reader, const seam_prefab *prefab, const prefab_trail *trail)
{
    char way[300] = "";
    const char *name = seam_json_key(prefab->definition);
    append_trail(trail, name, way, sizeof way);
    return seam_reader_fail(reader, seam_at_key(prefab->definition), SEAM_ERROR_FORMAT,
                            "prefab \"%.80s\" has itself among its children: %s%.80s", name, way,
                            name);
}

static bool add_expansion(seam_reader *reader, seam_json definition, uint32_t base,
                          prefab_trail trail, seam_expansion *total);

static bool measure(seam_reader *reader, seam_prefab *prefab, const prefab_trail *trail)
{
    if (prefab->is_being_measured) {
        return refuse_cycle(reader, prefab, trail);
    }
    if (prefab->expansion.size != 0) {
        return true;
    }
    prefab->is_being_measured = true;
    prefab->expansion.size = text_size(prefab->definition);
    const bool fits = add_expansion(
        reader, prefab->definition, prefab->base,
        (prefab_trail){trail, seam_json_key(prefab->definition), trail->depth}, &prefab->expansion);
    prefab->is_being_measured = false;
    return fits;
}

/// Adds what a definition gains from the prefab `base`, and from its children and their prefabs.
static bool add_expansion(seam_reader *reader, seam_json definition, uint32_t base,
                          prefab_trail trail, seam_expansion *total)
{
    if (trail.depth > SEAM_MAX_CHILD_DEPTH) {
        return seam_reader_fail(reader, seam_at_key(definition), SEAM_ERROR_LIMIT,
                                "children lie inside each other past the limit of %d levels",
                                SEAM_MAX_CHILD_DEPTH);
    }
    if (base != 0) {
        if (!measure(reader, &reader->prefabs[base - 1], &trail)) {
            return false;
        }
        total->size += reader->prefabs[base - 1].expansion.size;
        total->children += reader->prefabs[base - 1].expansion.children;
    }
    trail.depth++;
    SEAM_FOR_EACH_JSON (child, seam_children_of(definition)) {
        total->children++;
        seam_note_child_name(reader, seam_json_key(child));
        if (!add_expansion(reader, child, seam_prefab_of(reader, &child, 1), trail, total)) {
            return false;
        }
    }
    return (total->size <= SEAM_MAX_FILE_SIZE && total->children <= SEAM_MAX_ENTITIES) ||
           seam_refuse_expansion(reader, seam_at_key(definition));
}

/// Checking reads each prefab too, over those that it builds on.
static bool check_expansion(seam_reader *reader)
{
    seam_expansion total = {reader->text_size};
    bool fits = true;
    for (uint32_t i = 0; fits && i < reader->prefab_count; i++) {
        const seam_prefab *prefab = &reader->prefabs[i];
        fits = measure(reader, &reader->prefabs[i], &(prefab_trail){.name = ""});
        total.size += prefab->expansion.size - text_size(prefab->definition);
        fits = fits && (total.size <= SEAM_MAX_FILE_SIZE ||
                        seam_refuse_expansion(reader, seam_at_key(prefab->definition)));
    }
    for (const seam_source *source = reader->lowest_source; source != NULL;
         source = source->higher) {
        for (seam_json member = seam_json_first(source->entities); fits && seam_json_exists(member);
             member = seam_json_next(member)) {
            fits = add_expansion(reader, member, seam_prefab_of(reader, &member, 1),
                                 (prefab_trail){.name = ""}, &total);
        }
    }
    return fits;
}

bool seam_index_prefabs(seam_reader *reader)
{
    for (const seam_source *source = reader->lowest_source; source != NULL;
         source = source->higher) {
        SEAM_FOR_EACH_JSON (member, source->prefabs) {
            if (!list_prefab(reader, member)) {
                return false;
            }
        }
    }
    for (uint32_t i = 0; i < reader->prefab_count; i++) {
        reader->prefabs[i].base = seam_prefab_of(reader, &reader->prefabs[i].definition, 1);
    }
    for (uint32_t i = 0; i < reader->prefab_count && !reader->stopped; i++) {
        check_chain(reader, i + 1);
    }
    return !reader->stopped && (reader->prefab_count == 0 || check_expansion(reader));
}

// ---- Using them ----

static void report_unknown_prefab(seam_reader *reader, seam_json name)
{
    seam_suggestion suggestion = {seam_json_string(name)};
    const uint32_t searched = seam_reader_may_suggest(reader) ? reader->prefab_count : 0;
    for (uint32_t i = 0; i < searched; i++) {
        seam_suggestion_consider(&suggestion, seam_json_key(reader->prefabs[i].definition));
    }
    const seam_hint hint = seam_suggestion_hint(&suggestion);
    seam_reader_fail(reader, seam_at_value(name), SEAM_ERROR_NOT_FOUND,
                     "no prefab is named \"%.80s\"%s", suggestion.written, hint.text);
}

void seam_add_prefab_layers(seam_reader *reader, seam_json name, seam_json_layers *layers)
{
    if (seam_json_kind_of(name) != SEAM_JSON_STRING) {
        seam_reader_expected(reader, name, "a prefab's name in quotes");
        return;
    }
    uint32_t number = find_prefab(reader, seam_json_string(name));
    if (number == 0) {
        report_unknown_prefab(reader, name);
    }
    for (; number != 0; number = reader->prefabs[number - 1].base) {
        const seam_json definition = reader->prefabs[number - 1].definition;
        if (seam_json_kind_of(definition) == SEAM_JSON_OBJECT) {
            layers->values[layers->count++] = definition;
        }
    }
}

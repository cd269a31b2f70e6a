// Prefabs: definitions that entities, and other prefabs, are read on top of.
#include "scene/read/reader.h"

#include <string.h>

static bool is_prefab_key(seam_json member)
{
    return seam_json_kind_of(member) == SEAM_JSON_STRING &&
           seam_equal_ignoring_case(seam_json_key(member), "prefab", strlen("prefab"));
}

static uint32_t find_prefab(const seam_reader *reader, seam_json name)
{
    return seam_index_map_get(&reader->prefab_numbers, seam_text_key(seam_json_string(name)));
}

/// The prefab that a definition builds on, or 0. The real spelling wins, as for every key.
static uint32_t base_of(const seam_reader *reader, seam_json definition)
{
    seam_json name = seam_json_get(definition, "prefab");
    const bool search =
        !seam_json_exists(name) && seam_json_kind_of(definition) == SEAM_JSON_OBJECT;
    for (seam_json member = seam_json_first(definition); search && seam_json_exists(member);
         member = seam_json_next(member)) {
        name = is_prefab_key(member) ? member : name;
    }
    return seam_json_kind_of(name) == SEAM_JSON_STRING ? find_prefab(reader, name) : 0;
}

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

static bool list_prefabs(seam_reader *reader, seam_json prefabs)
{
    reader->prefabs =
        seam_allocate(reader->allocator, seam_json_count(prefabs), sizeof *reader->prefabs);
    if (reader->prefabs == NULL) {
        return seam_reader_out_of_memory(reader);
    }
    SEAM_FOR_EACH_JSON (member, prefabs) {
        const seam_index_key key = seam_text_key(seam_json_key(member));
        if (seam_index_map_get(&reader->prefab_numbers, key) != 0) {
            seam_reader_fail(reader, seam_at_key(member), SEAM_ERROR_DUPLICATE,
                             "two prefabs are named \"%.80s\"", seam_json_key(member));
        }
        reader->prefabs[reader->prefab_count++] = (seam_prefab){member, 0, text_size(member)};
        if (!seam_index_map_put(&reader->prefab_numbers, key, reader->prefab_count,
                                reader->allocator)) {
            return seam_reader_out_of_memory(reader);
        }
    }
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

/// Adds what the prefabs under each member of `definitions` would take if they were written out.
static bool count_expansion(seam_reader *reader, seam_json definitions, uint64_t *size)
{
    SEAM_FOR_EACH_JSON (member, definitions) {
        for (uint32_t base = base_of(reader, member); base != 0;
             base = reader->prefabs[base - 1].base) {
            *size += reader->prefabs[base - 1].size;
        }
        if (*size > SEAM_MAX_FILE_SIZE) {
            return seam_reader_fail(reader, seam_at_key(member), SEAM_ERROR_LIMIT,
                                    "with its prefabs written out, the scene is past the limit of "
                                    "%zu MiB",
                                    SEAM_MAX_FILE_SIZE >> 20);
        }
    }
    return true;
}

bool seam_index_prefabs(seam_reader *reader, seam_json prefabs, seam_json entities)
{
    if (!list_prefabs(reader, prefabs)) {
        return false;
    }
    for (uint32_t i = 0; i < reader->prefab_count; i++) {
        reader->prefabs[i].base = base_of(reader, reader->prefabs[i].definition);
    }
    for (uint32_t i = 0; i < reader->prefab_count && !reader->stopped; i++) {
        check_chain(reader, i + 1);
    }
    uint64_t size = reader->document->text.size;
    return !reader->stopped && count_expansion(reader, prefabs, &size) &&
           count_expansion(reader, entities, &size);
}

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
    uint32_t number = find_prefab(reader, name);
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

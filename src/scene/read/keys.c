// Which field each key of an object means, and what becomes of the keys that mean none.
#include "base/internal.h"
#include "scene/read/reader.h"
#include "json/internal.h"

#include <stdlib.h>
#include <string.h>

// ---- Matching ----

static void report_unknown_key(seam_reader *reader, const seam_type *type, seam_json member)
{
    const char *key = seam_json_key(member);
    const seam_ignored_key *ignored = seam_find_ignored_key(type, key);
    if (ignored != NULL && reader->check != NULL && !seam_ignored_key_is_default(ignored, member)) {
        seam_reader_warn(reader, seam_at_key(member), "\"%s\" has no effect", ignored->name);
    }
    if (ignored != NULL || !seam_reader_would_report(reader, member)) {
        return;
    }
    seam_suggestion suggestion = {key};
    for (uint32_t i = 0; i < type->field_count; i++) {
        seam_suggestion_consider(&suggestion, type->fields[i].name);
    }
    const seam_hint hint = seam_suggestion_hint(&suggestion);
    const bool is_entity = type == &seam_entity_keys_type;
    const bool is_component = is_entity && seam_registry_find(reader->loader, key) != 0;
    seam_reader_warn(reader, seam_at_key(member), "unknown %s \"%.80s\"%s",
                     is_entity || type == &seam_scene_keys_type ? "key" : "field", key,
                     is_component ? "; a component goes inside \"components\"" : hint.text);
}

/// Of two members that give one field, the better spelling wins, and of equals the later.
static seam_json settle_rivals(seam_reader *reader, const seam_field *field, seam_json earlier,
                               seam_json later)
{
    const uint32_t earlier_rank = seam_spelling_rank(field, seam_json_key(earlier));
    const uint32_t later_rank = seam_spelling_rank(field, seam_json_key(later));
    if (earlier_rank == later_rank) {
        seam_reader_warn(reader, seam_at_key(later), "\"%s\" is given twice; the last one counts",
                         seam_json_key(later));
        return later;
    }
    const seam_json winner = later_rank < earlier_rank ? later : earlier;
    const seam_json loser = later_rank < earlier_rank ? earlier : later;
    seam_reader_warn(reader, seam_at_key(loser), "\"%s\" is ignored, because \"%s\" is given too",
                     seam_json_key(loser), seam_json_key(winner));
    return winner;
}

/// Files mostly follow the table's order, so the search starts after the last match.
static inline uint32_t match_key(const seam_type *type, const char *key, uint32_t start)
{
    for (uint32_t tried = 0, i = start; tried < type->field_count; tried++, i++) {
        i = i < type->field_count ? i : 0;
        if (seam_same_name(type->fields[i].name, key)) {
            return i;
        }
    }
    return seam_match_key(type, key);
}

void seam_match_fields(seam_reader *reader, const seam_type *type, seam_json object, uint32_t layer,
                       const seam_json_node **found)
{
    memset((void *)found, 0, type->field_count * sizeof *found);
    uint32_t start = 0;
    SEAM_FOR_EACH_JSON (member, object) {
        const uint32_t index = match_key(type, seam_json_key(member), start);
        start = index + 1;
        if (SEAM_UNLIKELY(index == type->field_count)) {
            report_unknown_key(reader, type, member);
            seam_push_stray(reader, member, layer);
        } else if (SEAM_UNLIKELY(found[index] != NULL)) {
            const seam_json earlier = {member.document, found[index]};
            found[index] = settle_rivals(reader, &type->fields[index], earlier, member).node;
        } else {
            found[index] = member.node;
        }
    }
}

// ---- Strays ----

void seam_push_stray(seam_reader *reader, seam_json member, uint32_t layer)
{
    if (seam_reserve(reader->allocator, &reader->strays, &reader->stray_capacity,
                     reader->stray_count + 1, sizeof *reader->strays)) {
        reader->strays[reader->stray_count++] = (seam_stray){member, layer};
    } else {
        seam_reader_out_of_memory(reader);
    }
}

/// By key, and for one key the winner first.
static int compare_strays(const void *first, const void *second)
{
    const seam_stray *a = first;
    const seam_stray *b = second;
    const int by_key = strcmp(seam_json_key(a->member), seam_json_key(b->member));
    if (by_key != 0) {
        return by_key;
    }
    if (a->layer != b->layer) {
        return a->layer < b->layer ? -1 : 1;
    }
    return (a->member.node < b->member.node) - (a->member.node > b->member.node);
}

static bool is_object(seam_json value)
{
    return seam_json_kind_of(value) == SEAM_JSON_OBJECT;
}

static void put_strays(seam_reader *reader, seam_json_writer *writer, uint32_t first);

/// Writes the strays from `start` to `end`, which share a key. As with a known struct, objects from
/// several layers are merged.
static void put_rivals(seam_reader *reader, seam_json_writer *writer, uint32_t start, uint32_t end)
{
    const seam_json winner = reader->strays[start].member;
    seam_json_put_key(writer, seam_json_key(winner));
    if (end - start == 1 || !is_object(winner)) {
        seam_json_put_value(writer, winner);
        return;
    }
    const uint32_t first_inner = reader->stray_count;
    for (uint32_t i = start; i < end && is_object(reader->strays[i].member); i++) {
        const seam_stray outer = reader->strays[i];
        SEAM_FOR_EACH_JSON (member, outer.member) {
            seam_push_stray(reader, member, outer.layer);
        }
    }
    put_strays(reader, writer, first_inner);
}

static void put_strays(seam_reader *reader, seam_json_writer *writer, uint32_t first)
{
    const uint32_t last = reader->stray_count;
    qsort(reader->strays + first, last - first, sizeof *reader->strays, compare_strays);
    seam_json_begin_object(writer);
    for (uint32_t start = first, end = first; start < last; start = end) {
        const char *key = seam_json_key(reader->strays[start].member);
        while (end < last && strcmp(seam_json_key(reader->strays[end].member), key) == 0) {
            end++;
        }
        put_rivals(reader, writer, start, end);
    }
    seam_json_end(writer);
    reader->stray_count = first;
}

const char *seam_keep_written(seam_reader *reader, seam_json_writer *writer)
{
    const char *text = NULL;
    if (writer->text.failed) {
        seam_reader_out_of_memory(reader);
    } else {
        text = seam_reader_copy_text(reader, writer->text.data);
    }
    seam_text_release(&writer->text);
    return text;
}

SEAM_NOINLINE static const char *write_strays(seam_reader *reader, uint32_t first)
{
    seam_json_writer writer = {.text.allocator = *reader->allocator, .compact = true};
    put_strays(reader, &writer, first);
    return seam_keep_written(reader, &writer);
}

const char *seam_pop_strays(seam_reader *reader, uint32_t first)
{
    return reader->stray_count != first ? write_strays(reader, first) : NULL;
}

/// Saving writes those by itself, so the many in a saved game need not be kept.
static bool are_ignored_defaults(const seam_reader *reader, uint32_t first, const seam_type *type)
{
    for (uint32_t i = first; i < reader->stray_count; i++) {
        const seam_json member = reader->strays[i].member;
        const seam_ignored_key *key = seam_find_ignored_key(type, seam_json_key(member));
        if (key == NULL || !seam_ignored_key_is_default(key, member)) {
            return false;
        }
    }
    return true;
}

void seam_keep_strays(seam_reader *reader, uint32_t first, const seam_type *type, const void *value)
{
    reader->stray_count = are_ignored_defaults(reader, first, type) ? first : reader->stray_count;
    const char *text = seam_pop_strays(reader, first);
    if (text != NULL && !seam_scene_keep_leftover(reader->scene, value, type, text)) {
        seam_reader_out_of_memory(reader);
    }
}

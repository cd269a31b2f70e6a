// What a reader says about a file: where, about which entity and field, and why.
#include "scene/read/reader.h"

#include <stdarg.h>
#include <stdio.h>

enum {
    MOST_COSTLY_SUGGESTIONS = 16,
    LONGEST_TRAIL = 256,
};

seam_blame seam_at_value(seam_json value)
{
    return (seam_blame){value, seam_json_offset(value)};
}

seam_blame seam_at_key(seam_json member)
{
    return (seam_blame){member, seam_json_key_offset(member)};
}

seam_blame seam_always(seam_blame blame)
{
    blame.value.node = NULL;
    return blame;
}

static bool lies_in(seam_json value, seam_json whole)
{
    const uint32_t descendants = seam_json_is_container(whole) ? whole.node->descendants : 0;
    return seam_json_exists(whole) && value.document == whole.document &&
           value.node >= whole.node && value.node <= whole.node + descendants;
}

bool seam_reader_would_report(const seam_reader *reader, seam_json value)
{
    const seam_owner *owner = &reader->owner;
    if (reader->stopped || reader->is_fragment || owner->name == NULL || !seam_json_exists(value)) {
        return !reader->stopped;
    }
    return owner->is_prefab ? lies_in(value, owner->definition)
                            : !lies_in(value, seam_source_of(value)->prefabs);
}

bool seam_reader_may_suggest(seam_reader *reader)
{
    return reader->suggestions_made++ < MOST_COSTLY_SUGGESTIONS;
}

size_t seam_reader_describe_trail(const seam_reader *reader, char *text, size_t size)
{
    return seam_describe_trail(reader->owner.is_prefab ? "prefab" : "entity", reader->owner.name,
                               reader->step, text, size < LONGEST_TRAIL ? size : LONGEST_TRAIL);
}

void seam_reader_note_error(seam_reader *reader)
{
    const seam_error *error = &reader->loader->error;
    if (!reader->failed) {
        reader->first_error = *error;
    }
    reader->failed = true;
    reader->stopped = !reader->checking || error->code == SEAM_ERROR_MEMORY ||
                      error->code == SEAM_ERROR_LIMIT || error->code == SEAM_ERROR_VERSION;
}

/// The code SEAM_OK makes a warning.
static void report(seam_reader *reader, seam_blame blame, seam_error_code code, const char *format,
                   va_list arguments)
{
    if (!seam_reader_would_report(reader, blame.value)) {
        return;
    }
    seam_loader *loader = reader->loader;
    char message[sizeof loader->error.message];
    const size_t used = seam_reader_describe_trail(reader, message, sizeof message);
    vsnprintf(message + used, sizeof message - used, format, arguments);
    seam_source *source = seam_source_of(blame.value);
    const seam_text_place place = seam_json_locate(&source->document, blame.offset);
    if (code == SEAM_OK) {
        const seam_diagnostic warning = {SEAM_SEVERITY_WARNING, source->origin, place.line,
                                         place.column, message};
        seam_log_diagnostic(&loader->context.logger, &warning);
        return;
    }
    seam_error_set(&loader->error, code, "%s", message);
    seam_error_locate(&loader->error, source->origin, place.line, place.column);
    seam_loader_report(loader);
    seam_reader_note_error(reader);
}

void seam_reader_warn(seam_reader *reader, seam_blame blame, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    report(reader, blame, reader->loader->desc.strict ? SEAM_ERROR_FORMAT : SEAM_OK, format,
           arguments);
    va_end(arguments);
}

bool seam_reader_fail(seam_reader *reader, seam_blame blame, seam_error_code code,
                      const char *format, ...)
{
    reader->has_bad_value = true;
    va_list arguments;
    va_start(arguments, format);
    report(reader, blame, code, format, arguments);
    va_end(arguments);
    return false;
}

bool seam_reader_expected(seam_reader *reader, seam_json value, const char *wanted)
{
    const bool is_text = seam_json_kind_of(value) == SEAM_JSON_STRING;
    return seam_reader_fail(reader, seam_at_value(value), SEAM_ERROR_FORMAT,
                            is_text ? "expected %s, found the text \"%.60s\""
                                    : "expected %s, found %s",
                            wanted, is_text ? seam_json_string(value) : seam_json_kind_name(value));
}

bool seam_reader_out_of_memory(seam_reader *reader)
{
    reader->has_bad_value = true;
    if (!reader->stopped) {
        seam_error *error = &reader->loader->error;
        seam_error_set(error, SEAM_ERROR_MEMORY, "out of memory to read the scene");
        seam_error_locate(error, reader->scene->origin, 0, 0);
        seam_loader_report(reader->loader);
        seam_reader_note_error(reader);
    }
    return false;
}

void *seam_reader_take(seam_reader *reader, size_t count, size_t size)
{
    size_t bytes = 0;
    void *room = __builtin_mul_overflow(count, size, &bytes)
                     ? NULL
                     : seam_arena_take(&reader->scene->arena, bytes != 0 ? bytes : 1);
    if (room == NULL) {
        seam_reader_out_of_memory(reader);
    }
    return room;
}

const char *seam_reader_copy_text(seam_reader *reader, const char *text)
{
    const char *copy = seam_scene_copy_text(reader->scene, text);
    if (copy == NULL) {
        seam_reader_out_of_memory(reader);
    }
    return copy;
}

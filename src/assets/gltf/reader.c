// What every part of the reader uses: reports, memory, and checked JSON values.
#include "assets/gltf/reader.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

// ---- Reports and memory ----

enum {
    /// Sparse targets, small integers and flat normals all grow when they are unpacked, but only a
    /// file that names the same data over and over, or data that it does not hold, gets this far.
    FREE_BYTES = 64 << 20,
    BYTES_PER_BYTE_READ = 128,
    BYTES_PER_COMPRESSED_BYTE = 1024,
    PATH_SIZE = 160,
};

static void write_path(seam_json root, seam_json place, char *path)
{
    size_t length = 0;
    for (seam_json parent = root; parent.node != place.node && length < PATH_SIZE;) {
        uint32_t index = 0;
        seam_json child = seam_json_first(parent);
        if (!seam_json_exists(child)) {
            return;
        }
        for (seam_json next = seam_json_next(child);
             seam_json_exists(next) && next.node <= place.node; next = seam_json_next(next)) {
            child = next;
            index++;
        }
        if (seam_json_kind_of(parent) == SEAM_JSON_ARRAY) {
            length += (size_t)snprintf(path + length, PATH_SIZE - length, "[%u]", index);
        } else {
            length += (size_t)snprintf(path + length, PATH_SIZE - length, "%s%.60s",
                                       length != 0 ? "." : "", seam_json_key(child));
        }
        parent = child;
    }
}

static void describe(gltf_reader *reader, seam_json place, const seam_error *cause,
                     seam_error *error)
{
    char path[PATH_SIZE] = "";
    seam_text_place at = {0};
    if (seam_json_exists(place)) {
        write_path(reader->root, place, path);
        at = seam_json_locate(&reader->document, seam_json_offset(place));
    }
    seam_error_set(error, cause->code, "%s%s%s", path, path[0] != '\0' ? ": " : "", cause->message);
    seam_error_locate(error, reader->location, at.line, at.column);
}

bool seam_gltf_fail(gltf_reader *reader, seam_json place, seam_error_code code, const char *format,
                    ...)
{
    if (!reader->failed) {
        seam_error cause;
        va_list arguments;
        va_start(arguments, format);
        seam_error_format(&cause, code, format, arguments);
        va_end(arguments);
        describe(reader, place, &cause, reader->error);
        reader->failed = true;
    }
    return false;
}

void seam_gltf_warn(gltf_reader *reader, seam_json place, seam_error_code code, const char *format,
                    ...)
{
    seam_gltf *model = reader->model;
    if (model->warnings == NULL) {
        model->warnings = seam_gltf_keep(reader, SEAM_GLTF_MAX_WARNINGS, sizeof(seam_error));
    }
    if (model->warnings == NULL || model->warning_count == SEAM_GLTF_MAX_WARNINGS) {
        return;
    }
    seam_error cause;
    va_list arguments;
    va_start(arguments, format);
    seam_error_format(&cause, code, format, arguments);
    va_end(arguments);
    if (model->warning_count == SEAM_GLTF_MAX_WARNINGS - 1) {
        const seam_error last = cause;
        seam_error_set(&cause, code, "%s (any further warnings are left out)", last.message);
    }
    describe(reader, place, &cause, &model->warnings[model->warning_count++]);
}

bool seam_gltf_out_of_memory(gltf_reader *reader)
{
    return seam_gltf_fail(reader, (seam_json){0}, SEAM_ERROR_MEMORY, "out of memory");
}

static uint32_t bytes_per_byte(const gltf_reader *reader)
{
    return reader->is_compressed ? BYTES_PER_COMPRESSED_BYTE : BYTES_PER_BYTE_READ;
}

uint64_t seam_gltf_bytes_left(const gltf_reader *reader)
{
    return FREE_BYTES + reader->bytes_read * bytes_per_byte(reader) - reader->bytes_spent;
}

bool seam_gltf_spend(gltf_reader *reader, uint64_t bytes)
{
    if (bytes > seam_gltf_bytes_left(reader)) {
        return seam_gltf_fail(reader, (seam_json){0}, SEAM_ERROR_LIMIT,
                              "the model unpacks to more than the limit, which is 64 MiB plus %u "
                              "times the size of its files",
                              bytes_per_byte(reader));
    }
    reader->bytes_spent += bytes;
    return !reader->failed;
}

static void *take(gltf_reader *reader, seam_arena *arena, uint64_t count, size_t size)
{
    const uint64_t bytes = count <= UINT32_MAX ? count * size : UINT64_MAX;
    if (!seam_gltf_spend(reader, bytes)) {
        return NULL;
    }
    void *memory = bytes <= PTRDIFF_MAX ? seam_arena_take(arena, (size_t)bytes) : NULL;
    if (memory == NULL) {
        seam_gltf_out_of_memory(reader);
        return NULL;
    }
    return memset(memory, 0, (size_t)bytes);
}

void *seam_gltf_keep(gltf_reader *reader, uint64_t count, size_t size)
{
    return take(reader, &reader->model->arena, count, size);
}

void *seam_gltf_scratch(gltf_reader *reader, uint64_t count, size_t size)
{
    return take(reader, &reader->scratch, count, size);
}

const char *seam_gltf_keep_text(gltf_reader *reader, const char *text)
{
    const size_t length = strlen(text);
    char *copy = length != 0 ? seam_gltf_keep(reader, length + 1, 1) : NULL;
    return copy != NULL ? memcpy(copy, text, length + 1) : "";
}

// ---- JSON values ----

static bool expect(gltf_reader *reader, seam_json value, seam_json_kind kind)
{
    static const char *const names[] = {
        [SEAM_JSON_BOOL] = "true or false", [SEAM_JSON_NUMBER] = "a number",
        [SEAM_JSON_STRING] = "a string",    [SEAM_JSON_ARRAY] = "an array",
        [SEAM_JSON_OBJECT] = "an object",
    };
    return seam_json_kind_of(value) == kind ||
           seam_gltf_fail(reader, value, SEAM_ERROR_FORMAT, "expected %s, not %s", names[kind],
                          seam_json_kind_name(value));
}

seam_json seam_gltf_optional(gltf_reader *reader, seam_json object, const char *key,
                             seam_json_kind kind)
{
    // Many items may name one object, and each looks through all of its members again.
    if (seam_json_kind_of(object) != SEAM_JSON_OBJECT ||
        !seam_gltf_spend(reader, seam_json_count(object))) {
        return (seam_json){0};
    }
    const seam_json value = seam_json_get(object, key);
    return seam_json_exists(value) && expect(reader, value, kind) ? value : (seam_json){0};
}

seam_json seam_gltf_required(gltf_reader *reader, seam_json object, const char *key,
                             seam_json_kind kind)
{
    const seam_json value = seam_gltf_optional(reader, object, key, kind);
    if (!seam_json_exists(value)) {
        seam_gltf_fail(reader, object, SEAM_ERROR_FORMAT, "\"%s\" is missing", key);
    }
    return value;
}

seam_json seam_gltf_extension(gltf_reader *reader, seam_json object, const char *name)
{
    const seam_json extensions = seam_gltf_optional(reader, object, "extensions", SEAM_JSON_OBJECT);
    return seam_gltf_optional(reader, extensions, name, SEAM_JSON_OBJECT);
}

gltf_table seam_gltf_table(gltf_reader *reader, seam_json object, const char *key)
{
    const seam_json array = seam_gltf_optional(reader, object, key, SEAM_JSON_ARRAY);
    gltf_table table = {key, seam_gltf_scratch(reader, seam_json_count(array), sizeof(seam_json))};
    if (table.items == NULL) {
        return table;
    }
    for (seam_json item = seam_json_first(array);
         seam_json_exists(item) && expect(reader, item, SEAM_JSON_OBJECT);
         item = seam_json_next(item)) {
        table.items[table.count++] = item;
    }
    return table;
}

static uint32_t to_whole(gltf_reader *reader, seam_json value, uint32_t fallback)
{
    if (!seam_json_exists(value) || !expect(reader, value, SEAM_JSON_NUMBER)) {
        return fallback;
    }
    const double number = seam_json_number(value);
    if (number < 0 || number >= UINT32_MAX || number != floor(number)) {
        seam_gltf_fail(reader, value, SEAM_ERROR_FORMAT,
                       "expected a whole number from 0 to 4,294,967,294");
        return fallback;
    }
    return (uint32_t)number;
}

uint32_t seam_gltf_index(gltf_reader *reader, seam_json value, const gltf_table *table)
{
    const uint32_t index = to_whole(reader, value, SEAM_GLTF_NONE);
    if (index != SEAM_GLTF_NONE && index >= table->count) {
        seam_gltf_fail(reader, value, SEAM_ERROR_FORMAT, "there is no %s[%u]", table->name, index);
    }
    return reader->failed ? SEAM_GLTF_NONE : index;
}

uint32_t seam_gltf_required_index(gltf_reader *reader, seam_json object, const char *key,
                                  const gltf_table *table)
{
    return seam_gltf_index(reader, seam_gltf_required(reader, object, key, SEAM_JSON_NUMBER),
                           table);
}

uint32_t seam_gltf_optional_index(gltf_reader *reader, seam_json object, const char *key,
                                  const gltf_table *table)
{
    return seam_gltf_index(reader, seam_gltf_optional(reader, object, key, SEAM_JSON_NUMBER),
                           table);
}

uint32_t seam_gltf_whole(gltf_reader *reader, seam_json object, const char *key, uint32_t fallback)
{
    return to_whole(reader, seam_gltf_optional(reader, object, key, SEAM_JSON_NUMBER), fallback);
}

uint32_t seam_gltf_required_whole(gltf_reader *reader, seam_json object, const char *key)
{
    return to_whole(reader, seam_gltf_required(reader, object, key, SEAM_JSON_NUMBER), 0);
}

static float to_float(gltf_reader *reader, seam_json value, float fallback)
{
    if (!seam_json_exists(value) || !expect(reader, value, SEAM_JSON_NUMBER)) {
        return fallback;
    }
    if (fabs(seam_json_number(value)) > FLT_MAX) {
        seam_gltf_fail(reader, value, SEAM_ERROR_FORMAT, "the number is too large");
        return fallback;
    }
    return seam_number_narrow(seam_json_source(value), seam_json_number(value));
}

float seam_gltf_number(gltf_reader *reader, seam_json object, const char *key, float fallback)
{
    return to_float(reader, seam_gltf_optional(reader, object, key, SEAM_JSON_NUMBER), fallback);
}

bool seam_gltf_flag(gltf_reader *reader, seam_json object, const char *key)
{
    const seam_json value = seam_gltf_optional(reader, object, key, SEAM_JSON_BOOL);
    return seam_json_exists(value) && seam_json_bool(value);
}

const char *seam_gltf_text(gltf_reader *reader, seam_json object, const char *key)
{
    const seam_json value = seam_gltf_optional(reader, object, key, SEAM_JSON_STRING);
    return seam_json_exists(value) ? seam_json_string(value) : "";
}

uint32_t seam_gltf_choice(gltf_reader *reader, seam_json object, const char *key,
                          const char *const *choices)
{
    const seam_json value = seam_gltf_optional(reader, object, key, SEAM_JSON_STRING);
    if (!seam_json_exists(value)) {
        return 0;
    }
    for (uint32_t i = 0; choices[i] != NULL; i++) {
        if (strcmp(choices[i], seam_json_string(value)) == 0) {
            return i;
        }
    }
    seam_gltf_fail(reader, value, SEAM_ERROR_FORMAT, "glTF 2.0 has no \"%.60s\"",
                   seam_json_string(value));
    return 0;
}

bool seam_gltf_numbers(gltf_reader *reader, seam_json object, const char *key, void *floats,
                       uint32_t count)
{
    const seam_json array = seam_gltf_optional(reader, object, key, SEAM_JSON_ARRAY);
    if (!seam_json_exists(array)) {
        return false;
    }
    if (seam_json_count(array) != count) {
        return seam_gltf_fail(reader, array, SEAM_ERROR_FORMAT, "expected %u numbers, not %u",
                              count, seam_json_count(array));
    }
    char *next = floats;
    SEAM_FOR_EACH_JSON (item, array) {
        const float number = to_float(reader, item, 0);
        memcpy(next, &number, sizeof number);
        next += sizeof number;
    }
    return !reader->failed;
}

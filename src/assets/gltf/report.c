#include "assets/gltf/reader.h"
#include "base/internal.h"

#include <stdio.h>
#include <string.h>

enum {
    /// Sparse targets, small integers and flat normals all grow when they are unpacked, but only a
    /// file that names the same data over and over, or data that it does not hold, gets this far.
    FREE_BYTES = 64 << 20,
    BYTES_PER_BYTE_READ = 128,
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

bool seam_gltf_spend(gltf_reader *reader, uint64_t bytes)
{
    const uint64_t limit = FREE_BYTES + reader->bytes_read * BYTES_PER_BYTE_READ;
    if (bytes > limit - reader->bytes_spent) {
        return seam_gltf_fail(reader, (seam_json){0}, SEAM_ERROR_LIMIT,
                              "the model unpacks to more than the limit, which is 64 MiB plus 128 "
                              "times the size of its files");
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

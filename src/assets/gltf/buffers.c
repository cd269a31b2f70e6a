// From URIs to bytes, and from those to buffers and their views. Each is read when first needed.
#include "assets/gltf/reader.h"

#include <string.h>

// ---- URIs ----

/// A percent sign that starts no escape stays, since exporters write file names as they are.
static byte_span unescape(gltf_reader *reader, const char *text)
{
    uint8_t *bytes = seam_gltf_scratch(reader, strlen(text) + 1, 1);
    size_t size = 0;
    while (bytes != NULL && *text != '\0') {
        const bool is_escape =
            text[0] == '%' && seam_hex_digit(text[1]) >= 0 && seam_hex_digit(text[2]) >= 0;
        bytes[size++] =
            (uint8_t)(is_escape ? seam_hex_digit(text[1]) * 16 + seam_hex_digit(text[2]) : *text);
        text += is_escape ? 3 : 1;
    }
    return (byte_span){bytes, size};
}

static bool decode_data_uri(gltf_reader *reader, const char *uri, byte_span *bytes,
                            seam_error *cause)
{
    static const char marker[] = ";base64";
    const size_t marker_length = sizeof marker - 1;
    const char *comma = strchr(uri, ',');
    if (comma == NULL) {
        return seam_error_set(cause, SEAM_ERROR_FORMAT, "the data URI has no comma");
    }
    const bool is_base64 = (size_t)(comma - uri) >= marker_length &&
                           seam_equal_ignoring_case(marker, comma - marker_length, marker_length);
    *bytes = unescape(reader, comma + 1);
    return bytes->data != NULL && (!is_base64 || seam_base64_decode(bytes, cause));
}

/// Takes over `location`. A file is read once, however often it is named.
static const seam_file *open_file(gltf_reader *reader, char *location, seam_error *cause)
{
    const seam_allocator *allocator = &reader->options->allocator;
    const uint32_t number = seam_index_map_get(&reader->file_numbers, seam_text_key(location));
    if (number != 0) {
        seam_free(allocator, location);
        return &reader->files[number - 1].file;
    }
    if (!seam_reserve(allocator, &reader->files, &reader->file_capacity, reader->file_count + 1,
                      sizeof *reader->files)) {
        seam_free(allocator, location);
        return NULL;
    }
    gltf_open_file *opened = &reader->files[reader->file_count++];
    *opened = (gltf_open_file){location};
    if (!seam_files_read(reader->options->files, location, allocator, &opened->file, cause) ||
        !seam_index_map_put(&reader->file_numbers, seam_text_key(location), reader->file_count,
                            allocator)) {
        return NULL;
    }
    reader->bytes_read += opened->file.bytes.size;
    return &opened->file;
}

static bool is_data_uri(const char *uri)
{
    return strlen(uri) >= 5 && seam_equal_ignoring_case("data:", uri, 5);
}

static char *resolve(gltf_reader *reader, const char *uri, seam_error *cause)
{
    // A server undoes the escapes itself.
    if (!seam_location_is_url(reader->origin) && !seam_location_is_url(uri)) {
        uri = (const char *)unescape(reader, uri).data;
    }
    return uri != NULL ? seam_files_resolve(reader->options->files, reader->origin, uri,
                                            &reader->options->allocator, cause)
                       : NULL;
}

void seam_gltf_visit_uris(gltf_reader *reader, const char *key)
{
    SEAM_FOR_EACH_JSON (item, seam_json_get(reader->root, key)) {
        const seam_json uri = seam_json_get(item, "uri");
        const bool names_file =
            seam_json_kind_of(uri) == SEAM_JSON_STRING && !is_data_uri(seam_json_string(uri));
        char *location = names_file ? resolve(reader, seam_json_string(uri), NULL) : NULL;
        if (location != NULL) {
            reader->visit(reader->visitor, location);
        }
        seam_free(&reader->options->allocator, location);
    }
}

bool seam_gltf_fetch(gltf_reader *reader, const char *uri, byte_span *bytes, seam_error *cause)
{
    seam_error_set(cause, SEAM_ERROR_MEMORY, "out of memory");
    if (is_data_uri(uri)) {
        return decode_data_uri(reader, uri, bytes, cause);
    }
    char *location = resolve(reader, uri, cause);
    const seam_file *file = location != NULL ? open_file(reader, location, cause) : NULL;
    if (file != NULL) {
        *bytes = (byte_span){(const uint8_t *)file->bytes.data, file->bytes.size};
    } else if (cause->file[0] != '\0') {
        const seam_error unnamed = *cause;
        seam_error_set(cause, unnamed.code, "%.250s: %s", unnamed.file, unnamed.message);
    }
    return file != NULL;
}

// ---- Buffers and views ----

/// The endings are those that the glTF specification gives the files of buffers.
static bool has_buffer_ending(const char *uri)
{
    const char *dot = strrchr(uri, '.');
    return dot != NULL && (seam_equal_ignoring_case(".bin", dot, strlen(dot)) ||
                           seam_equal_ignoring_case(".glbin", dot, strlen(dot)) ||
                           seam_equal_ignoring_case(".glbuf", dot, strlen(dot)));
}

static void check_buffer_file(gltf_reader *reader, seam_json uri, size_t file_size, uint32_t size)
{
    const size_t most_padding = 3;
    if (!has_buffer_ending(seam_json_string(uri))) {
        seam_gltf_fail(reader, uri, SEAM_ERROR_FORMAT,
                       "%.100s may be no buffer; if it is one, end its name in .bin",
                       seam_json_string(uri));
    } else if (file_size - size > most_padding) {
        seam_gltf_fail(reader, uri, SEAM_ERROR_FORMAT,
                       "%.100s has %zu bytes, and the buffer only %u; if all are the model's, "
                       "raise its \"byteLength\"",
                       seam_json_string(uri), file_size, size);
    }
}

static byte_span read_buffer(gltf_reader *reader, uint32_t index)
{
    const seam_json json = reader->buffers.items[index];
    const seam_json uri = seam_gltf_optional(reader, json, "uri", SEAM_JSON_STRING);
    const uint32_t size = seam_gltf_required_whole(reader, json, "byteLength");
    byte_span bytes = index == 0 ? reader->binary_chunk : (byte_span){0};
    seam_error cause;
    if (seam_json_exists(uri) && !seam_gltf_fetch(reader, seam_json_string(uri), &bytes, &cause)) {
        seam_gltf_fail(reader, uri, cause.code, "%s", cause.message);
    } else if (bytes.data == NULL) {
        seam_gltf_fail(reader, json, SEAM_ERROR_FORMAT, "it has no \"uri\", and no GLB chunk");
    } else if (bytes.size < size) {
        seam_gltf_fail(
            reader, json, SEAM_ERROR_FORMAT, "%.60s is truncated: it has %zu of its %u bytes",
            seam_json_exists(uri) ? seam_json_string(uri) : "the binary chunk", bytes.size, size);
    } else if (reader->options->strict_buffers && seam_json_exists(uri) &&
               !is_data_uri(seam_json_string(uri))) {
        check_buffer_file(reader, uri, bytes.size, size);
    }
    return reader->failed ? (byte_span){0} : (byte_span){bytes.data, size};
}

byte_span seam_gltf_buffer_range(gltf_reader *reader, seam_json object)
{
    const uint32_t index = seam_gltf_required_index(reader, object, "buffer", &reader->buffers);
    const uint32_t offset = seam_gltf_whole(reader, object, "byteOffset", 0);
    const uint32_t size = seam_gltf_required_whole(reader, object, "byteLength");
    if (reader->failed) {
        return (byte_span){0};
    }
    byte_span *buffer = &reader->buffer_bytes[index];
    if (buffer->data == NULL) {
        *buffer = read_buffer(reader, index);
    }
    if (buffer->data == NULL || (uint64_t)offset + size > buffer->size) {
        seam_gltf_fail(reader, object, SEAM_ERROR_FORMAT,
                       "%u bytes from byte %u do not fit in the %zu of buffers[%u]", size, offset,
                       buffer->size, index);
        return (byte_span){0};
    }
    return (byte_span){buffer->data + offset, size};
}

/// A compressed view may have a plain copy in a file of its own, which needs no decoder.
static bool has_plain_copy(gltf_reader *reader, seam_json json)
{
    const uint32_t index = seam_gltf_required_index(reader, json, "buffer", &reader->buffers);
    return index != SEAM_GLTF_NONE &&
           seam_json_exists(seam_json_get(reader->buffers.items[index], "uri"));
}

static gltf_view read_view(gltf_reader *reader, seam_json json)
{
    const seam_json compressed = seam_gltf_meshopt_of(reader, json);
    const bool has_decoder = reader->options->mesh_decoders.meshopt.decode != NULL;
    const byte_span bytes =
        seam_json_exists(compressed) && (has_decoder || !has_plain_copy(reader, json))
            ? seam_gltf_decode_meshopt(reader, compressed)
            : seam_gltf_buffer_range(reader, json);
    return (gltf_view){bytes, seam_gltf_whole(reader, json, "byteStride", 0)};
}

gltf_view seam_gltf_view(gltf_reader *reader, seam_json object, const char *key)
{
    const uint32_t index = seam_gltf_required_index(reader, object, key, &reader->views);
    if (index == SEAM_GLTF_NONE) {
        return (gltf_view){0};
    }
    gltf_view *view = &reader->view_bytes[index];
    if (view->bytes.data == NULL) {
        *view = read_view(reader, reader->views.items[index]);
    }
    return *view;
}

void seam_gltf_read_unused_buffers(gltf_reader *reader)
{
    for (uint32_t i = 0; !reader->failed && i < reader->buffers.count; i++) {
        if (reader->buffer_bytes[i].data == NULL &&
            seam_json_exists(seam_json_get(reader->buffers.items[i], "uri"))) {
            reader->buffer_bytes[i] = read_buffer(reader, i);
        }
    }
}

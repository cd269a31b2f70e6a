// The GLB container: a header, a chunk of JSON, and perhaps a chunk of bytes.
#include "assets/gltf/reader.h"

#include <string.h>

enum {
    HEADER_SIZE = 12,
    CHUNK_HEADER_SIZE = 8,
};

static const seam_json NOWHERE = {0};

static uint32_t little_endian(const uint8_t *bytes)
{
    return bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 | (uint32_t)bytes[3] << 24;
}

static bool starts_with(gltf_span file, const char *text)
{
    return file.size >= strlen(text) && memcmp(file.data, text, strlen(text)) == 0;
}

static bool read_chunks(gltf_reader *reader, gltf_span file, gltf_span *json)
{
    for (size_t at = HEADER_SIZE; file.size - at >= CHUNK_HEADER_SIZE;) {
        const uint8_t *type = file.data + at + 4;
        const gltf_span chunk = {file.data + at + CHUNK_HEADER_SIZE, little_endian(file.data + at)};
        if (chunk.size > file.size - at - CHUNK_HEADER_SIZE) {
            return seam_gltf_fail(reader, NOWHERE, SEAM_ERROR_FORMAT,
                                  "the file is truncated: the chunk at byte %zu runs past its end",
                                  at);
        }
        if (at == HEADER_SIZE && memcmp(type, "JSON", 4) == 0) {
            *json = chunk;
        } else if (memcmp(type, "BIN", 4) == 0 && reader->binary_chunk.data == NULL) {
            reader->binary_chunk = chunk;
        }
        at += CHUNK_HEADER_SIZE + chunk.size;
    }
    // Some exporters pad with zeroes where spaces are asked for.
    while (json->size != 0 && json->data[json->size - 1] == 0) {
        json->size--;
    }
    return json->size != 0 || seam_gltf_fail(reader, NOWHERE, SEAM_ERROR_FORMAT,
                                             "the GLB file does not start with a chunk of JSON");
}

bool seam_gltf_split(gltf_reader *reader, gltf_span file, gltf_span *json)
{
    if (starts_with(file, "version https://git-lfs")) {
        return seam_gltf_fail(reader, NOWHERE, SEAM_ERROR_FORMAT,
                              "this is a Git LFS pointer, not the model; run \"git lfs pull\"");
    }
    if (!starts_with(file, "glTF")) {
        *json = file;
        return true;
    }
    if (file.size < HEADER_SIZE) {
        return seam_gltf_fail(reader, NOWHERE, SEAM_ERROR_FORMAT,
                              "the file is truncated within its header");
    }
    const uint32_t version = little_endian(file.data + 4);
    const uint32_t size = little_endian(file.data + 8);
    if (version != 2) {
        return seam_gltf_fail(reader, NOWHERE, SEAM_ERROR_VERSION,
                              "this is GLB version %u, and only 2 is supported", version);
    }
    if (size > file.size) {
        return seam_gltf_fail(reader, NOWHERE, SEAM_ERROR_FORMAT,
                              "the file is truncated: it has %zu of its %u bytes", file.size, size);
    }
    *json = (gltf_span){0};
    return read_chunks(reader, (gltf_span){file.data, size > HEADER_SIZE ? size : HEADER_SIZE},
                       json);
}

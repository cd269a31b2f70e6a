// What a model's file is: plain JSON, a GLB of a header and chunks, or another format altogether.
#include "assets/gltf/reader.h"

#include <string.h>

enum {
    HEADER_SIZE = 12,
    CHUNK_HEADER_SIZE = 8,
};

static const seam_json NOWHERE = {0};

static bool read_chunks(gltf_reader *reader, byte_span file, byte_span *json)
{
    for (size_t at = HEADER_SIZE; file.size - at >= CHUNK_HEADER_SIZE;) {
        const uint8_t *type = file.data + at + 4;
        const byte_span chunk = {file.data + at + CHUNK_HEADER_SIZE,
                                 little_endian(file.data + at, 4)};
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

#define BY_ASSIMP "convert it with \"assimp export IN OUT.glb\", or export it as glTF from Blender"

typedef struct other_format {
    const char *name, *ending;
    const char *signature; ///< NULL when it starts with nothing in particular.
    const char *advice;
} other_format;

static const other_format other_formats[] = {
    {"a Wavefront OBJ", ".obj", NULL, BY_ASSIMP},
    {"an FBX", ".fbx", "Kaydara FBX", BY_ASSIMP},
    {"a COLLADA", ".dae", NULL, BY_ASSIMP},
    {"an STL", ".stl", "solid ", BY_ASSIMP},
    {"a PLY", ".ply", "ply", BY_ASSIMP},
    {"a 3DS", ".3ds", NULL, BY_ASSIMP},
    {"a MagicaVoxel VOX", ".vox", "VOX ",
     "export it as OBJ from MagicaVoxel, and convert that with \"assimp export IN.obj OUT.glb\""},
    {"a Blender", ".blend", "BLENDER", "in Blender, choose File > Export > glTF 2.0"},
    {"a USD", ".usdz", "PXR-USDC", "import it into Blender, and export it as glTF"},
    {"a USD", ".usda", "#usda", "import it into Blender, and export it as glTF"},
};

/// NULL when it may be glTF.
static const other_format *find_other_format(const char *location, byte_span file)
{
    const char *dot = strrchr(location, '.');
    for (uint32_t i = 0; i < SEAM_COUNT(other_formats) && !has_text_at(file, 0, "{"); i++) {
        const other_format *format = &other_formats[i];
        if ((dot != NULL && seam_equal_ignoring_case(format->ending, dot, strlen(dot))) ||
            (format->signature != NULL && has_text_at(file, 0, format->signature))) {
            return format;
        }
    }
    return NULL;
}

bool seam_gltf_split(gltf_reader *reader, byte_span file, byte_span *json)
{
    if (has_text_at(file, 0, "version https://git-lfs")) {
        return seam_gltf_fail(reader, NOWHERE, SEAM_ERROR_FORMAT,
                              "this is a Git LFS pointer, not the model; run \"git lfs pull\"");
    }
    if (!has_text_at(file, 0, "glTF")) {
        const other_format *other = find_other_format(reader->location, file);
        *json = file;
        return other == NULL || seam_gltf_fail(reader, NOWHERE, SEAM_ERROR_FORMAT,
                                               "this is %s file, and models must be glTF; %s",
                                               other->name, other->advice);
    }
    if (file.size < HEADER_SIZE) {
        return seam_gltf_fail(reader, NOWHERE, SEAM_ERROR_FORMAT,
                              "the file is truncated within its header");
    }
    const uint32_t version = little_endian(file.data + 4, 4);
    const uint32_t size = little_endian(file.data + 8, 4);
    if (version != 2) {
        return seam_gltf_fail(reader, NOWHERE, SEAM_ERROR_VERSION,
                              "this is GLB version %u, and only 2 is supported", version);
    }
    if (size > file.size) {
        return seam_gltf_fail(reader, NOWHERE, SEAM_ERROR_FORMAT,
                              "the file is truncated: it has %zu of its %u bytes", file.size, size);
    }
    *json = (byte_span){0};
    return read_chunks(reader, (byte_span){file.data, size > HEADER_SIZE ? size : HEADER_SIZE},
                       json);
}

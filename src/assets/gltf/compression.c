// Vertices and clips that meshopt or Draco has compressed. The decoding is their libraries' work.
#include "assets/gltf/reader.h"

#include <string.h>

static bool fail_without_decoder(gltf_reader *reader, seam_json place, const char *name)
{
    return seam_gltf_fail(reader, place, SEAM_ERROR_UNAVAILABLE,
                          "this game has no decoder for %s; give it one in mesh_decoders, or "
                          "decompress the model with \"gltf-transform copy IN OUT.glb\"",
                          name);
}

// ---- meshopt ----

seam_json seam_gltf_meshopt_of(gltf_reader *reader, seam_json object)
{
    const seam_json older = seam_gltf_extension(reader, object, "EXT_meshopt_compression");
    return seam_json_exists(older) ? older
                                   : seam_gltf_extension(reader, object, "KHR_meshopt_compression");
}

/// A decoder may assert each of these rules of the extension.
static bool has_right_shape(const seam_meshopt_view *view)
{
    if (view->mode != SEAM_MESHOPT_ATTRIBUTES) {
        return (view->stride == 2 || view->stride == 4) &&
               view->filter == SEAM_MESHOPT_UNFILTERED &&
               (view->mode == SEAM_MESHOPT_INDICES || view->count % 3 == 0);
    }
    switch (view->filter) {
    case SEAM_MESHOPT_OCTAHEDRAL:
    case SEAM_MESHOPT_COLOR:
        return view->stride == 4 || view->stride == 8;
    case SEAM_MESHOPT_QUATERNION:
        return view->stride == 8;
    default:
        return view->stride != 0 && view->stride % 4 == 0 && view->stride <= 256;
    }
}

static seam_meshopt_view read_meshopt_view(gltf_reader *reader, seam_json json)
{
    static const char *const modes[] = {"ATTRIBUTES", "TRIANGLES", "INDICES", NULL};
    static const char *const filters[] = {"NONE",        "OCTAHEDRAL", "QUATERNION",
                                          "EXPONENTIAL", "COLOR",      NULL};
    const byte_span bytes = seam_gltf_buffer_range(reader, json);
    seam_meshopt_view view = {bytes.data, bytes.size};
    view.count = seam_gltf_required_whole(reader, json, "count");
    view.stride = seam_gltf_required_whole(reader, json, "byteStride");
    view.mode = seam_gltf_choice(reader, json, "mode", modes);
    view.filter = seam_gltf_choice(reader, json, "filter", filters);
    if (!has_right_shape(&view)) {
        seam_gltf_fail(reader, json, SEAM_ERROR_FORMAT,
                       "%u elements of %u bytes do not suit the mode %s with the filter %s",
                       view.count, view.stride, modes[view.mode], filters[view.filter]);
    }
    return view;
}

byte_span seam_gltf_decode_meshopt(gltf_reader *reader, seam_json extension)
{
    const seam_meshopt_decoder *decoder = &reader->options->mesh_decoders.meshopt;
    if (decoder->decode == NULL) {
        fail_without_decoder(reader, extension, "meshopt");
        return (byte_span){0};
    }
    reader->is_compressed = true;
    const seam_meshopt_view view = read_meshopt_view(reader, extension);
    uint8_t *bytes = seam_gltf_scratch(reader, view.count, view.stride);
    seam_error cause = {0};
    if (bytes != NULL && !decoder->decode(decoder->user, &view, bytes, &cause)) {
        seam_gltf_fail(reader, extension, cause.code, "the meshopt data cannot be decoded: %s",
                       cause.message);
    }
    return reader->failed ? (byte_span){0} : (byte_span){bytes, (size_t)view.count * view.stride};
}

// ---- Draco ----

enum {
    WORD = sizeof(uint32_t),
};

/// As seam_mesh_decoders lays it out.
typedef struct draco_mesh {
    uint32_t vertex_count, index_count, attribute_count;
    const uint32_t *indices;
    byte_span attributes;
} draco_mesh;

static byte_span run_draco(gltf_reader *reader, seam_json extension)
{
    const seam_converter *draco = &reader->options->mesh_decoders.draco;
    const seam_allocator *allocator = &reader->options->allocator;
    reader->is_compressed = true;
    const byte_span packed = seam_gltf_view(reader, extension, "bufferView").bytes;
    if (!seam_gltf_spend(reader, packed.size)) {
        return (byte_span){0};
    }
    const uint64_t left = seam_gltf_bytes_left(reader);
    seam_bytes result = {0};
    seam_error cause = {0};
    if (!draco->convert(draco->user, packed.data, packed.size,
                        left < INT32_MAX ? (size_t)left : INT32_MAX, allocator, &result, &cause)) {
        seam_gltf_fail(reader, extension, cause.code, "the Draco mesh cannot be decoded: %s",
                       cause.message);
        return (byte_span){0};
    }
    uint8_t *kept = seam_gltf_scratch(reader, result.size, 1);
    if (kept != NULL) {
        memcpy(kept, result.data, result.size);
    }
    seam_free(allocator, result.data);
    return (byte_span){kept, kept != NULL ? result.size : 0};
}

/// Takes bytes from the front. When there are too few, all go and it gives NULL.
static const uint8_t *take_bytes(byte_span *rest, uint64_t size)
{
    const uint8_t *taken = size <= rest->size ? rest->data : NULL;
    *rest = taken != NULL ? (byte_span){taken + size, rest->size - (size_t)size} : (byte_span){0};
    return taken;
}

static uint32_t take_word(byte_span *rest)
{
    const uint8_t *word = take_bytes(rest, WORD);
    return word != NULL ? little_endian(word, WORD) : 0;
}

static draco_mesh open_draco_mesh(byte_span bytes)
{
    draco_mesh mesh = {take_word(&bytes)};
    mesh.index_count = take_word(&bytes);
    mesh.attribute_count = take_word(&bytes);
    mesh.indices = (const void *)take_bytes(&bytes, (uint64_t)mesh.index_count * WORD);
    mesh.attributes = bytes;
    return mesh;
}

static gltf_decoded find_attribute(gltf_reader *reader, const draco_mesh *mesh, uint32_t wanted)
{
    byte_span rest = mesh->attributes;
    for (uint32_t i = 0; i < mesh->attribute_count && rest.data != NULL; i++) {
        const uint32_t id = take_word(&rest);
        gltf_decoded values = {.component_type = take_word(&rest), .count = mesh->vertex_count};
        values.width = take_word(&rest) & UINT8_MAX;
        const uint64_t size =
            (uint64_t)values.count * values.width * seam_gltf_component_size(values.component_type);
        values.data = take_bytes(&rest, (size + WORD - 1) / WORD * WORD);
        if (!seam_gltf_spend(reader, WORD) || (id == wanted && size != 0)) {
            return values;
        }
    }
    return (gltf_decoded){0};
}

/// The counts in the file are not asked, since exporters write those from before compression.
static void feed_accessors(gltf_reader *reader, seam_json attributes, seam_json ids,
                           const draco_mesh *mesh)
{
    SEAM_FOR_EACH_JSON (id, ids) {
        const char *name = seam_json_key(id);
        const uint32_t index =
            seam_gltf_optional_index(reader, attributes, name, &reader->accessors);
        const gltf_decoded values =
            find_attribute(reader, mesh, seam_gltf_required_whole(reader, ids, name));
        if (index != SEAM_GLTF_NONE && values.data == NULL) {
            seam_gltf_fail(reader, id, SEAM_ERROR_FORMAT, "the Draco mesh has no such attribute");
        } else if (index != SEAM_GLTF_NONE) {
            reader->accessor_values[index] = (gltf_accessor){.source = values};
        }
    }
}

static bool has_plain_positions(gltf_reader *reader, seam_json attributes)
{
    const uint32_t index =
        seam_gltf_optional_index(reader, attributes, "POSITION", &reader->accessors);
    return index != SEAM_GLTF_NONE &&
           seam_json_exists(seam_json_get(reader->accessors.items[index], "bufferView"));
}

gltf_accessor seam_gltf_decode_draco(gltf_reader *reader, seam_json primitive)
{
    const seam_json extension =
        seam_gltf_extension(reader, primitive, "KHR_draco_mesh_compression");
    const seam_json attributes =
        seam_gltf_optional(reader, primitive, "attributes", SEAM_JSON_OBJECT);
    if (!seam_json_exists(extension) || has_plain_positions(reader, attributes)) {
        return (gltf_accessor){0};
    }
    if (reader->options->mesh_decoders.draco.convert == NULL) {
        fail_without_decoder(reader, extension, "Draco");
        return (gltf_accessor){0};
    }
    const draco_mesh mesh = open_draco_mesh(run_draco(reader, extension));
    feed_accessors(reader, attributes,
                   seam_gltf_required(reader, extension, "attributes", SEAM_JSON_OBJECT), &mesh);
    return reader->failed
               ? (gltf_accessor){0}
               : (gltf_accessor){.integers = mesh.indices, .count = mesh.index_count, .width = 1};
}

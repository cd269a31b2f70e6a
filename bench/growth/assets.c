// The files that the components' examples name.
#include "growth.h"

#include <string.h>

/// A triangle, with the clips that the examples play.
// clang-format off
static const char model[] = SEAM_JSON({
    "asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
    "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
    "animations": [
        {"name": "Idle", "samplers": [{"input": 1, "output": 0}],
         "channels": [{"sampler": 0, "target": {"node": 0, "path": "translation"}}]},
        {"name": "Walking_A", "samplers": [{"input": 1, "output": 0}],
         "channels": [{"sampler": 0, "target": {"node": 0, "path": "translation"}}]}],
    "accessors": [
        {"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3",
         "min": [0, 0, 0], "max": [1, 1, 0]},
        {"bufferView": 1, "componentType": 5126, "count": 3, "type": "SCALAR",
         "min": [0], "max": [2]}],
    "bufferViews": [{"buffer": 0, "byteLength": 36},
                    {"buffer": 0, "byteOffset": 36, "byteLength": 12}],
    "buffers": [{"byteLength": 48, "uri": "model.bin"}]
});
// clang-format on

/// The triangle's corners, and the times of the clips' keys.
static const float model_numbers[] = {0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 1, 2};

/// 48 x 16, and black.
static const uint8_t image[] = {
    0x89, 0x50, 0x4e, 0x47, 0x0d, 0x0a, 0x1a, 0x0a, 0x00, 0x00, 0x00, 0x0d, 0x49, 0x48,
    0x44, 0x52, 0x00, 0x00, 0x00, 0x30, 0x00, 0x00, 0x00, 0x10, 0x01, 0x00, 0x00, 0x00,
    0x00, 0x78, 0xd5, 0xc1, 0x1c, 0x00, 0x00, 0x00, 0x0c, 0x49, 0x44, 0x41, 0x54, 0x78,
    0xda, 0x63, 0x60, 0xa0, 0x2f, 0x00, 0x00, 0x00, 0x70, 0x00, 0x01, 0x53, 0xf7, 0x69,
    0xd2, 0x00, 0x00, 0x00, 0x00, 0x49, 0x45, 0x4e, 0x44, 0xae, 0x42, 0x60, 0x82};

/// Two silent samples of 16 bits, at 8 kHz.
static const char sound[] =
    "RIFF\x28\0\0\0WAVEfmt \x10\0\0\0\1\0\1\0\x40\x1f\0\0\x80\x3e\0\0\2\0\x10\0"
    "data\4\0\0\0\0\0\0\0";

static const seam_memory_file files[] = {
    {".glb", model, sizeof model - 1},
    {".bin", model_numbers, sizeof model_numbers},
    {".png", image, sizeof image},
    {".wav", sound, sizeof sound - 1},
    {NULL},
};

static bool read_by_ending(void *user, const char *location, const seam_allocator *allocator,
                           seam_file *file, seam_error *error)
{
    (void)user;
    const seam_file_source source = seam_memory_source(files);
    const char *ending = strrchr(location, '.');
    return source.read(source.user, ending != NULL ? ending : location, allocator, file, error);
}

seam_file_source growth_assets(void)
{
    return (seam_file_source){read_by_ending};
}

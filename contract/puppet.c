#include "puppet.h"

/// The offsets in the accessors below are those of these members.
static const struct {
    float positions[4][3];
    float lift[4][3];
    float weights[4][4];
    float times[2];
    float slide[2][3], tip[2][3], stroll[2][3];
    uint8_t joints[4][4];
    float stretch[2];
    uint8_t indices[8];
} BYTES = {
    {{0, 0, 0}, {1, 0, 0}, {1, 1, 0}, {0, 1, 0}},
    {{0}, {0}, {0, 1, 0}, {0, 1, 0}},
    {{1}, {1}, {1}, {1}},
    {0, 1},
    {{-3, 0, 0}, {-3, 2, 0}},
    {{0, 0, 0}, {0, 2, 0}},
    {{-3, 0, 0}, {-1, 1, 0}},
    {{0}, {0}, {1}, {1}},
    {0, 1},
    {0, 1, 2, 0, 2, 3},
};

// clang-format off
#define JSON(...) #__VA_ARGS__

static const char TEXT[] = JSON({
    "asset": {"version": "2.0"},
    "extensionsUsed": ["KHR_materials_unlit"],
    "scenes": [{"nodes": [0, 1, 2, 3]}, {"nodes": [0]}],
    "nodes": [
        {"name": "Plain", "mesh": 0, "translation": [-3, 0, 0]},
        {"name": "Morphed", "mesh": 1, "translation": [-1, 0, 0]},
        {"name": "Skinned", "mesh": 2, "skin": 0, "translation": [50, 50, 0]},
        {"name": "Base", "children": [4], "translation": [1, 0, 0]},
        {"name": "Tip"}
    ],
    "skins": [{"joints": [3, 4]}],
    "meshes": [
        {"primitives": [{"attributes": {"POSITION": 0}, "indices": 9, "material": 0}]},
        {"primitives": [{"attributes": {"POSITION": 0}, "indices": 9, "material": 1,
                         "targets": [{"POSITION": 1}]}]},
        {"primitives": [{"attributes": {"POSITION": 0, "WEIGHTS_0": 2, "JOINTS_0": 7},
                         "indices": 9, "material": 2}]}
    ],
    "materials": [
        {"pbrMetallicRoughness": {"baseColorFactor": [1, 0, 0, 1]},
         "extensions": {"KHR_materials_unlit": {}}},
        {"pbrMetallicRoughness": {"baseColorFactor": [0, 1, 0, 1]},
         "extensions": {"KHR_materials_unlit": {}}},
        {"extras": {"atlas": true}, "extensions": {"KHR_materials_unlit": {}}}
    ],
    "animations": [
        {"name": "slide",
         "samplers": [{"input": 3, "output": 4}, {"input": 3, "output": 5}],
         "channels": [{"sampler": 0, "target": {"node": 0, "path": "translation"}},
                      {"sampler": 1, "target": {"node": 4, "path": "translation"}}]},
        {"name": "stretch",
         "samplers": [{"input": 3, "output": 8}],
         "channels": [{"sampler": 0, "target": {"node": 1, "path": "weights"}}]},
        {"name": "stroll",
         "samplers": [{"input": 3, "output": 6}],
         "channels": [{"sampler": 0, "target": {"node": 0, "path": "translation"}}]}
    ],
    "accessors": [
        {"bufferView": 0, "byteOffset": 0, "componentType": 5126, "count": 4, "type": "VEC3"},
        {"bufferView": 0, "byteOffset": 48, "componentType": 5126, "count": 4, "type": "VEC3"},
        {"bufferView": 0, "byteOffset": 96, "componentType": 5126, "count": 4, "type": "VEC4"},
        {"bufferView": 0, "byteOffset": 160, "componentType": 5126, "count": 2, "type": "SCALAR"},
        {"bufferView": 0, "byteOffset": 168, "componentType": 5126, "count": 2, "type": "VEC3"},
        {"bufferView": 0, "byteOffset": 192, "componentType": 5126, "count": 2, "type": "VEC3"},
        {"bufferView": 0, "byteOffset": 216, "componentType": 5126, "count": 2, "type": "VEC3"},
        {"bufferView": 0, "byteOffset": 240, "componentType": 5121, "count": 4, "type": "VEC4"},
        {"bufferView": 0, "byteOffset": 256, "componentType": 5126, "count": 2, "type": "SCALAR"},
        {"bufferView": 0, "byteOffset": 264, "componentType": 5121, "count": 6, "type": "SCALAR"}
    ],
    "bufferViews": [{"buffer": 0, "byteLength": 272}],
    "buffers": [{"uri": "puppet.bin", "byteLength": 272}]
});
// clang-format on

seam_file_source seam_puppet_source(void)
{
    static const seam_memory_file files[] = {
        {"puppet.gltf", TEXT, sizeof TEXT - 1}, {"puppet.bin", &BYTES, sizeof BYTES}, {NULL}};
    return seam_memory_source(files);
}

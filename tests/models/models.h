// Parts of glTF files, and a game to show them in. Those written here have ' for ".
#ifndef TESTS_MODELS_MODELS_H
#define TESTS_MODELS_MODELS_H

#include "arcade/arena.h"

#include <seam/platform.h>

#define FIXTURES SOURCE_FOLDER "/tests/models/"

/// meshes[0] is a square of two units that faces +Z, with uvs, and has materials[0].
#define SQUARE                                                                                     \
    "'meshes': [{'primitives': [{'attributes': {'POSITION': 0, 'TEXCOORD_0': 1}, 'mode': 5, "      \
    "'material': 0}]}], 'accessors': ["                                                            \
    "{'bufferView': 0, 'componentType': 5120, 'count': 4, 'type': 'VEC3'},"                        \
    "{'bufferView': 1, 'componentType': 5121, 'count': 4, 'type': 'VEC2'}],"                       \
    "'bufferViews': [{'buffer': 0, 'byteLength': 12},"                                             \
    "{'buffer': 0, 'byteOffset': 12, 'byteLength': 8}],"                                           \
    "'buffers': [{'byteLength': 20, 'uri': 'data:;base64,//8AAf8A/wEAAQEAAAEBAQAAAQA='}]"

/// An arena on the CPU renderer, 64 pixels a side, that has every decoder.
int studio_set_up(void **state);
#define STUDIO_TEST(name) cmocka_unit_test_setup_teardown(name, studio_set_up, studio_tear_down)
int studio_tear_down(void **state);

/// Writes the scratch file model.gltf, given its members after "asset".
const char *write_gltf(const char *generator, const char *members);

/// Copies a file from beside the tests to the scratch folder.
void copy_fixture(const char *name);

/// Has been waited for.
seam_model_file *open_model(const test_arena *arena, const char *path);

/// Runs a frame, and gives the colour at a share of its width, halfway down, from 0 to 255.
seam_vec3 shown_at(test_arena *arena, float across);

#endif

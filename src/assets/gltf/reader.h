// Reading a glTF file, and the state of one reading.
//
// The first failure is kept and later ones are ignored. After it, what reads a value returns a
// fallback and what allocates returns NULL, so a caller checks only before it uses memory.
#ifndef SEAM_ASSETS_GLTF_READER_H
#define SEAM_ASSETS_GLTF_READER_H

#include "assets/bytes.h"
#include "assets/internal.h"
#include "base/internal.h"
#include "json/internal.h"

/// No number of a pose or of a moved vertex passes this.
#define SEAM_GLTF_LARGEST 1e9F

#define SEAM_GLTF_MAX_DEPTH 1024
#define SEAM_GLTF_MAX_WARNINGS 16

/// Reads a file and those that it names. It logs nothing, and may run on any thread. On failure
/// `model` owns nothing, and `error`, which is required, has the file, place and cause.
bool seam_gltf_read(const char *location, const seam_gltf_options *options, seam_gltf *model,
                    seam_error *error);

void seam_gltf_release(seam_gltf *model);

/// A pose with a unit rotation, and small enough for its products to be finite.
seam_transform seam_gltf_mend_pose(seam_transform pose);

enum {
    /// About what a renderer's own copy of a vertex takes, and what a mesh of its own does.
    GLTF_BYTES_PER_VERTEX = 48,
    GLTF_BYTES_PER_MESH = 512,
};

/// A JSON array whose items can be reached by index.
typedef struct gltf_table {
    const char *name;
    seam_json *items;
    uint32_t count;
} gltf_table;

typedef struct gltf_view {
    byte_span bytes;
    uint32_t stride; ///< 0 when tightly packed.
} gltf_view;

/// Tightly packed values that a decoder has made, in place of an accessor's buffer view.
typedef struct gltf_decoded {
    const uint8_t *data; ///< NULL when there are none.
    uint32_t component_type;
    uint32_t count, width;
} gltf_decoded;

/// What an accessor has been decoded to so far.
typedef struct gltf_accessor {
    const float *floats;
    const uint32_t *integers;
    uint32_t count, width;
    /// For each element, whether it had a number that is not finite, and is now 0. NULL if none
    /// had.
    bool *was_mended;
    gltf_decoded source;
} gltf_accessor;

typedef struct gltf_image_use {
    bool is_read;
    uint32_t texture;
} gltf_image_use;

typedef struct gltf_open_file {
    char *location;
    seam_file file;
} gltf_open_file;

typedef struct gltf_reader {
    seam_gltf *model;
    const seam_gltf_options *options;
    const char *location;
    const char *origin; ///< What other files are found from: the location, after any redirect.
    seam_error *error;
    bool failed;
    /// If it is set, the files that the model names are only listed.
    void (*visit)(void *user, const char *location);
    void *visitor;

    seam_arena scratch;
    uint64_t bytes_read; ///< Of all files.
    uint64_t bytes_spent;
    bool is_compressed; ///< Some of those bytes have been through a mesh decoder.
    uint64_t pixels_decoded;

    seam_json_document document;
    seam_json root;
    byte_span binary_chunk;
    gltf_table buffers, views, accessors, images, samplers, textures;
    gltf_table materials, meshes, nodes, skins, scenes, animations;

    gltf_open_file *files;
    uint32_t file_count, file_capacity;
    seam_index_map file_numbers; ///< By location, from 1.

    // What has been read of each item so far.
    byte_span *buffer_bytes;
    gltf_view *view_bytes;
    gltf_accessor *accessor_values;
    gltf_image_use *image_uses; ///< Two for each image: as plain numbers, and as sRGB.
} gltf_reader;

// ---- Reports and memory ----

/// Names the place by its path in the document, such as `meshes[0].primitives`. Returns false.
bool seam_gltf_fail(gltf_reader *reader, seam_json place, seam_error_code code, const char *format,
                    ...) SEAM_PRINTF(4);
void seam_gltf_warn(gltf_reader *reader, seam_json place, seam_error_code code, const char *format,
                    ...) SEAM_PRINTF(4);
bool seam_gltf_out_of_memory(gltf_reader *reader);

/// Counts memory or work against a limit that grows with the size of the files.
uint64_t seam_gltf_bytes_left(const gltf_reader *reader);
bool seam_gltf_spend(gltf_reader *reader, uint64_t bytes);

/// Zeroed memory that lasts as long as the model, or only as long as the reading.
void *seam_gltf_keep(gltf_reader *reader, uint64_t count, size_t size);
void *seam_gltf_scratch(gltf_reader *reader, uint64_t count, size_t size);
const char *seam_gltf_keep_text(gltf_reader *reader, const char *text);

// ---- JSON values ----

/// A member of the given kind, or a missing value. One of another kind is a failure.
seam_json seam_gltf_optional(gltf_reader *reader, seam_json object, const char *key,
                             seam_json_kind kind);
seam_json seam_gltf_required(gltf_reader *reader, seam_json object, const char *key,
                             seam_json_kind kind);
seam_json seam_gltf_extension(gltf_reader *reader, seam_json object, const char *name);

/// An array of objects; empty when it is missing.
gltf_table seam_gltf_table(gltf_reader *reader, seam_json object, const char *key);

/// The item of a table that a value names, or SEAM_GLTF_NONE when it is missing or wrong.
uint32_t seam_gltf_index(gltf_reader *reader, seam_json value, const gltf_table *table);
uint32_t seam_gltf_optional_index(gltf_reader *reader, seam_json object, const char *key,
                                  const gltf_table *table);
uint32_t seam_gltf_required_index(gltf_reader *reader, seam_json object, const char *key,
                                  const gltf_table *table);

uint32_t seam_gltf_whole(gltf_reader *reader, seam_json object, const char *key, uint32_t fallback);
uint32_t seam_gltf_required_whole(gltf_reader *reader, seam_json object, const char *key);
float seam_gltf_number(gltf_reader *reader, seam_json object, const char *key, float fallback);
bool seam_gltf_flag(gltf_reader *reader, seam_json object, const char *key);

/// Empty when it is missing. It lasts only as long as the reading.
const char *seam_gltf_text(gltf_reader *reader, seam_json object, const char *key);

/// The place of a string among `choices`, which end with NULL; 0 when it is missing.
uint32_t seam_gltf_choice(gltf_reader *reader, seam_json object, const char *key,
                          const char *const *choices);

/// Fills `floats` from an array of exactly `count` numbers. Returns whether it did.
bool seam_gltf_numbers(gltf_reader *reader, seam_json object, const char *key, void *floats,
                       uint32_t count);

// ---- Bytes ----

/// Finds the JSON of a .gltf or .glb file, and sets the reader's binary chunk.
bool seam_gltf_split(gltf_reader *reader, byte_span file, byte_span *json);

/// The bytes of a `data:` URI or of another file. When those cannot be had, it fills `cause`.
bool seam_gltf_fetch(gltf_reader *reader, const char *uri, byte_span *bytes, seam_error *cause);

/// Calls the reader's `visit` with the file of each item of a top-level array.
void seam_gltf_visit_uris(gltf_reader *reader, const char *key);

/// The buffer view that a member names. Its data is NULL on failure.
gltf_view seam_gltf_view(gltf_reader *reader, seam_json object, const char *key);

/// The bytes that an object's `buffer`, `byteOffset` and `byteLength` name; NULL on failure.
byte_span seam_gltf_buffer_range(gltf_reader *reader, seam_json object);

/// The size of a number of this componentType; 0 when glTF has no such type.
uint32_t seam_gltf_component_size(uint32_t type);

/// The accessor that a value names, whose elements must have `width` numbers unless that is 0. All
/// is zero when the value is missing, or on failure.
gltf_accessor seam_gltf_floats(gltf_reader *reader, seam_json reference, uint32_t width);
gltf_accessor seam_gltf_integers(gltf_reader *reader, seam_json reference, uint32_t width);

// ---- Compression ----

/// The object of a buffer view's or a buffer's meshopt extension, or a missing value.
seam_json seam_gltf_meshopt_of(gltf_reader *reader, seam_json object);

/// The bytes that such an object of a buffer view stands for; NULL on failure.
byte_span seam_gltf_decode_meshopt(gltf_reader *reader, seam_json extension);

/// If a primitive's vertices are only there as Draco's, decodes them as the source of its
/// accessors, and returns its indices. Otherwise, and on failure, all is zero.
gltf_accessor seam_gltf_decode_draco(gltf_reader *reader, seam_json primitive);

// ---- Textures and materials ----

bool seam_gltf_reads_webp(const gltf_reader *reader);
bool seam_gltf_spend_pixels(gltf_reader *reader, seam_json place, uint64_t count);

/// Takes over an image of one level, and returns the model's texture that it has become.
uint32_t seam_gltf_adopt_image(gltf_reader *reader, seam_image image, bool srgb);

/// Returns the texture's reference, which may have further members.
seam_json seam_gltf_read_map(gltf_reader *reader, seam_json owner, const char *key, bool srgb,
                             seam_gltf_map *map);

#define GLTF_BAKED_SOURCES 3

/// One map, made from others texel by texel. Texels are in linear light, and white without a map.
typedef struct gltf_baking {
    const seam_gltf_map *sources[GLTF_BAKED_SOURCES]; ///< Up to the first NULL.
    seam_rgba (*combine)(const void *user, const seam_rgba *texels);
    const void *user;
    bool srgb;
    uint32_t largest_side;
} gltf_baking;

/// Fills `map`, which may be one of the sources, and returns the factor that goes with it. With no
/// texture among the sources the map has none, and the factor is all that they make.
seam_rgba seam_gltf_bake(gltf_reader *reader, const gltf_baking *baking, seam_gltf_map *map);

/// Fills in a material's base colour, metal and roughness, if it has that extension.
bool seam_gltf_read_specular_glossiness(gltf_reader *reader, seam_json json,
                                        seam_gltf_material *material);

/// Changes a material that has been read, so that it looks more as its extensions ask.
void seam_gltf_approximate_extensions(gltf_reader *reader, seam_json json,
                                      seam_gltf_material *material);

// ---- The parts of a file ----

/// These run in this order, each only when those before it have not failed.
void seam_gltf_read_materials(gltf_reader *reader);
void seam_gltf_read_meshes(gltf_reader *reader);
void seam_gltf_read_nodes(gltf_reader *reader);
void seam_gltf_read_skins(gltf_reader *reader);
void seam_gltf_read_parts(gltf_reader *reader);
void seam_gltf_read_scenes(gltf_reader *reader);
void seam_gltf_read_clips(gltf_reader *reader);
void seam_gltf_read_objects(gltf_reader *reader);
void seam_gltf_read_lights(gltf_reader *reader);
void seam_gltf_read_cameras(gltf_reader *reader);

/// These come last, and only for `needs_all_files`.
void seam_gltf_read_unused_buffers(gltf_reader *reader);
void seam_gltf_read_unused_images(gltf_reader *reader);

#endif

// The mock adapter's state, and the rules that it holds its caller to.
#ifndef SEAM_MOCK_MOCK_H
#define SEAM_MOCK_MOCK_H

#include <seam/adapters/mock.h>

typedef enum mock_kind {
    MOCK_GEOMETRY,
    MOCK_TEXTURE,
    MOCK_MATERIAL,
    MOCK_TARGET,
    MOCK_SHADER,
    MOCK_KIND_COUNT,
} mock_kind;

typedef struct mock_target {
    uint32_t width, height;
    bool is_drawn;
} mock_target;

/// What copied arrays point into. It is kept for the next copy, so a repeat does not allocate.
typedef struct mock_memory {
    char *bytes;
    size_t size;
} mock_memory;

typedef struct mock_resource {
    bool is_live;
    uint32_t readers; ///< Of a texture or a shader: the maps or materials that name it.
    mock_memory memory;
    union {
        seam_geometry_data geometry;
        seam_texture_data texture;
        seam_material_data material;
        mock_target target;
    };
} mock_resource;

typedef struct mock_table {
    mock_resource *items;
    uint32_t count, capacity, live_count;
} mock_table;

typedef struct mock_engine {
    seam_context context;
    bool has_window;
    mock_table tables[MOCK_KIND_COUNT];
    uint64_t frames, uploads, composites;
    uint32_t violations;
    seam_frame frame;
    mock_memory frame_memory;
    seam_mock_composite composite;
    mock_memory composite_memory;
} mock_engine;

// ---- adapter.c ----

/// Returns true when `broken_rule` is NULL. Without an `error` to fill, a broken rule is logged.
bool seam_mock_obeys(mock_engine *engine, const char *broken_rule, seam_error *error);

bool seam_mock_out_of_memory(seam_error *error);

/// Makes `memory` hold at least `size` bytes. On failure it is left as it was.
bool seam_mock_make_room(mock_engine *engine, mock_memory *memory, size_t size, seam_error *error);

/// Copies an array to `*cursor`, and moves that past it. An empty or NULL array gives NULL.
const void *seam_mock_keep(char **cursor, const void *items, size_t count, size_t item_size);

// ---- resources.c ----

/// A live resource, or NULL. The engine may be NULL.
mock_resource *seam_mock_find(const mock_engine *engine, mock_kind kind, seam_resource id);

bool seam_mock_set_geometry(void *self, seam_resource id, const seam_geometry_data *data,
                            seam_error *error);
bool seam_mock_move_vertices(void *self, seam_resource id, const seam_vertex_data *data,
                             seam_error *error);
void seam_mock_free_geometry(void *self, seam_resource id);
bool seam_mock_set_texture(void *self, seam_resource id, const seam_texture_data *data,
                           seam_error *error);
bool seam_mock_update_texture(void *self, seam_resource id, seam_pixel_rect area,
                              const uint8_t *pixels, size_t stride, seam_error *error);
void seam_mock_free_texture(void *self, seam_resource id);
bool seam_mock_set_shader(void *self, seam_resource id, const seam_shader_program *program,
                          seam_error *error);
void seam_mock_free_shader(void *self, seam_resource id);
bool seam_mock_set_material(void *self, seam_resource id, const seam_material_data *data,
                            seam_error *error);
void seam_mock_free_material(void *self, seam_resource id);
bool seam_mock_set_target(void *self, seam_resource id, uint32_t width, uint32_t height,
                          seam_error *error);
void seam_mock_free_target(void *self, seam_resource id);

// ---- The rules. Each check returns the first rule that is broken, or NULL. ----

/// For any struct or array of nothing but floats. NULL counts as finite.
bool seam_mock_is_finite(const void *floats, size_t size);
bool seam_mock_rect_fits(seam_pixel_rect rect, uint32_t width, uint32_t height);

const char *seam_mock_check_geometry(const seam_geometry_data *data);
const char *seam_mock_check_vertices(const mock_resource *geometry, const seam_vertex_data *data);
const char *seam_mock_check_texture(const seam_texture_data *data);
const char *seam_mock_check_update(const mock_resource *texture, seam_pixel_rect area,
                                   const uint8_t *pixels, size_t stride);
const char *seam_mock_check_shader(const seam_shader_program *program);
const char *seam_mock_check_material(const mock_engine *engine, const seam_material_data *data);
const char *seam_mock_check_frame(const mock_engine *engine, const seam_frame *frame);
const char *seam_mock_check_composite(const mock_engine *engine,
                                      const seam_mock_composite *composite);

#endif

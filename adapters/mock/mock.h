// The mock adapter's state, and the rules that it holds its caller to.
#ifndef SEAM_MOCK_MOCK_H
#define SEAM_MOCK_MOCK_H

#include <seam/adapters/mock.h>

typedef enum mock_kind {
    MOCK_GEOMETRY,
    MOCK_MATERIAL,
    MOCK_TARGET,
    MOCK_KIND_COUNT,
} mock_kind;

typedef struct mock_target {
    uint32_t width, height;
    bool is_drawn;
} mock_target;

typedef struct mock_resource {
    bool is_live;
    void *memory; ///< What a geometry's arrays point into.
    union {
        seam_geometry_data geometry;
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
    uint64_t frames;
    uint32_t violations;
    seam_frame frame;
    char *frame_memory; ///< What the frame's arrays point into.
    uint32_t frame_capacity;
} mock_engine;

/// A live resource, or NULL. The engine may be NULL.
mock_resource *seam_mock_find(const mock_engine *engine, mock_kind kind, seam_resource id);

/// Each returns the first rule that is broken, or NULL.
const char *seam_mock_check_geometry(const seam_geometry_data *data);
const char *seam_mock_check_material(const seam_material_data *data);
const char *seam_mock_check_frame(const mock_engine *engine, const seam_frame *frame);

#endif

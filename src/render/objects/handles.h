// The kinds of object that a renderer keeps in pools.
#ifndef SEAM_RENDER_OBJECTS_HANDLES_H
#define SEAM_RENDER_OBJECTS_HANDLES_H

#include "base/internal.h"

#include <string.h>

typedef enum seam_handle_kind {
    SEAM_HANDLE_FREE,
    SEAM_HANDLE_INTERNAL, ///< Never leaves the renderer.
    SEAM_HANDLE_MESH,
    SEAM_HANDLE_LIGHT,
    SEAM_HANDLE_CAMERA,
    SEAM_HANDLE_SHADOW_CASTER,
    SEAM_HANDLE_SKYBOX,
    SEAM_HANDLE_TEXTURE,
    SEAM_HANDLE_GEOMETRY,
    SEAM_HANDLE_LABEL,
    SEAM_HANDLE_LINE,
    SEAM_HANDLE_THIN_FIELD,
    SEAM_HANDLE_EMITTER,
    SEAM_HANDLE_MODEL,
} seam_handle_kind;

/// One of several arrays that grow together.
typedef struct seam_render_column {
    void *address; ///< Of the array's pointer.
    size_t item_size;
} seam_render_column;

/// As seam_reserve, for arrays that share one capacity.
bool seam_render_columns_reserve(const seam_render_column *columns, uint32_t column_count,
                                 uint32_t *capacity, uint32_t needed,
                                 const seam_allocator *allocator);

#endif

// The canvas's shaders, and the nodes that have one.
#ifndef SEAM_CANVAS_SHADERS_H
#define SEAM_CANVAS_SHADERS_H

#include "canvas/canvas.h"

typedef struct seam_canvas_shader_record {
    seam_cached_asset cached; ///< Its users are its claim, and nodes.
    seam_shader_program program;
    uint64_t read_floats; ///< A bit for each float of the uniforms that a stage reads.
    bool is_claimed, has_resource;
} seam_canvas_shader_record;

/// What a node with a shader has besides.
typedef struct seam_canvas_binding {
    uint64_t id;
    uint32_t node;
    seam_canvas_shader_record *shader;
    seam_canvas_texture textures[SEAM_MAX_SHADER_TEXTURES];
    float values[SEAM_FLAT_UNIFORM_FLOATS];
} seam_canvas_binding;

static inline seam_canvas_binding *seam_canvas_binding_of(const seam_canvas *canvas,
                                                          const seam_canvas_record *record)
{
    return record->binding != 0 ? seam_handles_at(&canvas->bindings, record->binding - 1) : NULL;
}

void seam_canvas_start_shaders(seam_canvas *canvas);
void seam_canvas_release_shaders(seam_canvas *canvas);

/// Takes any shader from a node.
void seam_canvas_unbind(seam_canvas *canvas, seam_canvas_record *record);

// ---- shadings.c ----

/// Whether a node's shader may take it outside its bounds.
bool seam_canvas_is_displaced(const seam_canvas *canvas, const seam_canvas_record *record);

/// Gives the list's last batch, which must be that of just this quad, the node's shading. Returns
/// false when memory has run out.
bool seam_canvas_shade_quad(seam_canvas *canvas, const seam_canvas_record *record,
                            const seam_canvas_quad *quad);

#endif

// The shaders of games, kept as text until a program needs them.
#include "gl/device.h"

/// How many vectors of its row a stage reads from.
static uint32_t count_uniform_vectors(const seam_shader_stage *stage)
{
    uint32_t count = 1;
    for (const seam_shader_op *op = stage->ops; op != NULL && op < stage->ops + stage->op_count;
         op++) {
        count = op->code == SEAM_OP_UNIFORM && op->index / 4U >= count ? op->index / 4U + 1 : count;
    }
    return count;
}

void seam_gl_delete_shader(gl_device *device, seam_resource id)
{
    seam_gl_programs_forget(&device->programs, id + 1);
    seam_free(&device->allocator, device->shaders[id].vertex);
    seam_free(&device->allocator, device->shaders[id].fragment);
    device->shaders[id] = (gl_shader){0};
}

bool seam_gl_set_shader(gl_device *device, seam_resource id, const seam_shader_program *program,
                        seam_error *error)
{
    if (!seam_gl_make_place(device, &device->shaders, &device->shader_capacity, id,
                            sizeof(gl_shader), error)) {
        return false;
    }
    const char *vertex = program->vertex.glsl;
    const char *fragment = program->fragment.glsl;
    gl_shader *shader = &device->shaders[id];
    *shader = (gl_shader){
        .vertex = seam_string_copy(&device->allocator, vertex != NULL ? vertex : ""),
        .fragment = seam_string_copy(&device->allocator, fragment != NULL ? fragment : ""),
        .uniform_vectors = count_uniform_vectors(&program->fragment),
        .has_vertex_stage = program->vertex.writes != 0,
        .discards = seam_shader_has_slots(program->fragment.writes, SEAM_SHADER_DISCARD, 1),
    };
    if (shader->vertex == NULL || shader->fragment == NULL) {
        seam_gl_delete_shader(device, id);
        return seam_error_set(error, SEAM_ERROR_MEMORY, "out of memory for a shader");
    }
    return true;
}

// Runs a shader's vertex stage over the instances of a batch, end to end. A vertex a lane.
#ifndef SOFT_KERNEL_VERTEX_STAGE_H
#define SOFT_KERNEL_VERTEX_STAGE_H

#include "soft/kernel/machine.h"

enum {
    RUN_VERTICES = REGISTER_VECTORS * LANES
};

/// So that nothing which a shader writes can overflow on its way to the screen.
static const float FARTHEST_VERTEX = 1e12F;

typedef struct vertex_run {
    uint32_t first, count; ///< Among the vertices of all instances.
    /// For whole vectors: the last is repeated.
    uint32_t vertices[RUN_VERTICES], instances[RUN_VERTICES];
} vertex_run;

/// One float of each item of an array.
typedef struct float_column {
    float *first; ///< NULL when there is no such array.
    size_t stride;
} float_column;

INLINE float_column column_of(const soft_geometry *geometry, uint32_t slot)
{
    if (slot < SEAM_SHADER_UVS) {
        return (float_column){(float *)geometry->vertices + slot, SEAM_SHADER_UVS};
    }
    void *const arrays[] = {geometry->uvs, geometry->colors, geometry->varyings[0],
                            geometry->varyings[1]};
    float *array = arrays[(slot - SEAM_SHADER_UVS) / 4];
    return (float_column){array != NULL ? array + (slot - SEAM_SHADER_UVS) % 4 : NULL, 4};
}

static inline void fill_vertex_input(const soft_moving *work, const vertex_run *vertices,
                                     uint32_t slot, uint32_t count, float *out)
{
    const seam_frame *frame = work->scene->frame;
    const soft_geometry *rest = &work->rest->geometry;
    if (slot >= SEAM_SHADER_SIZE) {
        const float *sizes = (const float *)frame->shader_instances + (slot - SEAM_SHADER_SIZE);
        for (uint32_t i = 0; i < count; i++) {
            out[i] = sizes[(size_t)vertices->instances[i] * 4];
        }
    } else if (slot >= SEAM_SHADER_WORLD) {
        for (uint32_t i = 0; i < count; i++) {
            const float *m =
                &frame->matrices[vertices->instances[i]].m[(slot - SEAM_SHADER_WORLD) % 3];
            const seam_vec3 at = rest->vertices[vertices->vertices[i]].position;
            out[i] = slot >= SEAM_SHADER_ORIGIN ? m[12]
                                                : m[0] * at.x + m[4] * at.y + m[8] * at.z + m[12];
        }
    } else {
        const float_column given = column_of(rest, slot);
        const float otherwise = slot >= SEAM_SHADER_COLOR ? 1 : 0;
        for (uint32_t i = 0; i < count; i++) {
            out[i] =
                given.first != NULL ? given.first[vertices->vertices[i] * given.stride] : otherwise;
        }
    }
}

static inline void copy_attribute(const vertex_run *vertices, void *moved, const void *rest,
                                  float otherwise)
{
    const seam_vec4 missing = {otherwise, otherwise, otherwise, otherwise};
    for (uint32_t i = 0; moved != NULL && i < vertices->count; i++) {
        memcpy((seam_vec4 *)moved + vertices->first + i,
               rest != NULL ? (const seam_vec4 *)rest + vertices->vertices[i] : &missing,
               sizeof missing);
    }
}

static inline void copy_rest(const soft_moving *work, const vertex_run *vertices)
{
    const soft_geometry *rest = &work->rest->geometry;
    const soft_geometry *moved = &work->draw->geometry;
    for (uint32_t i = 0; i < vertices->count; i++) {
        moved->vertices[vertices->first + i] = rest->vertices[vertices->vertices[i]];
    }
    copy_attribute(vertices, moved->uvs, rest->uvs, 0);
    copy_attribute(vertices, moved->colors, rest->colors, 1);
    copy_attribute(vertices, moved->tangents, rest->tangents, 0);
    for (uint32_t i = 0; i < VARYING_VECTORS; i++) {
        copy_attribute(vertices, moved->varyings[i], NULL, 0);
    }
}

static inline void keep_vertex_result(const machine_run *run, const vertex_run *vertices,
                                      uint32_t slot, float_column column)
{
    float values[RUN_VERTICES];
    for (size_t i = 0; i < run->count; i++) {
        const floats value = result_of(run, slot, (uint32_t)i);
        store(&values[i * LANES], keep(absolute(value) < FARTHEST_VERTEX, value));
    }
    for (size_t i = 0; i < vertices->count; i++) {
        // NOLINTNEXTLINE(clang-analyzer-core.uninitialized.Assign): the vectors cover the vertices.
        column.first[(vertices->first + i) * column.stride] = values[i];
    }
}

static inline void list_vertices(const soft_moving *work, vertex_run *vertices, machine_run *run)
{
    const uint32_t each = work->rest->vertex_count;
    uint32_t vertex = vertices->first % each;
    uint32_t instance = work->draw->first_instance + vertices->first / each;
    for (uint32_t i = 0; i < run->count * LANES; i++) {
        vertices->vertices[i] = vertex;
        vertices->instances[i] = instance;
        run->rows[i / LANES][i % LANES] = work->scene->frame->shader_instances[instance].row;
        if (i + 1 < vertices->count && ++vertex == each) {
            vertex = 0;
            instance++;
        }
    }
}

static inline void move_run(const soft_moving *work, vertex_run *vertices, machine_run *run)
{
    const soft_program *program = run->program;
    run->count = (vertices->count + LANES - 1) / LANES;
    list_vertices(work, vertices, run);
    for (const soft_step *step = first_input(program); step < end_of_inputs(program); step++) {
        fill_vertex_input(work, vertices, step->index, run->count * LANES,
                          (float *)register_at(run, step->target));
    }
    run_program(run);
    copy_rest(work, vertices);
    for (uint64_t left = program->writes; left != 0; left &= left - 1) {
        const uint32_t slot = (uint32_t)__builtin_ctzll(left);
        const float_column column = column_of(&work->draw->geometry, slot);
        if (column.first != NULL) {
            keep_vertex_result(run, vertices, slot, column);
        }
    }
}

static inline void move_vertices(void *user, uint32_t job, uint32_t worker)
{
    const soft_moving *work = user;
    const soft_style *style = &work->draw->style;
    machine_run run = {work->scene, style->material, &style->shader->vertex,
                       &work->scene->machines[worker]};
    const uint32_t start = job * VERTICES_PER_JOB;
    const uint32_t end =
        (uint32_t)least((int32_t)(start + VERTICES_PER_JOB), (int32_t)work->vertex_count);
    for (uint32_t first = start; first < end; first += RUN_VERTICES) {
        vertex_run vertices = {first, end - first < RUN_VERTICES ? end - first : RUN_VERTICES};
        move_run(work, &vertices, &run);
    }
}

#endif

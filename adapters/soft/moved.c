// Gives each instance of a batch with a vertex stage its own vertices and clusters, for one pass.
// From there on they are drawn as any others are.
#include "soft/renderer.h"

#include <string.h>

enum {
    CLUSTERS_PER_JOB = 16,
    MOST_MOVED_VERTICES = 1 << 25,
};

static uint32_t instance_count_of(const soft_draw *draw)
{
    return (draw->end_piece - draw->first_piece) / draw->geometry.cluster_count;
}

static bool is_moved(const soft_draw *draw)
{
    return draw->style.moved && draw->end_piece > draw->first_piece;
}

/// Vertices at one position may now move apart, so they must not share a point.
static const soft_stored_geometry *rest_of(const soft_renderer *renderer, const soft_draw *draw)
{
    soft_stored_geometry *rest = &renderer->geometries[draw->geometry_id];
    seam_soft_geometry_unweld(rest);
    return rest;
}

static soft_geometry lay_out(soft_carver *memory, const soft_stored_geometry *rest,
                             const soft_draw *draw)
{
    const soft_style *style = &draw->style;
    const uint64_t instances = instance_count_of(draw);
    const uint64_t vertices = instances * rest->vertex_count;
    soft_geometry moved = rest->geometry;
    moved.clusters = carve(memory, instances * moved.cluster_count, sizeof(soft_cluster));
    moved.vertices = carve(memory, vertices, sizeof(soft_vertex));
    moved.uvs = carve_if(style->uv_sets != 0, memory, vertices, sizeof(seam_vec4));
    moved.colors = carve_if(style->colored, memory, vertices, sizeof(seam_rgba));
    moved.tangents =
        carve_if(reads_map(style, SEAM_MAP_NORMAL), memory, vertices, sizeof(seam_vec4));
    for (uint32_t i = 0; i < VARYING_VECTORS; i++) {
        moved.varyings[i] =
            carve_if(i < style->varying_vectors, memory, vertices, sizeof(seam_vec4));
    }
    for (int axis = 0; axis < 3; axis++) {
        moved.points[axis] =
            carve(memory, instances * rest->point_count + MOST_LANES, sizeof(float));
    }
    return moved;
}

static void fit_clusters(void *user, uint32_t job, uint32_t worker)
{
    (void)worker;
    const soft_moving *work = user;
    const soft_stored_geometry *rest = work->rest;
    const uint32_t count = work->draw->end_piece - work->draw->first_piece;
    for (uint32_t i = job * CLUSTERS_PER_JOB; i < count && i < (job + 1) * CLUSTERS_PER_JOB; i++) {
        const uint32_t instance = i / rest->geometry.cluster_count;
        soft_geometry own = work->draw->geometry;
        soft_cluster *cluster = &own.clusters[i];
        *cluster = rest->geometry.clusters[i % rest->geometry.cluster_count];
        const uint32_t *point_vertices = &rest->point_vertices[cluster->first_point];
        cluster->first_point += instance * rest->point_count;
        own.vertices += (size_t)instance * rest->vertex_count;
        seam_soft_cluster_fit(&own, cluster, point_vertices);
    }
}

static void move_draw(const soft_renderer *renderer, soft_moving *work)
{
    const soft_draw *draw = work->draw;
    const uint32_t instances = instance_count_of(draw);
    work->vertex_count = instances * work->rest->vertex_count;
    seam_jobs_run(renderer->jobs, (work->vertex_count - 1) / VERTICES_PER_JOB + 1,
                  renderer->kernel.move_vertices, work);
    seam_jobs_run(renderer->jobs, (draw->end_piece - draw->first_piece - 1) / CLUSTERS_PER_JOB + 1,
                  fit_clusters, work);
    for (int axis = 0; axis < 3; axis++) {
        memset(&draw->geometry.points[axis][(size_t)instances * work->rest->point_count], 0,
               MOST_LANES * sizeof(float));
    }
}

static bool make_room(soft_pass *pass, const soft_renderer *renderer, seam_error *error)
{
    soft_carver measure = {0};
    uint64_t vertices = 0;
    for (const soft_draw *draw = pass->draws; draw < pass->draws + pass->draw_count; draw++) {
        if (is_moved(draw)) {
            const soft_stored_geometry *rest = rest_of(renderer, draw);
            vertices += (uint64_t)instance_count_of(draw) * rest->vertex_count;
            lay_out(&measure, rest, draw);
        }
    }
    if (vertices > MOST_MOVED_VERTICES) {
        return seam_error_set(error, SEAM_ERROR_LIMIT,
                              "a frame is past the limit of %d vertices that shaders move",
                              MOST_MOVED_VERTICES);
    }
    return measure.used <= pass->moved.size ||
           seam_soft_block_fit(&pass->moved, 2 * measure.used, &renderer->allocator) ||
           seam_soft_out_of_memory(error, "the vertices that shaders move");
}

bool seam_soft_pass_move(soft_pass *pass, const soft_renderer *renderer, const soft_scene *scene,
                         seam_error *error)
{
    if (!pass->has_moved) {
        return true;
    }
    if (!make_room(pass, renderer, error)) {
        return false;
    }
    soft_carver memory = {pass->moved.start};
    for (soft_draw *draw = pass->draws; draw < pass->draws + pass->draw_count; draw++) {
        if (is_moved(draw)) {
            soft_moving work = {scene, draw, rest_of(renderer, draw)};
            draw->geometry = lay_out(&memory, work.rest, draw);
            draw->vertices_each = work.rest->vertex_count;
            move_draw(renderer, &work);
        }
    }
    return true;
}

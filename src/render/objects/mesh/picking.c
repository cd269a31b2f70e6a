// Rays against meshes: first their spheres, then the triangles of their finest level.
#include "assets/internal.h"
#include "math/internal.h"
#include "render/effects/instances.h"
#include "render/objects/cameras.h"
#include "render/objects/mesh/meshes.h"
#include "render/objects/resources/materials.h"
#include "render/objects/resources/resources.h"
#include "render/renderer.h"

#include <math.h>

/// Lets a ray that runs along an edge hit one of its two triangles, despite rounding.
static const float EDGE_SLACK = 1e-5F;

typedef struct search {
    const seam_api_call *call;
    seam_ray ray;
    seam_pick_filter filter;
    float nearest, furthest; ///< `furthest` shrinks to each hit.
    seam_hit hit;
} search;

static bool may_hit_sphere(const search *look, const seam_node_sphere *sphere)
{
    const seam_vec3 offset = seam_vec3_subtract(sphere->centre, look->ray.origin);
    const float along = seam_vec3_dot(offset, look->ray.direction);
    const seam_vec3 aside = seam_vec3_subtract(offset, seam_vec3_scale(look->ray.direction, along));
    const float radius = sphere->radius + fabsf(along) * EDGE_SLACK;
    return seam_vec3_dot(aside, aside) <= radius * radius && along + radius >= look->nearest &&
           along - radius <= look->furthest;
}

static seam_vec3 apply(const seam_mat4 *matrix, seam_vec3 vector, float w)
{
    const seam_vec4 result = seam_mat4_apply(matrix, (seam_vec4){vector.x, vector.y, vector.z, w});
    return (seam_vec3){result.x, result.y, result.z};
}

/// Takes a normal into the world by the transpose of the inverse, and turns it to face the ray.
static seam_vec3 world_normal(const seam_mat4 *inverse, seam_vec3 normal, seam_vec3 direction)
{
    const float *m = inverse->m;
    const seam_vec3 turned = {seam_vec3_dot((seam_vec3){m[0], m[1], m[2]}, normal),
                              seam_vec3_dot((seam_vec3){m[4], m[5], m[6]}, normal),
                              seam_vec3_dot((seam_vec3){m[8], m[9], m[10]}, normal)};
    const seam_vec3 unit = seam_vec3_normalize(turned, direction);
    return seam_vec3_dot(unit, direction) > 0 ? seam_vec3_scale(unit, -1) : unit;
}

/// How many of its directions a ray travels to a triangle, or NaN when it misses.
static float meet_triangle(seam_ray ray, seam_vec3 corner, seam_vec3 first_edge,
                           seam_vec3 second_edge, bool two_sided)
{
    const seam_vec3 sweep = seam_vec3_cross(ray.direction, second_edge);
    const float facing = seam_vec3_dot(first_edge, sweep);
    if (facing == 0 || (facing < 0 && !two_sided)) {
        return NAN;
    }
    const seam_vec3 offset = seam_vec3_subtract(ray.origin, corner);
    const seam_vec3 lean = seam_vec3_cross(offset, first_edge);
    const float u = seam_vec3_dot(offset, sweep) / facing;
    const float v = seam_vec3_dot(ray.direction, lean) / facing;
    const bool is_inside = u >= -EDGE_SLACK && v >= -EDGE_SLACK && u + v <= 1 + EDGE_SLACK;
    return is_inside ? seam_vec3_dot(second_edge, lean) / facing : NAN;
}

static void search_triangles(search *look, uint32_t slot, const seam_triangles *triangles,
                             const seam_mat4 *matrix)
{
    const seam_renderer *renderer = look->call->renderer;
    const seam_material_key *key = seam_meshes_key(renderer, slot);
    seam_mat4 inverse;
    if (!seam_mat4_invert(matrix, &inverse)) {
        return;
    }
    // Its direction is not brought to length 1, so that distances stay those of the world.
    const seam_ray local = {apply(&inverse, look->ray.origin, 1),
                            apply(&inverse, look->ray.direction, 0)};
    for (uint32_t i = 0; i < triangles->index_count; i += 3) {
        const uint32_t *corners = &triangles->indices[i];
        const seam_vec3 corner = triangles->positions[corners[0]];
        const seam_vec3 first = seam_vec3_subtract(triangles->positions[corners[1]], corner);
        const seam_vec3 second = seam_vec3_subtract(triangles->positions[corners[2]], corner);
        const float distance =
            meet_triangle(local, corner, first, second, key->two_sided || key->shape_is_two_sided);
        if (distance >= look->nearest && distance <= look->furthest) {
            look->furthest = distance;
            look->hit = (seam_hit){
                {seam_nodes_at(&renderer->nodes, slot)->id},
                distance,
                seam_vec3_add(look->ray.origin, seam_vec3_scale(look->ray.direction, distance)),
                world_normal(&inverse, seam_vec3_cross(first, second), look->ray.direction),
            };
        }
    }
}

static bool may_hit_box(const search *look, const seam_box3 *box, const seam_mat4 *matrix)
{
    seam_box3 placed = seam_box3_empty();
    seam_box3_include_placed(&placed, box, matrix);
    const seam_node_sphere sphere = {seam_vec3_lerp(placed.low, placed.high, 0.5F),
                                     seam_vec3_length(seam_vec3_subtract(placed.high, placed.low)) /
                                         2};
    return may_hit_sphere(look, &sphere);
}

static void search_mesh(search *look, uint32_t slot, const seam_shared_geometry *geometry)
{
    const seam_renderer *renderer = look->call->renderer;
    const uint32_t flags = renderer->nodes.traits[slot].flags;
    seam_mat4 matrix;
    seam_nodes_drawn_matrix(&renderer->nodes, slot, flags, &matrix);
    if (!(flags & SEAM_NODE_INSTANCED)) {
        search_triangles(look, slot, &geometry->triangles, &matrix);
        return;
    }
    const seam_instance_set *set =
        seam_instance_set_of(&renderer->instance_sets, &renderer->nodes, slot);
    for (uint32_t i = 0; i < set->count; i++) {
        const seam_mat4 instance = seam_mat4_multiply(&matrix, &set->matrices[i]);
        if (may_hit_box(look, &geometry->bounds, &instance)) {
            search_triangles(look, slot, &geometry->triangles, &instance);
        }
    }
}

static bool is_candidate(const search *look, uint32_t slot)
{
    const seam_nodes *nodes = &look->call->renderer->nodes;
    return (nodes->traits[slot].flags & (SEAM_NODE_DRAWABLE | SEAM_NODE_IGNORES_PICKING)) ==
               SEAM_NODE_DRAWABLE &&
           may_hit_sphere(look, &nodes->spheres[slot]) &&
           (look->filter.accepts == NULL ||
            look->filter.accepts(look->filter.user, (seam_mesh){seam_nodes_at(nodes, slot)->id}));
}

static bool search_meshes(search *look, const seam_pick_filter *filter, seam_hit *hit)
{
    seam_renderer *renderer = look->call->renderer;
    look->filter = filter != NULL ? *filter : (seam_pick_filter){0};
    if (look->filter.max_distance > 0) {
        look->furthest = fminf(look->furthest, look->filter.max_distance);
    }
    for (uint32_t slot = 0; slot < renderer->nodes.pool.slot_count; slot++) {
        if (!is_candidate(look, slot)) {
            continue;
        }
        seam_shared_geometry *geometry =
            seam_resources_geometry(renderer->resources, renderer->nodes.traits[slot].geometry);
        seam_error cause;
        if (geometry->triangles.positions == NULL &&
            !seam_triangles_build(&geometry->key, &renderer->context.allocator,
                                  &geometry->triangles, &cause)) {
            return seam_call_pass_on(look->call, &cause);
        }
        if (geometry->custom.topology == SEAM_TOPOLOGY_TRIANGLES) {
            search_mesh(look, slot, geometry);
        }
    }
    if (look->hit.mesh.id != 0) {
        *hit = look->hit;
    }
    return look->hit.mesh.id != 0;
}

bool seam_renderer_pick(seam_renderer *renderer, seam_vec2 pixel, const seam_pick_filter *filter,
                        seam_hit *hit)
{
    const seam_api_call call = SEAM_CALL_WITH(renderer, 0, &pixel);
    seam_view view;
    if (!seam_view_begin(&call, hit, &view) || !seam_renderer_settle(&call)) {
        return false;
    }
    if (!seam_cameras_view_at(renderer, pixel, &view)) {
        return false;
    }
    seam_nodes_face(&renderer->nodes, &view.axes);
    const seam_ray ray = seam_view_ray(&view, pixel);
    const float depth_rate = seam_vec3_dot(ray.direction, view.axes.forward);
    search look = {&call, ray, .nearest = view.lens.near_distance / depth_rate,
                   .furthest = view.lens.far_distance / depth_rate};
    return search_meshes(&look, filter, hit);
}

bool seam_renderer_cast_ray(seam_renderer *renderer, seam_ray ray, const seam_pick_filter *filter,
                            seam_hit *hit)
{
    const seam_api_call call = SEAM_CALL_WITH(renderer, 0, &ray);
    if (!seam_call_check_numbers(&call) || !seam_call_require(&call, hit) ||
        !seam_renderer_settle(&call)) {
        return false;
    }
    search look = {&call,
                   {ray.origin, seam_vec3_normalize(ray.direction, (seam_vec3){0})},
                   .furthest = INFINITY};
    if (seam_vec3_length(look.ray.direction) == 0) {
        return seam_call_fail(&call, SEAM_ERROR_ARGUMENT, "the ray has no direction");
    }
    return search_meshes(&look, filter, hit);
}

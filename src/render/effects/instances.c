// Instanced meshes, and the thin fields through which a game gives their instances.
#include "render/effects/instances.h"

#include "math/internal.h"
#include "render/objects/mesh/bindings.h"
#include "render/objects/mesh/meshes.h"
#include "render/objects/model/models.h"
#include "render/objects/resources/materials.h"
#include "render/objects/resources/resources.h"
#include "render/renderer.h"

#include <math.h>
#include <string.h>

seam_instance_set *seam_instance_set_add(const seam_api_call *call, uint32_t mesh)
{
    seam_renderer *renderer = call->renderer;
    seam_instance_set *set =
        seam_handles_add(&renderer->instance_sets, &renderer->context.allocator);
    if (set == NULL) {
        seam_call_out_of_memory(call);
        return NULL;
    }
    seam_mesh_node *node = seam_nodes_at(&renderer->nodes, mesh);
    seam_node_traits *traits = &renderer->nodes.traits[mesh];
    set->mesh = mesh;
    set->shaping = seam_mat4_from_transform(&(seam_transform){.scale = node->size});
    set->size = node->size;
    set->curvature = traits->curvature;
    node->size = (seam_vec3){1, 1, 1};
    traits->flags |= SEAM_NODE_INSTANCED;
    renderer->nodes.links[mesh].instance_set = seam_handle_slot(set->id);
    seam_instance_set_changed(renderer, set);
    return set;
}

static void release(const seam_instance_set *set, const seam_allocator *allocator)
{
    seam_free(allocator, set->matrices);
    seam_free(allocator, set->colors);
}

void seam_instance_set_remove(seam_renderer *renderer, void *item)
{
    seam_instance_set *set = item;
    seam_meshes_remove(renderer, set->mesh);
    release(set, &renderer->context.allocator);
    seam_handles_remove(&renderer->instance_sets, seam_handle_slot(set->id));
}

void seam_instance_sets_release(seam_handle_pool *sets, const seam_allocator *allocator)
{
    SEAM_FOR_EACH_LIVE (const seam_instance_set, set, sets) {
        release(set, allocator);
    }
    seam_handles_release(sets, allocator);
}

bool seam_instance_set_reserve(const seam_api_call *call, seam_instance_set *set, uint32_t count)
{
    if (count > SEAM_MAX_THIN_INSTANCES) {
        return seam_call_fail(call, SEAM_ERROR_LIMIT, "%u instances pass the limit of 16 million",
                              count);
    }
    const seam_parallel_array arrays[] = {SEAM_PARALLEL(set->matrices), SEAM_PARALLEL(set->colors)};
    return seam_reserve_parallel(arrays, SEAM_COUNT(arrays), &set->capacity, count,
                                 &call->renderer->context.allocator) ||
           seam_call_out_of_memory(call);
}

static seam_vec3 first_three(seam_lanes lanes)
{
    return (seam_vec3){lanes[0], lanes[1], lanes[2]};
}

/// Sets the instance set's bounds, and returns how far its largest instance reaches along any axis.
static float measure(seam_instance_set *set, const seam_box3 *unit)
{
    const seam_vec3 middle = seam_vec3_lerp(unit->low, unit->high, 0.5F);
    const seam_vec3 half = seam_vec3_subtract(unit->high, middle);
    seam_lanes low = seam_lanes_repeat(INFINITY);
    seam_lanes high = seam_lanes_repeat(-INFINITY);
    seam_lanes largest = {0};
    for (uint32_t i = 0; i < set->count; i++) {
        const seam_lane_matrix m = seam_lane_matrix_load(&set->matrices[i]);
        const seam_lanes centre = m.x * middle.x + m.y * middle.y + m.z * middle.z + m.w;
        const seam_lanes reach = seam_lanes_abs(m.x) * half.x + seam_lanes_abs(m.y) * half.y +
                                 seam_lanes_abs(m.z) * half.z;
        low = seam_lanes_min(centre - reach, low);
        high = seam_lanes_max(centre + reach, high);
        largest = seam_lanes_max(reach, largest);
    }
    set->bounds = (seam_box3){first_three(low), first_three(high)};
    return fmaxf(fmaxf(largest[0], largest[1]), largest[2]);
}

void seam_instance_set_changed(seam_renderer *renderer, seam_instance_set *set)
{
    seam_node_traits *traits = &renderer->nodes.traits[set->mesh];
    const float reach =
        measure(set, &seam_resources_geometry(renderer->resources, traits->geometry)->bounds);
    const float radius = seam_box3_radius(&set->bounds);
    traits->curvature = radius > 0 ? set->curvature * reach / radius : 0;
    seam_meshes_set_radius(renderer, set->mesh, radius);
    set->is_written = false;
    renderer->draw_list_is_reusable = false;
}

// ---- Thin fields ----

static bool give_geometry(const seam_api_call *call, uint32_t mesh,
                          const seam_thin_field_desc *desc)
{
    seam_renderer *renderer = call->renderer;
    if (desc->shape != NULL) {
        return seam_call_check_array(call, &desc->shape->width,
                                     offsetof(seam_shape, segments) - offsetof(seam_shape, width),
                                     "shape's sizes") &&
               seam_meshes_set_shape(call, mesh, desc->shape) &&
               (renderer->nodes.traits[mesh].geometry != SEAM_NO_SLOT ||
                seam_call_fail(call, SEAM_ERROR_ARGUMENT, "the shape has no size"));
    }
    if (desc->mesh.id != 0) {
        return seam_meshes_copy_geometry(call, mesh, seam_handle_slot(desc->mesh.id));
    }
    const seam_geometry_record *record =
        seam_call_find(call, &renderer->resources->handles, desc->geometry.id);
    return record != NULL && seam_meshes_set_custom_geometry(call, mesh, record->geometry);
}

/// Takes on how a mesh is turned and scaled, but not where it is.
static void shape_like(seam_renderer *renderer, seam_instance_set *set, uint32_t source)
{
    seam_models_pose(renderer);
    seam_nodes_refresh(&renderer->nodes);
    const uint32_t flags = renderer->nodes.traits[source].flags;
    seam_nodes_drawn_matrix(&renderer->nodes, source, flags, &set->shaping);
    memset(&set->shaping.m[12], 0, sizeof(seam_vec3));
    set->is_mirrored = flags & SEAM_NODE_MIRRORED;
}

static void scale_to(const seam_renderer *renderer, seam_instance_set *set, float size)
{
    const uint32_t geometry = renderer->nodes.traits[set->mesh].geometry;
    seam_box3 box = seam_box3_empty();
    seam_box3_include_placed(&box, &seam_resources_geometry(renderer->resources, geometry)->bounds,
                             &set->shaping);
    const seam_vec3 sides = seam_vec3_subtract(box.high, box.low);
    const float longest = fmaxf(fmaxf(sides.x, sides.y), sides.z);
    for (uint32_t i = 0; longest > 1 / SEAM_LARGEST_LENGTH && i < 12; i++) {
        set->shaping.m[i] *= fminf(size, SEAM_LARGEST_FACTOR) / longest;
    }
}

static bool choose_material(const seam_api_call *call, const seam_thin_field_desc *desc,
                            seam_material *material)
{
    seam_renderer *renderer = call->renderer;
    if ((desc->shape != NULL) + (desc->geometry.id != 0) + (desc->mesh.id != 0) != 1) {
        return seam_call_fail(call, SEAM_ERROR_ARGUMENT,
                              "give one of `shape`, `geometry` and `mesh`");
    }
    *material = seam_material_defaults();
    if (desc->mesh.id != 0 && !seam_mesh_get_material(renderer, desc->mesh, material)) {
        return false;
    }
    *material = desc->material != NULL ? *desc->material : *material;
    const seam_material_numbers numbers = seam_material_to_numbers(material);
    return seam_call_check_array(call, &numbers, sizeof numbers, "material's");
}

static seam_instance_set *add_field(const seam_api_call *call, const seam_thin_field_desc *desc)
{
    seam_renderer *renderer = call->renderer;
    seam_material material;
    if (!seam_call_check_numbers(call) || !choose_material(call, desc, &material)) {
        return NULL;
    }
    const uint32_t mesh = seam_meshes_add(call, &material, SEAM_NODE_OWNED);
    seam_instance_set *set = mesh != SEAM_NO_SLOT && give_geometry(call, mesh, desc)
                                 ? seam_instance_set_add(call, mesh)
                                 : NULL;
    if (set == NULL) {
        seam_meshes_remove(renderer, mesh);
        return NULL;
    }
    if (!seam_instance_set_reserve(call, set, desc->capacity) ||
        (desc->mesh.id != 0 && !seam_bindings_copy(call, mesh, seam_handle_slot(desc->mesh.id)))) {
        seam_instance_set_remove(renderer, set);
        return NULL;
    }
    if (desc->mesh.id != 0) {
        shape_like(renderer, set, seam_handle_slot(desc->mesh.id));
    }
    if (desc->size > 0) {
        scale_to(renderer, set, desc->size);
    }
    return set;
}

seam_thin_field seam_thin_field_create(seam_renderer *renderer, const seam_thin_field_desc *desc)
{
    const seam_thin_field_desc chosen = desc != NULL ? *desc : (seam_thin_field_desc){0};
    const float numbers[] = {chosen.size, (float)chosen.capacity};
    seam_api_call call = SEAM_CALL_WITH(renderer, 0, &numbers);
    const seam_instance_set *set = add_field(&call, &chosen);
    call.object = set != NULL ? set->id : 0;
    return (seam_thin_field){seam_call_end_create(&call, set != NULL)};
}

bool seam_thin_field_destroy(seam_renderer *renderer, seam_thin_field field)
{
    return seam_call_destroy(&SEAM_CALL(renderer, field.id), &renderer->instance_sets,
                             seam_instance_set_remove);
}

seam_mesh seam_thin_field_mesh(seam_renderer *renderer, seam_thin_field field)
{
    const seam_instance_set *set =
        seam_call_begin(&SEAM_CALL(renderer, field.id), &renderer->instance_sets);
    return seam_meshes_handle(renderer, set != NULL ? set->mesh : SEAM_NO_SLOT);
}

// ---- Instances ----

/// The call's instance set with room for `count` instances, if those are good.
static seam_instance_set *begin_writing(const seam_api_call *call, const void *instances,
                                        size_t item_size, uint32_t count)
{
    seam_instance_set *set = seam_call_begin(call, &call->renderer->instance_sets);
    const bool is_ready = set != NULL && (count == 0 || seam_call_require(call, instances)) &&
                          seam_instance_set_reserve(call, set, count) &&
                          seam_call_check_array(call, instances, count * item_size, "instances");
    return is_ready ? set : NULL;
}

static float usable_scale(float scale)
{
    return seam_clamp(fabsf(scale), 1e-6F, SEAM_LARGEST_FACTOR);
}

static void write_instance(seam_instance_set *set, uint32_t index, const seam_transform *pose,
                           seam_rgba color)
{
    const seam_vec3 scale = {usable_scale(pose->scale.x), usable_scale(pose->scale.y),
                             usable_scale(pose->scale.z)};
    const seam_lane_matrix placing =
        seam_lane_matrix_make(seam_point_within_limits(pose->position), &pose->rotation, scale);
    seam_lane_matrix_store(seam_lane_matrix_multiply(placing, seam_lane_matrix_load(&set->shaping)),
                           &set->matrices[index]);
    set->colors[index] = color;
}

static bool end_writing(const seam_api_call *call, seam_instance_set *set, uint32_t count)
{
    if (set != NULL) {
        set->count = count;
        seam_instance_set_changed(call->renderer, set);
    }
    return seam_call_end(call, set != NULL);
}

bool seam_thin_field_set_instances(seam_renderer *renderer, seam_thin_field field,
                                   const seam_thin_instance *instances, uint32_t count)
{
    const float number = (float)count;
    const seam_api_call call = SEAM_CALL_WITH(renderer, field.id, &number);
    seam_instance_set *set = begin_writing(&call, instances, sizeof *instances, count);
    for (uint32_t i = 0; set != NULL && i < count; i++) {
        const seam_thin_instance *given = &instances[i];
        const seam_transform pose = {given->position,
                                     {0, seam_sin(given->yaw / 2), 0, seam_cos(given->yaw / 2)},
                                     {given->scale, given->scale, given->scale}};
        write_instance(set, i, &pose, (seam_rgba){1, 1, 1, 1});
    }
    return end_writing(&call, set, count);
}

bool seam_thin_field_set_poses(seam_renderer *renderer, seam_thin_field field,
                               const seam_transform *poses, const seam_rgba *colors, uint32_t count)
{
    const float number = (float)count;
    const seam_api_call call = SEAM_CALL_WITH(renderer, field.id, &number);
    seam_instance_set *set = begin_writing(&call, poses, sizeof *poses, count);
    if (set != NULL && !seam_call_check_array(&call, colors, count * sizeof *colors, "colours")) {
        set = NULL;
    }
    for (uint32_t i = 0; set != NULL && i < count; i++) {
        seam_transform pose = poses[i];
        pose.rotation = seam_quat_normalize(pose.rotation);
        write_instance(set, i, &pose,
                       colors != NULL ? seam_rgba_clamp(colors[i]) : (seam_rgba){1, 1, 1, 1});
    }
    return end_writing(&call, set, count);
}

// Geometry that is given as vertices. The renderer keeps a copy, for rays and for normals.
#include "assets/internal.h"
#include "math/internal.h"
#include "render/objects/mesh/meshes.h"
#include "render/objects/resources/resources.h"
#include "render/objects/resources/sharing.h"
#include "render/renderer.h"

#include <math.h>
#include <string.h>

/// A geometry that moves gets this much room to grow, so that its meshes are seldom sought out.
static const float ROOM_TO_GROW = 1.25F;

static uint32_t corners_of(seam_topology topology)
{
    return 3 - (uint32_t)topology;
}

static uint32_t index_count_of(const seam_geometry_data *data)
{
    return data->indices != NULL ? data->index_count : data->vertex_count;
}

// ---- Checks ----

static bool check_places(const seam_api_call *call, const seam_vertex_data *data, size_t count)
{
    return (count == 0 || seam_call_require(call, data->positions)) &&
           seam_call_check_array(call, data->positions, count * sizeof(seam_vec3), "positions") &&
           seam_call_check_array(call, data->normals, count * sizeof(seam_vec3), "normals") &&
           seam_call_check_array(call, data->tangents, count * sizeof(seam_vec4), "tangents");
}

static bool check_indices(const seam_api_call *call, const seam_geometry_data *data)
{
    if (index_count_of(data) % corners_of(data->topology) != 0) {
        return seam_call_fail(call, SEAM_ERROR_ARGUMENT, "%u corners do not come in groups of %u",
                              index_count_of(data), corners_of(data->topology));
    }
    for (uint32_t i = 0; data->indices != NULL && i < data->index_count; i++) {
        if (data->indices[i] >= data->vertex_count) {
            return seam_call_fail(call, SEAM_ERROR_ARGUMENT, "there is no vertex %u among %u",
                                  data->indices[i], data->vertex_count);
        }
    }
    return true;
}

static bool check_data(const seam_api_call *call, const seam_geometry_data *data)
{
    const size_t count = data->vertex_count;
    if (count > SEAM_MAX_MESH_VERTICES) {
        return seam_call_fail(call, SEAM_ERROR_LIMIT,
                              "%zu vertices pass the limit of 16 million a mesh", count);
    }
    const seam_vertex_data places = {data->positions, data->normals, data->tangents};
    return seam_call_check_choice(call, (int)data->topology, SEAM_TOPOLOGY_POINTS, "topology") &&
           check_places(call, &places, count) && check_indices(call, data) &&
           seam_call_check_array(call, data->uvs[0], count * sizeof(seam_vec2), "uvs") &&
           seam_call_check_array(call, data->uvs[1], count * sizeof(seam_vec2), "uvs") &&
           seam_call_check_array(call, data->colors, count * sizeof(seam_rgba), "colours");
}

// ---- The copy ----

static bool reserve(seam_shared_geometry *shared, const seam_geometry_data *data, bool has_tangents,
                    const seam_allocator *allocator)
{
    seam_triangles *own = &shared->triangles;
    seam_custom_geometry *custom = &shared->custom;
    const seam_parallel_array places[] = {SEAM_PARALLEL(own->positions),
                                          SEAM_PARALLEL(own->normals)};
    const seam_parallel_array mapping[] = {SEAM_PARALLEL(own->uvs), SEAM_PARALLEL(own->tangents)};
    // Room for one at least keeps the pointers from being NULL.
    const uint32_t vertices = data->vertex_count > 0 ? data->vertex_count : 1;
    return seam_reserve_parallel(places, 2, &custom->vertex_capacity, vertices, allocator) &&
           (!has_tangents ||
            seam_reserve_parallel(mapping, 2, &custom->tangent_capacity, vertices, allocator)) &&
           seam_reserve(allocator, &own->indices, &custom->index_capacity,
                        (size_t)index_count_of(data) + 1, sizeof *own->indices);
}

static void copy_places(const seam_shared_geometry *shared, const seam_vertex_data *data)
{
    const seam_triangles *own = &shared->triangles;
    for (uint32_t i = 0; i < own->vertex_count; i++) {
        own->positions[i] = seam_point_within_limits(data->positions[i]);
    }
    if (data->normals != NULL) {
        memcpy(own->normals, data->normals, own->vertex_count * sizeof *own->normals);
    }
    const bool copies_tangents = shared->custom.has_tangents && data->tangents != NULL;
    for (uint32_t i = 0; copies_tangents && i < own->vertex_count; i++) {
        own->tangents[i] = data->tangents[i];
        own->tangents[i].w = data->tangents[i].w < 0 ? -1 : 1;
    }
}

static void copy_data(seam_shared_geometry *shared, const seam_geometry_data *data)
{
    seam_triangles *own = &shared->triangles;
    own->vertex_count = data->vertex_count;
    own->index_count = index_count_of(data);
    for (uint32_t i = 0; i < own->index_count; i++) {
        own->indices[i] = data->indices != NULL ? data->indices[i] : i;
    }
    for (uint32_t i = 0; shared->custom.has_tangents && i < own->vertex_count; i++) {
        own->uvs[i] = data->uvs[0] != NULL ? data->uvs[0][i] : (seam_vec2){0, 0};
    }
    copy_places(shared, &(seam_vertex_data){data->positions, data->normals, data->tangents});
}

static void make_the_rest(const seam_shared_geometry *shared, bool has_normals, bool has_tangents)
{
    seam_triangles faces = shared->triangles;
    faces.index_count = shared->custom.topology == SEAM_TOPOLOGY_TRIANGLES ? faces.index_count : 0;
    if (!has_normals) {
        seam_triangles_make_normals(&faces);
    }
    if (shared->custom.has_tangents && !has_tangents) {
        seam_triangles_make_tangents(&faces);
    }
}

static void measure(seam_renderer *renderer, uint32_t slot)
{
    seam_shared_geometry *shared = seam_resources_geometry(renderer->resources, slot);
    seam_box3 bounds = seam_box3_empty();
    for (uint32_t i = 0; i < shared->triangles.vertex_count; i++) {
        seam_box3_include(&bounds, shared->triangles.positions[i]);
    }
    shared->bounds = bounds;
    const float least = 1e-6F;
    const float radius =
        shared->triangles.index_count > 0 ? fmaxf(seam_box3_radius(&bounds), least) : 0;
    const float before = shared->custom.radius;
    if (radius > before || radius < before / 2) {
        shared->custom.radius = before > 0 ? radius * ROOM_TO_GROW : radius;
        if (shared->share.users > 1) {
            seam_meshes_follow_geometry(renderer, slot);
        }
    }
}

// ---- The adapter's copy ----

static bool upload(const seam_api_call *call, seam_shared_geometry *shared, seam_geometry_data data)
{
    seam_renderer *renderer = call->renderer;
    const seam_triangles *own = &shared->triangles;
    data.positions = own->positions;
    data.normals = own->normals;
    data.tangents = shared->custom.has_tangents ? own->tangents : NULL;
    data.indices = own->indices;
    data.index_count = own->index_count;
    if (data.colors != NULL && !seam_renderer_ask_for(renderer, SEAM_FEATURE_VERTEX_COLORS)) {
        data.colors = NULL;
    }
    const bool is_solid = data.topology == SEAM_TOPOLOGY_TRIANGLES;
    if (!is_solid && !seam_renderer_ask_for(renderer, SEAM_FEATURE_LINES)) {
        data.topology = SEAM_TOPOLOGY_TRIANGLES;
        data.index_count = 0;
    }
    seam_error cause;
    shared->levels[0].triangle_count = is_solid ? own->index_count / 3 : 0;
    if (renderer->adapter->set_geometry(renderer->engine, shared->levels[0].geometry, &data,
                                        seam_adapter_error(&cause))) {
        return true;
    }
    // The adapter's copy is now of unknown size, so that no vertices may be moved in it.
    shared->triangles.vertex_count = 0;
    shared->triangles.index_count = 0;
    return seam_call_pass_on(call, &cause);
}

static float largest_magnitude(const void *floats, size_t count, float least)
{
    for (size_t i = 0; floats != NULL && i < count; i++) {
        const float magnitude = fabsf(((const float *)floats)[i]);
        least = magnitude > least ? magnitude : least;
    }
    return least;
}

/// A shader may move vertices by their uvs and colours, so the room that meshes need follows those.
static void measure_attributes(seam_renderer *renderer, uint32_t slot,
                               const seam_geometry_data *data)
{
    seam_custom_geometry *custom = &seam_resources_geometry(renderer->resources, slot)->custom;
    float largest = largest_magnitude(data->colors, (size_t)data->vertex_count * 4, 1);
    for (uint32_t set = 0; set < SEAM_UV_SETS; set++) {
        largest = largest_magnitude(data->uvs[set], (size_t)data->vertex_count * 2, largest);
    }
    const bool has_grown = custom->largest_attribute > 0 && largest > custom->largest_attribute;
    custom->largest_attribute = fmaxf(largest, custom->largest_attribute);
    if (has_grown) {
        seam_meshes_follow_geometry(renderer, slot);
    }
}

bool seam_custom_geometry_set(const seam_api_call *call, uint32_t slot,
                              const seam_geometry_data *data, seam_tangent_rule tangents)
{
    seam_renderer *renderer = call->renderer;
    seam_shared_geometry *shared = seam_resources_geometry(renderer->resources, slot);
    const bool has_tangents =
        data->tangents != NULL || (data->uvs[0] != NULL && tangents == SEAM_TANGENTS_MADE);
    if (!check_data(call, data)) {
        return false;
    }
    if (!reserve(shared, data, has_tangents, &renderer->context.allocator)) {
        return seam_call_out_of_memory(call);
    }
    shared->custom.topology = data->topology;
    shared->custom.has_tangents = has_tangents;
    copy_data(shared, data);
    make_the_rest(shared, data->normals != NULL, data->tangents != NULL);
    const bool uploaded = upload(call, shared, *data);
    measure(renderer, slot);
    measure_attributes(renderer, slot, data);
    renderer->draw_list_is_reusable = false;
    return uploaded;
}

uint32_t seam_custom_geometry_create(const seam_api_call *call, const seam_geometry_data *data,
                                     seam_tangent_rule tangents)
{
    seam_renderer *renderer = call->renderer;
    // No built geometry has a negative length, and the two halves of a count make it unlike any
    // other.
    const uint64_t number = renderer->resources->custom_geometries_made++;
    const seam_geometry_key key = {
        .detail = (uint32_t)number, .length = -1, .has_uvs = number >> 32};
    seam_shared_geometry *shared =
        seam_shares_take(&renderer->resources->geometries, &key, &renderer->context.allocator);
    if (shared == NULL) {
        seam_call_out_of_memory(call);
        return SEAM_NO_SLOT;
    }
    const uint32_t slot = seam_handle_slot(shared->share.id);
    seam_resource *resource = &shared->levels[0].geometry;
    shared->custom.exists = true;
    if (!seam_device_take_id(renderer->device, SEAM_RESOURCE_GEOMETRY, resource)) {
        seam_call_out_of_memory(call);
    } else if (!seam_custom_geometry_set(call, slot, data, tangents)) {
        seam_device_return_id(renderer->device, SEAM_RESOURCE_GEOMETRY, *resource);
    } else {
        shared->level_count = 1;
        return slot;
    }
    seam_resources_drop_geometry(renderer, slot);
    return SEAM_NO_SLOT;
}

bool seam_custom_geometry_moved(const seam_api_call *call, uint32_t slot, bool has_normals,
                                bool has_tangents)
{
    seam_renderer *renderer = call->renderer;
    const seam_shared_geometry *shared = seam_resources_geometry(renderer->resources, slot);
    const seam_triangles *own = &shared->triangles;
    if (own->vertex_count == 0) {
        return true;
    }
    make_the_rest(shared, has_normals, has_tangents);
    measure(renderer, slot);
    const seam_vertex_data places = {own->positions, own->normals,
                                     shared->custom.has_tangents ? own->tangents : NULL};
    seam_error cause;
    return renderer->adapter->move_vertices(renderer->engine, shared->levels[0].geometry, &places,
                                            seam_adapter_error(&cause)) ||
           seam_call_pass_on(call, &cause);
}

static bool move_vertices(const seam_api_call *call, uint32_t slot, const seam_vertex_data *data)
{
    const seam_shared_geometry *shared = seam_resources_geometry(call->renderer->resources, slot);
    if (!check_places(call, data, shared->triangles.vertex_count)) {
        return false;
    }
    copy_places(shared, data);
    return seam_custom_geometry_moved(call, slot, data->normals != NULL, data->tangents != NULL);
}

// ---- The game's own geometry ----

/// What observers see of it.
static seam_vec2 counts_of(const seam_geometry_data *data)
{
    return data != NULL ? (seam_vec2){(float)data->vertex_count, (float)data->index_count}
                        : (seam_vec2){0, 0};
}

seam_geometry seam_geometry_create(seam_renderer *renderer, const seam_geometry_data *data)
{
    const seam_vec2 counts = counts_of(data);
    seam_api_call call = SEAM_CALL_WITH(renderer, 0, &counts);
    const uint32_t geometry = seam_call_require(&call, data)
                                  ? seam_custom_geometry_create(&call, data, SEAM_TANGENTS_MADE)
                                  : SEAM_NO_SLOT;
    seam_geometry_record *record =
        geometry != SEAM_NO_SLOT ? seam_call_add(&call, &renderer->resources->handles) : NULL;
    if (record != NULL) {
        record->geometry = geometry;
    } else {
        seam_resources_drop_geometry(renderer, geometry);
    }
    return (seam_geometry){seam_call_end_create(&call, record != NULL)};
}

bool seam_geometry_destroy(seam_renderer *renderer, seam_geometry geometry)
{
    const seam_geometry_record *record =
        seam_handles_find(&renderer->resources->handles, geometry.id);
    if (record != NULL) {
        seam_resources_drop_geometry(renderer, record->geometry);
    }
    return seam_call_destroy(&SEAM_CALL(renderer, geometry.id), &renderer->resources->handles,
                             NULL);
}

bool seam_geometry_set(seam_renderer *renderer, seam_geometry geometry,
                       const seam_geometry_data *data)
{
    const seam_vec2 counts = counts_of(data);
    const seam_api_call call = SEAM_CALL_WITH(renderer, geometry.id, &counts);
    const seam_geometry_record *record =
        seam_call_begin_read(&call, &renderer->resources->handles, data);
    return seam_call_end(&call,
                         record != NULL && seam_custom_geometry_set(&call, record->geometry, data,
                                                                    SEAM_TANGENTS_MADE));
}

bool seam_geometry_move_vertices(seam_renderer *renderer, seam_geometry geometry,
                                 const seam_vertex_data *data)
{
    const seam_api_call call = SEAM_CALL(renderer, geometry.id);
    const seam_geometry_record *record =
        seam_call_begin_read(&call, &renderer->resources->handles, data);
    return seam_call_end(&call, record != NULL && move_vertices(&call, record->geometry, data));
}

bool seam_geometry_get_bounds(seam_renderer *renderer, seam_geometry geometry, seam_box3 *bounds)
{
    const seam_geometry_record *record = seam_call_begin_read(
        &SEAM_CALL(renderer, geometry.id), &renderer->resources->handles, bounds);
    if (record != NULL) {
        *bounds = seam_resources_geometry(renderer->resources, record->geometry)->bounds;
    }
    return record != NULL;
}

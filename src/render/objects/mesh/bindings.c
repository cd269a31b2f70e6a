#include "render/objects/mesh/bindings.h"

#include "assets/internal.h"
#include "render/effects/instances.h"
#include "render/frame/draw_list.h"
#include "render/internal.h"
#include "render/objects/mesh/meshes.h"
#include "render/objects/resources/shaders.h"
#include "render/objects/resources/textures.h"
#include "render/renderer.h"

#include <math.h>

/// A reach beyond this means that nothing in the shader bounds it. The mesh is then given so much
/// room, or ten times its radius: more would leave a shadow map's depths too coarse.
static const float UNBOUNDED = 1e9F;
static const float ROOM_WITHOUT_BOUND = 1000;

void seam_bindings_release(seam_bindings *bindings, const seam_allocator *allocator)
{
    seam_handles_release(&bindings->pool, allocator);
    seam_free(allocator, bindings->rows);
    seam_free(allocator, bindings->instances);
}

static seam_binding *binding_of(const seam_renderer *renderer, uint32_t mesh)
{
    const uint32_t slot = renderer->nodes.links[mesh].binding;
    return slot != SEAM_NO_SLOT ? seam_handles_at(&renderer->bindings->pool, slot) : NULL;
}

static const seam_shader_program *program_of(const seam_renderer *renderer, uint32_t mesh)
{
    return &seam_shaders_get(renderer, seam_meshes_key(renderer, mesh)->shader)->program;
}

static const seam_instance_set *set_of(const seam_renderer *renderer, uint32_t mesh)
{
    return renderer->nodes.traits[mesh].flags & SEAM_NODE_INSTANCED
               ? seam_instance_set_of(&renderer->instance_sets, &renderer->nodes, mesh)
               : NULL;
}

// ---- Room for moved vertices ----

static float moved_radius(const seam_renderer *renderer, const seam_binding *binding)
{
    const uint32_t mesh = binding->mesh;
    const seam_node_traits *traits = &renderer->nodes.traits[mesh];
    if (!(traits->flags & SEAM_NODE_DISPLACED) || binding->rest_radius == 0) {
        return binding->rest_radius;
    }
    const seam_shared_geometry *geometry =
        seam_resources_geometry(renderer->resources, traits->geometry);
    // A custom geometry's radius holds while its vertices move, and its bounds do not.
    const float own = geometry->custom.exists ? geometry->custom.radius : 0;
    const seam_box3 *box = &geometry->bounds;
    const seam_vec3 extent = {fmaxf(fmaxf(-box->low.x, box->high.x), own),
                              fmaxf(fmaxf(-box->low.y, box->high.y), own),
                              fmaxf(fmaxf(-box->low.z, box->high.z), own)};
    const seam_instance_set *set = set_of(renderer, mesh);
    const seam_vec3 size = set != NULL ? set->size : seam_nodes_at(&renderer->nodes, mesh)->size;
    const seam_vec3 reach = seam_shader_program_reach(
        program_of(renderer, mesh), renderer->bindings->rows[seam_handle_slot(binding->id)].floats,
        size, extent, fmaxf(geometry->custom.largest_attribute, 1));
    const float radius = set != NULL
                             ? binding->rest_radius + binding->stretch * seam_vec3_length(reach)
                             : seam_vec3_length(seam_vec3_multiply(reach, size));
    return radius < UNBOUNDED ? fmaxf(radius, binding->rest_radius)
                              : fmaxf(ROOM_WITHOUT_BOUND, 10 * binding->rest_radius);
}

static float largest_stretch(const seam_instance_set *set)
{
    float largest = 0;
    for (uint32_t i = 0; set != NULL && i < set->count; i++) {
        float sum = 0;
        for (uint32_t part = 0; part < 12; part++) {
            sum += set->matrices[i].m[part] * set->matrices[i].m[part];
        }
        largest = sum > largest ? sum : largest;
    }
    return sqrtf(largest);
}

void seam_bindings_follow_shape(seam_renderer *renderer, uint32_t mesh)
{
    seam_binding *binding = binding_of(renderer, mesh);
    if (binding != NULL) {
        seam_mesh_node *node = seam_nodes_at(&renderer->nodes, mesh);
        binding->rest_radius = node->radius;
        binding->stretch = largest_stretch(set_of(renderer, mesh));
        node->radius = moved_radius(renderer, binding);
    }
}

// ---- Uniforms ----

static void write_row(seam_renderer *renderer, const seam_binding *binding)
{
    const seam_shader_program *program = program_of(renderer, binding->mesh);
    const bool is_linear =
        seam_meshes_key(renderer, binding->mesh)->shading >= SEAM_SHADING_UNLIT_LINEAR;
    float *row = renderer->bindings->rows[seam_handle_slot(binding->id)].floats;
    memcpy(row, binding->values, sizeof binding->values);
    for (uint32_t i = 0; is_linear && i < program->uniform_count; i++) {
        const seam_shader_uniform *uniform = &program->uniforms[i];
        if (uniform->is_color && uniform->count > 0) {
            float *first = &row[uniform->first];
            const seam_rgb light = seam_rgb_to_linear((seam_rgb){first[0], first[1], first[2]});
            memcpy(first, &light, sizeof light);
        }
    }
    seam_mesh_node *node = seam_nodes_at(&renderer->nodes, binding->mesh);
    const float radius = moved_radius(renderer, binding);
    if (radius != node->radius) {
        node->radius = radius;
        seam_nodes_moved(&renderer->nodes, binding->mesh);
    }
}

void seam_bindings_follow_material(seam_renderer *renderer, uint32_t mesh)
{
    const seam_binding *binding = binding_of(renderer, mesh);
    if (binding != NULL) {
        write_row(renderer, binding);
    }
}

/// The uniform of the call's mesh, if it is of this sort; or NULL, which is reported.
static const seam_shader_uniform *find_uniform(const seam_api_call *call, const char *name,
                                               bool is_texture)
{
    const seam_renderer *renderer = call->renderer;
    const uint32_t mesh = seam_handle_slot(call->object);
    if (seam_call_begin_read(call, &renderer->nodes.pool, name) == NULL) {
        return NULL;
    }
    const seam_shader_uniform *uniform =
        binding_of(renderer, mesh) != NULL
            ? seam_shader_program_find(program_of(renderer, mesh), name)
            : NULL;
    if (uniform == NULL || (uniform->kind == SEAM_UNIFORM_TEXTURE) != is_texture) {
        seam_call_fail(call, SEAM_ERROR_NOT_FOUND, "the mesh has no shader with a %s \"%.80s\"",
                       is_texture ? "sampler2D" : "numeric uniform", name);
        return NULL;
    }
    return uniform;
}

static bool set_uniform(const seam_api_call *call, const seam_shader_uniform *uniform,
                        const float *values, uint32_t count)
{
    if (count != 0 && count != uniform->count) {
        return seam_call_fail(call, SEAM_ERROR_ARGUMENT, "\"%s\" takes %u numbers, not %u",
                              uniform->name, uniform->count, count);
    }
    if (count != 0 && (!seam_call_require(call, values) ||
                       !seam_call_check_array(call, values, count * sizeof *values, "values"))) {
        return false;
    }
    const uint32_t mesh = seam_handle_slot(call->object);
    const float *given =
        count != 0 ? values : &program_of(call->renderer, mesh)->defaults[uniform->first];
    float wanted[4];
    for (uint32_t i = 0; i < uniform->count; i++) {
        wanted[i] = seam_uniform_settle(uniform, given[i]);
    }
    seam_binding *binding = binding_of(call->renderer, mesh);
    const size_t size = uniform->count * sizeof *wanted;
    if (!seam_same_bytes(&binding->values[uniform->first], wanted, size)) {
        memcpy(&binding->values[uniform->first], wanted, size);
        write_row(call->renderer, binding);
    }
    return true;
}

bool seam_mesh_set_uniform(seam_renderer *renderer, seam_mesh mesh, const char *name,
                           const float *values, uint32_t count)
{
    const float number = (float)count;
    const seam_api_call call = SEAM_CALL_WITH(renderer, mesh.id, &number);
    const seam_shader_uniform *uniform = find_uniform(&call, name, false);
    return seam_call_end(&call, uniform != NULL && set_uniform(&call, uniform, values, count));
}

bool seam_mesh_set_uniform_texture(seam_renderer *renderer, seam_mesh mesh, const char *name,
                                   seam_texture texture)
{
    const seam_api_call call = {renderer, __func__, mesh.id, texture.id};
    const seam_shader_uniform *uniform = find_uniform(&call, name, true);
    if (uniform == NULL || (texture.id != 0 && !seam_textures_check(&call, texture.id))) {
        return seam_call_end(&call, false);
    }
    seam_material_key key = *seam_meshes_key(renderer, seam_handle_slot(mesh.id));
    key.shader_textures[uniform->first] = texture.id;
    return seam_call_end(&call, seam_meshes_set_key(&call, seam_handle_slot(mesh.id), &key));
}

// ---- Binding and unbinding ----

void seam_bindings_remove(seam_renderer *renderer, uint32_t mesh)
{
    const seam_binding *binding = binding_of(renderer, mesh);
    if (binding != NULL) {
        const float radius = binding->rest_radius;
        seam_handles_remove(&renderer->bindings->pool, seam_handle_slot(binding->id));
        renderer->nodes.links[mesh].binding = SEAM_NO_SLOT;
        seam_meshes_set_flag(renderer, mesh, SEAM_NODE_DISPLACED, false);
        seam_meshes_set_radius(renderer, mesh, radius);
    }
}

static seam_binding *add_binding(const seam_api_call *call)
{
    seam_bindings *bindings = call->renderer->bindings;
    const seam_allocator *allocator = &call->renderer->context.allocator;
    seam_binding *binding = seam_reserve(allocator, &bindings->rows, &bindings->row_capacity,
                                         bindings->pool.slot_count + 1, sizeof *bindings->rows)
                                ? seam_handles_add(&bindings->pool, allocator)
                                : NULL;
    if (binding == NULL) {
        seam_call_out_of_memory(call);
    } else {
        bindings->rows[seam_handle_slot(binding->id)] = (seam_uniform_row){0};
    }
    return binding;
}

/// Gives a mesh a key with another shader, or with none.
static bool bind(const seam_api_call *call, uint32_t mesh, const seam_material_key *key,
                 const float *values)
{
    seam_renderer *renderer = call->renderer;
    seam_binding *binding = key->shader != 0 ? add_binding(call) : NULL;
    if ((key->shader != 0 && binding == NULL) || !seam_meshes_set_key(call, mesh, key)) {
        if (binding != NULL) {
            seam_handles_remove(&renderer->bindings->pool, seam_handle_slot(binding->id));
        }
        return false;
    }
    seam_bindings_remove(renderer, mesh);
    if (binding == NULL) {
        return true;
    }
    binding->mesh = mesh;
    memcpy(binding->values, values, sizeof binding->values);
    renderer->nodes.links[mesh].binding = seam_handle_slot(binding->id);
    const uint64_t writes = program_of(renderer, mesh)->vertex.writes;
    seam_meshes_set_flag(renderer, mesh, SEAM_NODE_DISPLACED,
                         seam_shader_has_slots(writes, SEAM_SHADER_POSITION, 3));
    seam_meshes_set_radius(renderer, mesh, seam_nodes_at(&renderer->nodes, mesh)->radius);
    write_row(renderer, binding);
    return true;
}

bool seam_mesh_set_shader(seam_renderer *renderer, seam_mesh mesh, seam_shader shader)
{
    const seam_api_call call = {renderer, __func__, mesh.id, shader.id};
    const seam_shader_record *record = seam_shaders_get(renderer, shader.id);
    if (seam_call_begin(&call, &renderer->nodes.pool) == NULL) {
        return seam_call_end(&call, false);
    }
    if (shader.id != 0 && (record == NULL || !record->is_claimed)) {
        return seam_call_end(&call, seam_call_fail_handle(&call, SEAM_HANDLE_SHADER, shader.id));
    }
    seam_material_key key = *seam_meshes_key(renderer, seam_handle_slot(mesh.id));
    const bool has_it = key.shader == shader.id;
    key.shader = shader.id;
    memset(key.shader_textures, 0, sizeof key.shader_textures);
    return seam_call_end(&call, has_it || bind(&call, seam_handle_slot(mesh.id), &key,
                                               record != NULL ? record->program.defaults : NULL));
}

seam_shader seam_mesh_shader(const seam_renderer *renderer, seam_mesh mesh)
{
    return (seam_shader){seam_mesh_exists(renderer, mesh)
                             ? seam_meshes_key(renderer, seam_handle_slot(mesh.id))->shader
                             : 0};
}

bool seam_bindings_copy(const seam_api_call *call, uint32_t mesh, uint32_t source)
{
    const seam_binding *original = binding_of(call->renderer, source);
    if (original == NULL) {
        return true;
    }
    // Adding a binding may move the others.
    const seam_binding copy = *original;
    seam_material_key key = *seam_meshes_key(call->renderer, mesh);
    seam_material_key_keep_shader(&key, seam_meshes_key(call->renderer, source));
    return bind(call, mesh, &key, copy.values);
}

// ---- Frames ----

void seam_bindings_set_time(seam_bindings *bindings, double seconds)
{
    const double within =
        seconds - SEAM_SHADER_TIME_PERIOD * floor(seconds / SEAM_SHADER_TIME_PERIOD);
    bindings->time = within > 0 && within < SEAM_SHADER_TIME_PERIOD ? within : 0;
}

bool seam_renderer_set_time(seam_renderer *renderer, double seconds)
{
    const float number = (float)seconds;
    const seam_api_call call = SEAM_CALL_WITH(renderer, 0, &number);
    const bool accepted = seam_call_check_numbers(&call);
    if (accepted) {
        seam_bindings_set_time(renderer->bindings, seconds);
    }
    return seam_call_end(&call, accepted);
}

static void write_instances(const seam_renderer *renderer, const seam_binding *binding)
{
    const seam_draw_list *list = renderer->draw_list;
    seam_shader_instance *instances = renderer->bindings->instances;
    const float row = (float)seam_handle_slot(binding->id);
    const seam_instance_set *set = set_of(renderer, binding->mesh);
    const uint32_t instance = renderer->nodes.instances[binding->mesh];
    if (set != NULL) {
        for (uint32_t i = 0; i < set->count; i++) {
            instances[set->first_instance + i] = (seam_shader_instance){set->size, row};
        }
    } else if (instance >= list->set_instance_count && instance < list->instance_count &&
               list->slots[instance] == binding->mesh) {
        instances[instance] =
            (seam_shader_instance){seam_nodes_at(&renderer->nodes, binding->mesh)->size, row};
    }
}

bool seam_bindings_fill(seam_renderer *renderer, seam_frame *frame)
{
    seam_bindings *bindings = renderer->bindings;
    frame->time = (float)bindings->time;
    if (bindings->pool.live_count == 0 || !renderer->capabilities.shaders) {
        return true;
    }
    const uint32_t before = bindings->instance_capacity;
    if (!seam_reserve(&renderer->context.allocator, &bindings->instances,
                      &bindings->instance_capacity, renderer->draw_list->instance_capacity,
                      sizeof *bindings->instances)) {
        return false;
    }
    memset(&bindings->instances[before], 0,
           (bindings->instance_capacity - before) * sizeof *bindings->instances);
    SEAM_FOR_EACH_LIVE (const seam_binding, binding, &bindings->pool) {
        write_instances(renderer, binding);
    }
    frame->shader_instances = bindings->instances;
    frame->uniform_rows = bindings->rows;
    frame->uniform_row_count = bindings->pool.slot_count;
    return true;
}

// Making meshes, and how they look.
#include "render/objects/mesh/meshes.h"
#include "render/objects/model/models.h"
#include "render/objects/resources/materials.h"
#include "render/objects/resources/resources.h"
#include "render/renderer.h"

enum {
    SHAPE_NUMBERS = 13
};

/// The arguments of seam_mesh_create as observers see them.
typedef struct mesh_numbers {
    float shape[SHAPE_NUMBERS];
    seam_material_numbers material;
} mesh_numbers;

/// No shape reads as the primitive -1.
static mesh_numbers numbers_of(const seam_shape *shape)
{
    if (shape == NULL) {
        return (mesh_numbers){.shape = {-1}};
    }
    return (mesh_numbers){
        .shape = {(float)shape->primitive, shape->width, shape->height, shape->depth,
                  shape->diameter, shape->diameter_top, shape->diameter_bottom, shape->radius,
                  shape->thickness, (float)shape->segments, (float)shape->tessellation,
                  (float)shape->subdivisions, shape->pivot_at_bottom ? 1 : 0},
    };
}

static bool show_geometry(const seam_api_call *call, uint32_t slot)
{
    if (call->other == 0) {
        return seam_meshes_set_shape(call, slot, NULL);
    }
    const seam_geometry_record *record =
        seam_call_find(call, &call->renderer->resources->handles, call->other);
    return record != NULL && seam_meshes_set_custom_geometry(call, slot, record->geometry);
}

/// Shows the shape if there is one, and else the geometry that is the call's `other`.
static seam_mesh create(seam_api_call call, const seam_shape *shape, const seam_material *material)
{
    mesh_numbers numbers = numbers_of(shape);
    const seam_material chosen = material != NULL ? *material : seam_material_defaults();
    numbers.material = seam_material_to_numbers(&chosen);
    call.numbers = &numbers;
    call.numbers_size = sizeof numbers;
    const uint32_t slot =
        seam_call_check_numbers(&call) ? seam_meshes_add(&call, &chosen, 0) : SEAM_NO_SLOT;
    const bool made =
        slot != SEAM_NO_SLOT &&
        (shape != NULL ? seam_meshes_set_shape(&call, slot, shape) : show_geometry(&call, slot));
    call.object = seam_meshes_handle(call.renderer, slot).id;
    if (!made) {
        seam_meshes_remove(call.renderer, slot);
    }
    return (seam_mesh){seam_call_end_create(&call, made)};
}

/// Whether the call's mesh is the game's to destroy or reshape; reports it if not.
static bool is_the_games(const seam_api_call *call)
{
    const uint32_t flags = call->renderer->nodes.traits[seam_handle_slot(call->object)].flags;
    return !(flags & SEAM_NODE_OWNED) ||
           seam_call_fail(call, SEAM_ERROR_ARGUMENT,
                          "the mesh belongs to a label, a line set, a thin field or a model");
}

seam_mesh seam_mesh_create_from_geometry(seam_renderer *renderer, seam_geometry geometry,
                                         const seam_material *material)
{
    return create((seam_api_call){renderer, __func__, .other = geometry.id}, NULL, material);
}

seam_mesh seam_mesh_create(seam_renderer *renderer, const seam_shape *shape,
                           const seam_material *material)
{
    return create(SEAM_CALL(renderer, 0), shape, material);
}

bool seam_mesh_destroy(seam_renderer *renderer, seam_mesh mesh)
{
    const seam_api_call call = SEAM_CALL(renderer, mesh.id);
    const bool found =
        seam_call_begin_destroy(&call, &renderer->nodes.pool) != NULL && is_the_games(&call);
    if (found) {
        seam_meshes_remove(renderer, seam_handle_slot(mesh.id));
    }
    return seam_call_end(&call, found);
}

bool seam_mesh_exists(const seam_renderer *renderer, seam_mesh mesh)
{
    return seam_handles_find(&renderer->nodes.pool, mesh.id) != NULL;
}

bool seam_mesh_set_shape(seam_renderer *renderer, seam_mesh mesh, const seam_shape *shape)
{
    const mesh_numbers numbers = numbers_of(shape);
    const seam_api_call call = SEAM_CALL_WITH(renderer, mesh.id, &numbers.shape);
    return seam_call_end(&call, seam_call_begin(&call, &renderer->nodes.pool) != NULL &&
                                    is_the_games(&call) &&
                                    seam_meshes_set_shape(&call, seam_handle_slot(mesh.id), shape));
}

bool seam_mesh_set_geometry(seam_renderer *renderer, seam_mesh mesh, seam_geometry geometry)
{
    const seam_api_call call = {renderer, __func__, mesh.id, geometry.id};
    return seam_call_end(&call, seam_call_begin(&call, &renderer->nodes.pool) != NULL &&
                                    is_the_games(&call) &&
                                    show_geometry(&call, seam_handle_slot(mesh.id)));
}

bool seam_mesh_set_color(seam_renderer *renderer, seam_mesh mesh, seam_rgba color)
{
    const seam_api_call call = SEAM_CALL_WITH(renderer, mesh.id, &color);
    const bool found = seam_call_begin(&call, &renderer->nodes.pool) != NULL;
    if (found) {
        seam_meshes_set_color(renderer, seam_handle_slot(mesh.id), color);
    }
    return seam_call_end(&call, found);
}

bool seam_mesh_set_material(seam_renderer *renderer, seam_mesh mesh, const seam_material *material)
{
    const seam_material chosen = material != NULL ? *material : seam_material_defaults();
    const seam_material_numbers numbers = seam_material_to_numbers(&chosen);
    const seam_api_call call = SEAM_CALL_WITH(renderer, mesh.id, &numbers);
    const uint32_t slot = seam_handle_slot(mesh.id);
    return seam_call_end(&call, seam_call_begin(&call, &renderer->nodes.pool) != NULL &&
                                    seam_meshes_set_material(&call, slot, &chosen));
}

bool seam_mesh_get_material(seam_renderer *renderer, seam_mesh mesh, seam_material *material)
{
    if (!seam_call_begin_read(&SEAM_CALL(renderer, mesh.id), &renderer->nodes.pool, material)) {
        return false;
    }
    const uint32_t slot = seam_handle_slot(mesh.id);
    *material =
        seam_material_from_key(seam_meshes_key(renderer, slot), renderer->nodes.colors[slot]);
    return true;
}

static bool switch_flag(seam_api_call call, uint32_t flag, bool set)
{
    const float number = set ? 1 : 0;
    call.numbers = &number;
    call.numbers_size = sizeof number;
    const bool found = seam_call_begin(&call, &call.renderer->nodes.pool) != NULL;
    if (found) {
        seam_meshes_set_flag(call.renderer, seam_handle_slot(call.object), flag, set);
    }
    if (found && flag == SEAM_NODE_SHOWN) {
        seam_models_follow_visibility(call.renderer, seam_handle_slot(call.object));
    }
    return seam_call_end(&call, found);
}

bool seam_mesh_set_visible(seam_renderer *renderer, seam_mesh mesh, bool visible)
{
    return switch_flag(SEAM_CALL(renderer, mesh.id), SEAM_NODE_SHOWN, visible);
}

bool seam_mesh_get_visible(seam_renderer *renderer, seam_mesh mesh, bool *visible)
{
    if (!seam_call_begin_read(&SEAM_CALL(renderer, mesh.id), &renderer->nodes.pool, visible)) {
        return false;
    }
    *visible = renderer->nodes.traits[seam_handle_slot(mesh.id)].flags & SEAM_NODE_SHOWN;
    return true;
}

bool seam_mesh_set_receives_shadows(seam_renderer *renderer, seam_mesh mesh, bool receives)
{
    return switch_flag(SEAM_CALL(renderer, mesh.id), SEAM_NODE_RECEIVES, receives);
}

bool seam_mesh_set_glows(seam_renderer *renderer, seam_mesh mesh, bool glows)
{
    const float number = glows ? 1 : 0;
    const seam_api_call call = SEAM_CALL_WITH(renderer, mesh.id, &number);
    const uint32_t top = seam_handle_slot(mesh.id);
    bool done = seam_call_begin(&call, &renderer->nodes.pool) != NULL;
    for (uint32_t slot = top; done && slot != SEAM_NO_SLOT;
         slot = seam_nodes_next_below(&renderer->nodes, top, slot)) {
        done = seam_meshes_set_glows(&call, slot, glows);
    }
    return seam_call_end(&call, done);
}

bool seam_mesh_set_options(seam_renderer *renderer, seam_mesh mesh,
                           const seam_mesh_options *options)
{
    const seam_mesh_options chosen = options != NULL ? *options : (seam_mesh_options){0};
    const float numbers[] = {(float)chosen.billboard, chosen.on_top, chosen.infinite_distance,
                             chosen.ignores_picking};
    const seam_api_call call = SEAM_CALL_WITH(renderer, mesh.id, &numbers);
    const bool accepted =
        seam_call_begin(&call, &renderer->nodes.pool) != NULL &&
        seam_call_check_choice(&call, (int)chosen.billboard, SEAM_BILLBOARD_Y, "kind of billboard");
    if (accepted) {
        seam_meshes_set_options(renderer, seam_handle_slot(mesh.id), &chosen);
    }
    return seam_call_end(&call, accepted);
}

bool seam_mesh_get_options(seam_renderer *renderer, seam_mesh mesh, seam_mesh_options *options)
{
    if (!seam_call_begin_read(&SEAM_CALL(renderer, mesh.id), &renderer->nodes.pool, options)) {
        return false;
    }
    const uint32_t flags = renderer->nodes.traits[seam_handle_slot(mesh.id)].flags;
    *options = (seam_mesh_options){
        .billboard = flags & SEAM_NODE_FACES_VIEWER ? SEAM_BILLBOARD_ALL : SEAM_BILLBOARD_NONE,
        .on_top = flags & SEAM_NODE_ON_TOP,
        .infinite_distance = flags & SEAM_NODE_AT_INFINITY,
        .ignores_picking = flags & SEAM_NODE_IGNORES_PICKING,
    };
    if (flags & SEAM_NODE_TURNS_TO_VIEWER) {
        options->billboard = SEAM_BILLBOARD_Y;
    }
    return true;
}

#include "render/objects/mesh/meshes.h"

#include "assets/internal.h"
#include "math/internal.h"
#include "render/effects/instances.h"
#include "render/internal.h"
#include "render/objects/cameras.h"
#include "render/objects/lights.h"
#include "render/objects/mesh/bindings.h"
#include "render/objects/resources/materials.h"
#include "render/objects/resources/resources.h"
#include "render/objects/resources/shaders.h"
#include "render/renderer.h"

const seam_material_key *seam_meshes_key(const seam_renderer *renderer, uint32_t slot)
{
    return &seam_resources_material(renderer->resources, renderer->nodes.traits[slot].material)
                ->key;
}

static bool share_material(const seam_api_call *call, uint32_t slot, const seam_material_key *key)
{
    seam_renderer *renderer = call->renderer;
    uint32_t *held = &renderer->nodes.traits[slot].material;
    if (*held != SEAM_NO_SLOT &&
        seam_same_bytes(&seam_resources_material(renderer->resources, *held)->key, key,
                        sizeof *key)) {
        return true;
    }
    const uint32_t taken = seam_resources_take_material(call, key);
    if (taken == SEAM_NO_SLOT) {
        return false;
    }
    seam_resources_drop_material(renderer, *held);
    *held = taken;
    renderer->draw_list_is_reusable = false;
    return true;
}

void seam_meshes_set_flag(seam_renderer *renderer, uint32_t slot, uint32_t flag, bool set)
{
    uint32_t *flags = &renderer->nodes.traits[slot].flags;
    const uint32_t changed = *flags ^ seam_flags_with(*flags, flag, set);
    *flags ^= changed;
    renderer->draw_list_is_reusable &= changed == 0;
    if (changed & SEAM_NODE_DRAWABLE) {
        seam_cameras_reframe(renderer->cameras);
    }
}

static bool always_blends(const seam_renderer *renderer, const seam_material_key *key)
{
    return key->blending != SEAM_BLEND_AUTO ||
           (key->shader != 0 &&
            (seam_shaders_get(renderer, key->shader)->program.is_additive ||
             (key->alpha_cutoff <= 0 &&
              seam_shaders_write(renderer, key->shader, SEAM_SHADER_ALPHA, 1))));
}

/// Works out anew whether it is drawn, and whether it is blended.
static void update_look(seam_renderer *renderer, uint32_t slot)
{
    const float alpha = renderer->nodes.colors[slot].a;
    const bool has_shape = seam_nodes_at(&renderer->nodes, slot)->radius > 0;
    const bool is_veiled = renderer->nodes.traits[slot].flags & SEAM_NODE_VEILED;
    seam_meshes_set_flag(renderer, slot, SEAM_NODE_HAS_LOOK, has_shape && alpha > 0 && !is_veiled);
    const bool blends = alpha < 1 || always_blends(renderer, seam_meshes_key(renderer, slot)) ||
                        (renderer->nodes.traits[slot].flags & SEAM_NODE_ON_TOP);
    seam_meshes_set_flag(renderer, slot, SEAM_NODE_BLENDED,
                         blends && seam_renderer_ask_for(renderer, SEAM_FEATURE_BLENDING));
}

void seam_meshes_set_veiled(seam_renderer *renderer, uint32_t slot, bool veiled)
{
    seam_meshes_set_flag(renderer, slot, SEAM_NODE_VEILED, veiled);
    update_look(renderer, slot);
}

void seam_meshes_set_color(seam_renderer *renderer, uint32_t slot, seam_rgba color)
{
    color.a = seam_clamp(color.a, 0, 1);
    if (!seam_same_bytes(&renderer->nodes.colors[slot], &color, sizeof color)) {
        renderer->nodes.colors[slot] = color;
        renderer->nodes.recolored[slot] = true;
        seam_nodes_touch(&renderer->nodes, slot);
    }
    update_look(renderer, slot);
}

bool seam_meshes_set_glows(const seam_api_call *call, uint32_t slot, bool glows)
{
    seam_material_key key = *seam_meshes_key(call->renderer, slot);
    key.glows = glows;
    return share_material(call, slot, &key);
}

/// Only a mesh with maps or a shader pays for uvs, so its geometry follows its material.
static bool needs_uvs(const seam_material_key *key)
{
    return key->has_maps || key->shader != 0;
}

static bool share_material_and_geometry(const seam_api_call *call, uint32_t slot,
                                        const seam_material_key *key)
{
    seam_renderer *renderer = call->renderer;
    uint32_t *held = &renderer->nodes.traits[slot].geometry;
    if (*held == SEAM_NO_SLOT || needs_uvs(seam_meshes_key(renderer, slot)) == needs_uvs(key) ||
        seam_resources_geometry(renderer->resources, *held)->custom.exists) {
        return share_material(call, slot, key);
    }
    seam_geometry_key wanted = seam_resources_geometry(renderer->resources, *held)->key;
    wanted.has_uvs = needs_uvs(key);
    const uint32_t taken = seam_resources_take_geometry(call, &wanted);
    if (taken == SEAM_NO_SLOT || !share_material(call, slot, key)) {
        seam_resources_drop_geometry(renderer, taken);
        return false;
    }
    seam_resources_drop_geometry(renderer, *held);
    *held = taken;
    return true;
}

bool seam_meshes_set_key(const seam_api_call *call, uint32_t slot, const seam_material_key *key)
{
    const bool shared = share_material_and_geometry(call, slot, key);
    update_look(call->renderer, slot);
    return shared;
}

bool seam_meshes_set_material(const seam_api_call *call, uint32_t slot,
                              const seam_material *material)
{
    seam_renderer *renderer = call->renderer;
    seam_material_key key;
    if (!seam_material_to_key(call, material, &key)) {
        return false;
    }
    if (renderer->nodes.traits[slot].material != SEAM_NO_SLOT) {
        key.shape_is_two_sided = seam_meshes_key(renderer, slot)->shape_is_two_sided;
        key.glows = seam_meshes_key(renderer, slot)->glows;
        seam_material_key_keep_shader(&key, seam_meshes_key(renderer, slot));
    }
    if (!share_material_and_geometry(call, slot, &key)) {
        return false;
    }
    seam_bindings_follow_material(renderer, slot);
    const seam_rgb diffuse = material->diffuse;
    seam_meshes_set_color(renderer, slot,
                          (seam_rgba){diffuse.r, diffuse.g, diffuse.b, material->alpha});
    return true;
}

/// No shape gives a fit of no size.
static bool fit_shape(const seam_api_call *call, const seam_shape *shape, seam_shape_fit *fit)
{
    *fit = (seam_shape_fit){0};
    if (shape != NULL && !seam_shape_to_fit(shape, fit)) {
        return seam_call_fail(call, SEAM_ERROR_ARGUMENT, "%d is not a primitive",
                              (int)shape->primitive);
    }
    if (fit->radius < 1 / SEAM_LARGEST_LENGTH || fit->radius > SEAM_LARGEST_LENGTH) {
        *fit = (seam_shape_fit){0};
    }
    fit->size = seam_scale_thicken(fit->size);
    return true;
}

static bool has_fit(const seam_renderer *renderer, uint32_t slot, const seam_shape_fit *fit)
{
    const uint32_t geometry = renderer->nodes.traits[slot].geometry;
    if (geometry == SEAM_NO_SLOT) {
        return fit->radius == 0;
    }
    return seam_same_bytes(&seam_nodes_at(&renderer->nodes, slot)->size, &fit->size,
                           sizeof fit->size) &&
           seam_same_bytes(&seam_resources_geometry(renderer->resources, geometry)->key, &fit->key,
                           sizeof fit->key);
}

/// Takes over one use of `geometry`, also on failure.
static bool show_geometry(const seam_api_call *call, uint32_t slot, uint32_t geometry,
                          const seam_shape_fit *fit)
{
    seam_renderer *renderer = call->renderer;
    seam_material_key key = *seam_meshes_key(renderer, slot);
    key.shape_is_two_sided = fit->two_sided;
    if (!share_material(call, slot, &key)) {
        seam_resources_drop_geometry(renderer, geometry);
        return false;
    }
    seam_mesh_node *node = seam_nodes_at(&renderer->nodes, slot);
    seam_node_traits *traits = &renderer->nodes.traits[slot];
    seam_resources_drop_geometry(renderer, traits->geometry);
    traits->geometry = geometry;
    traits->curvature = fit->radius > 0 ? fit->curvature / fit->radius : 0;
    node->size = fit->size;
    node->radius = fit->radius;
    seam_bindings_follow_shape(renderer, slot);
    seam_nodes_moved(&renderer->nodes, slot);
    update_look(renderer, slot);
    seam_cameras_reframe(renderer->cameras);
    renderer->draw_list_is_reusable = false;
    return true;
}

bool seam_meshes_set_shape(const seam_api_call *call, uint32_t slot, const seam_shape *shape)
{
    seam_shape_fit fit;
    if (!fit_shape(call, shape, &fit)) {
        return false;
    }
    fit.key.has_uvs = needs_uvs(seam_meshes_key(call->renderer, slot));
    if (has_fit(call->renderer, slot, &fit)) {
        return true;
    }
    const bool has_shape = fit.radius > 0;
    const uint32_t geometry =
        has_shape ? seam_resources_take_geometry(call, &fit.key) : SEAM_NO_SLOT;
    return (!has_shape || geometry != SEAM_NO_SLOT) && show_geometry(call, slot, geometry, &fit);
}

bool seam_meshes_set_custom_geometry(const seam_api_call *call, uint32_t slot, uint32_t geometry)
{
    seam_shared_geometry *shared = seam_resources_geometry(call->renderer->resources, geometry);
    const seam_shape_fit fit = {.size = {1, 1, 1}, .radius = shared->custom.radius};
    shared->share.users++;
    return show_geometry(call, slot, geometry, &fit);
}

bool seam_meshes_copy_geometry(const seam_api_call *call, uint32_t slot, uint32_t source)
{
    seam_renderer *renderer = call->renderer;
    const seam_node_traits traits = renderer->nodes.traits[source];
    const seam_mesh_node *node = seam_nodes_at(&renderer->nodes, source);
    const seam_shape_fit fit = {.size = node->size,
                                .radius = node->radius,
                                .curvature = traits.curvature * node->radius,
                                .two_sided = seam_meshes_key(renderer, source)->shape_is_two_sided};
    if (traits.geometry == SEAM_NO_SLOT || (traits.flags & SEAM_NODE_INSTANCED)) {
        return seam_call_fail(call, SEAM_ERROR_ARGUMENT, "that mesh has no shape of its own");
    }
    seam_shared_geometry *shared = seam_resources_geometry(renderer->resources, traits.geometry);
    if (shared->custom.exists) {
        return seam_meshes_set_custom_geometry(call, slot, traits.geometry);
    }
    seam_geometry_key key = shared->key;
    key.has_uvs = needs_uvs(seam_meshes_key(renderer, slot));
    const uint32_t geometry = seam_resources_take_geometry(call, &key);
    return geometry != SEAM_NO_SLOT && show_geometry(call, slot, geometry, &fit);
}

void seam_meshes_set_radius(seam_renderer *renderer, uint32_t slot, float radius)
{
    seam_nodes_at(&renderer->nodes, slot)->radius = radius;
    seam_bindings_follow_shape(renderer, slot);
    seam_nodes_moved(&renderer->nodes, slot);
    update_look(renderer, slot);
}

void seam_meshes_follow_geometry(seam_renderer *renderer, uint32_t geometry)
{
    const seam_nodes *nodes = &renderer->nodes;
    const float radius = seam_resources_geometry(renderer->resources, geometry)->custom.radius;
    for (uint32_t slot = 0; slot < nodes->pool.slot_count; slot++) {
        if (nodes->traits[slot].geometry != geometry ||
            seam_handles_live(&nodes->pool, slot) == NULL) {
            continue;
        }
        if (nodes->traits[slot].flags & SEAM_NODE_INSTANCED) {
            seam_instance_set_changed(renderer,
                                      seam_instance_set_of(&renderer->instance_sets, nodes, slot));
        } else {
            seam_meshes_set_radius(renderer, slot, radius);
        }
    }
}

void seam_meshes_set_options(seam_renderer *renderer, uint32_t slot,
                             const seam_mesh_options *options)
{
    seam_nodes *nodes = &renderer->nodes;
    nodes->follower_count -= (nodes->traits[slot].flags & SEAM_NODE_FOLLOWS_VIEWER) != 0;
    seam_meshes_set_flag(renderer, slot, SEAM_NODE_FACES_VIEWER,
                         options->billboard == SEAM_BILLBOARD_ALL);
    seam_meshes_set_flag(renderer, slot, SEAM_NODE_TURNS_TO_VIEWER,
                         options->billboard == SEAM_BILLBOARD_Y);
    seam_meshes_set_flag(renderer, slot, SEAM_NODE_AT_INFINITY, options->infinite_distance);
    seam_meshes_set_flag(renderer, slot, SEAM_NODE_ON_TOP, options->on_top);
    seam_meshes_set_flag(renderer, slot, SEAM_NODE_IGNORES_PICKING, options->ignores_picking);
    nodes->follower_count += (nodes->traits[slot].flags & SEAM_NODE_FOLLOWS_VIEWER) != 0;
    update_look(renderer, slot);
    seam_nodes_moved(nodes, slot);
}

seam_box3 seam_meshes_unit_bounds(const seam_renderer *renderer, uint32_t slot)
{
    const seam_node_traits *traits = &renderer->nodes.traits[slot];
    if (traits->flags & SEAM_NODE_INSTANCED) {
        return seam_instance_set_of(&renderer->instance_sets, &renderer->nodes, slot)->bounds;
    }
    return traits->geometry != SEAM_NO_SLOT
               ? seam_resources_geometry(renderer->resources, traits->geometry)->bounds
               : seam_box3_empty();
}

void seam_meshes_include_bounds(const seam_renderer *renderer, uint32_t slot, seam_box3 *world)
{
    const seam_box3 bounds = seam_meshes_unit_bounds(renderer, slot);
    seam_mat4 matrix;
    seam_nodes_drawn_matrix(&renderer->nodes, slot, renderer->nodes.traits[slot].flags, &matrix);
    seam_box3_include_placed(world, &bounds, &matrix);
}

// ---- Life ----

uint32_t seam_meshes_add(const seam_api_call *call, const seam_material *material, uint32_t flags)
{
    seam_renderer *renderer = call->renderer;
    seam_mesh_node *node = seam_nodes_add(&renderer->nodes, &renderer->context.allocator);
    if (node == NULL) {
        seam_call_out_of_memory(call);
        return SEAM_NO_SLOT;
    }
    const uint32_t slot = seam_handle_slot(node->id);
    renderer->nodes.traits[slot].flags |= flags;
    if (!seam_meshes_set_material(call, slot, material)) {
        seam_meshes_remove(renderer, slot);
        return SEAM_NO_SLOT;
    }
    return slot;
}

void seam_meshes_remove(seam_renderer *renderer, uint32_t slot)
{
    if (slot == SEAM_NO_SLOT) {
        return;
    }
    seam_casters_remove_all(renderer, slot);
    seam_bindings_remove(renderer, slot);
    seam_resources_drop_geometry(renderer, renderer->nodes.traits[slot].geometry);
    seam_resources_drop_material(renderer, renderer->nodes.traits[slot].material);
    seam_nodes_remove(&renderer->nodes, slot);
    seam_cameras_reframe(renderer->cameras);
    renderer->draw_list_is_reusable = false;
}

seam_mesh seam_meshes_handle(const seam_renderer *renderer, uint32_t slot)
{
    return (seam_mesh){slot != SEAM_NO_SLOT ? seam_nodes_at(&renderer->nodes, slot)->id : 0};
}

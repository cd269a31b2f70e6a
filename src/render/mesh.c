// Making meshes, and how they look.
#include "render/renderer.h"
#include "render/shapes.h"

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

static seam_material_key material_key(const seam_renderer *renderer, uint32_t slot)
{
    return seam_resources_material(&renderer->resources, renderer->nodes.traits[slot].material)
        ->key;
}

static bool share_material(const seam_api_call *call, uint32_t slot, const seam_material_key *key)
{
    seam_renderer *renderer = call->renderer;
    uint32_t *held = &renderer->nodes.traits[slot].material;
    if (*held != SEAM_NO_SLOT &&
        seam_same_bytes(&seam_resources_material(&renderer->resources, *held)->key, key,
                        sizeof *key)) {
        return true;
    }
    const uint32_t taken = seam_resources_take_material(call, key);
    if (taken == SEAM_NO_SLOT) {
        return false;
    }
    seam_resources_drop_material(renderer, *held);
    *held = taken;
    renderer->draw_list.is_reusable = false;
    return true;
}

static void set_flag(seam_renderer *renderer, uint32_t slot, uint32_t flag, bool set)
{
    uint32_t *flags = &renderer->nodes.traits[slot].flags;
    const uint32_t changed = *flags ^ seam_flags_with(*flags, flag, set);
    *flags ^= changed;
    renderer->draw_list.is_reusable &= changed == 0;
    if (changed & SEAM_NODE_DRAWABLE) {
        seam_cameras_reframe(&renderer->cameras);
    }
}

static void update_look(seam_renderer *renderer, uint32_t slot)
{
    const float alpha = renderer->nodes.colors[slot].a;
    const bool has_shape = seam_nodes_at(&renderer->nodes, slot)->radius > 0;
    set_flag(renderer, slot, SEAM_NODE_HAS_LOOK, has_shape && alpha > 0);
    set_flag(renderer, slot, SEAM_NODE_BLENDED,
             alpha < 1 || material_key(renderer, slot).blending != SEAM_BLEND_AUTO);
}

/// Only a mesh with maps pays for uvs, so its form follows its material.
static bool share_material_and_form(const seam_api_call *call, uint32_t slot,
                                    const seam_material_key *key)
{
    seam_renderer *renderer = call->renderer;
    uint32_t *held = &renderer->nodes.traits[slot].form;
    if (*held == SEAM_NO_SLOT || material_key(renderer, slot).has_maps == key->has_maps) {
        return share_material(call, slot, key);
    }
    seam_form form = seam_resources_form(&renderer->resources, *held)->form;
    form.has_uvs = key->has_maps;
    const uint32_t taken = seam_resources_take_form(call, &form);
    if (taken == SEAM_NO_SLOT || !share_material(call, slot, key)) {
        seam_resources_drop_form(renderer, taken);
        return false;
    }
    seam_resources_drop_form(renderer, *held);
    *held = taken;
    return true;
}

static bool apply_material(const seam_api_call *call, uint32_t slot, const seam_material *material,
                           bool shape_is_two_sided)
{
    seam_renderer *renderer = call->renderer;
    seam_material_key key;
    if (!seam_material_to_key(call, material, &key)) {
        return false;
    }
    const bool is_new = renderer->nodes.traits[slot].material == SEAM_NO_SLOT;
    key.shape_is_two_sided = shape_is_two_sided;
    key.glows = !is_new && material_key(renderer, slot).glows;
    if (!share_material_and_form(call, slot, &key)) {
        return false;
    }
    const seam_rgb diffuse = material->diffuse;
    const seam_rgba color = {diffuse.r, diffuse.g, diffuse.b, seam_clamp(material->alpha, 0, 1)};
    if (!seam_same_bytes(&renderer->nodes.colors[slot], &color, sizeof color)) {
        renderer->nodes.colors[slot] = color;
        seam_nodes_touch(&renderer->nodes, slot);
    }
    update_look(renderer, slot);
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
    const uint32_t form = renderer->nodes.traits[slot].form;
    if (form == SEAM_NO_SLOT) {
        return fit->radius == 0;
    }
    return seam_same_bytes(&seam_nodes_at(&renderer->nodes, slot)->size, &fit->size,
                           sizeof fit->size) &&
           seam_same_bytes(&seam_resources_form(&renderer->resources, form)->form, &fit->form,
                           sizeof fit->form);
}

static bool apply_fit(const seam_api_call *call, uint32_t slot, seam_shape_fit *fit)
{
    seam_renderer *renderer = call->renderer;
    fit->form.has_uvs = material_key(renderer, slot).has_maps;
    if (has_fit(renderer, slot, fit)) {
        return true;
    }
    const bool has_shape = fit->radius > 0;
    const uint32_t form = has_shape ? seam_resources_take_form(call, &fit->form) : SEAM_NO_SLOT;
    seam_material_key key = material_key(renderer, slot);
    key.shape_is_two_sided = fit->two_sided;
    if ((has_shape && form == SEAM_NO_SLOT) || !share_material(call, slot, &key)) {
        seam_resources_drop_form(renderer, form);
        return false;
    }

    seam_mesh_node *node = seam_nodes_at(&renderer->nodes, slot);
    seam_node_traits *traits = &renderer->nodes.traits[slot];
    seam_resources_drop_form(renderer, traits->form);
    traits->form = form;
    traits->curvature = has_shape ? fit->curvature / fit->radius : 0;
    node->size = fit->size;
    node->radius = fit->radius;
    seam_nodes_moved(&renderer->nodes, slot);
    update_look(renderer, slot);
    seam_cameras_reframe(&renderer->cameras);
    renderer->draw_list.is_reusable = false;
    return true;
}

static void remove_mesh(seam_renderer *renderer, uint32_t slot)
{
    seam_casters_remove_all(renderer, slot);
    seam_resources_drop_form(renderer, renderer->nodes.traits[slot].form);
    seam_resources_drop_material(renderer, renderer->nodes.traits[slot].material);
    seam_nodes_remove(&renderer->nodes, slot);
    seam_cameras_reframe(&renderer->cameras);
    renderer->draw_list.is_reusable = false;
}

static uint64_t add_mesh(const seam_api_call *call, const seam_shape *shape,
                         const seam_material *material)
{
    seam_renderer *renderer = call->renderer;
    seam_shape_fit fit;
    if (!seam_call_check_numbers(call) || !fit_shape(call, shape, &fit)) {
        return 0;
    }
    const seam_mesh_node *node = seam_nodes_add(&renderer->nodes, &renderer->context.allocator);
    if (node == NULL) {
        seam_call_out_of_memory(call);
        return 0;
    }
    const uint32_t slot = seam_handle_slot(node->id);
    if (!apply_material(call, slot, material, fit.two_sided) || !apply_fit(call, slot, &fit)) {
        remove_mesh(renderer, slot);
        return 0;
    }
    return node->id;
}

seam_mesh seam_mesh_create(seam_renderer *renderer, const seam_shape *shape,
                           const seam_material *material)
{
    mesh_numbers numbers = numbers_of(shape);
    const seam_material chosen = material != NULL ? *material : seam_material_defaults();
    numbers.material = seam_material_to_numbers(&chosen);
    seam_api_call call = SEAM_CALL_WITH(renderer, 0, &numbers);
    call.object = add_mesh(&call, shape, &chosen);
    seam_call_end(&call, call.object != 0);
    return (seam_mesh){call.object};
}

bool seam_mesh_destroy(seam_renderer *renderer, seam_mesh mesh)
{
    const seam_api_call call = SEAM_CALL(renderer, mesh.id);
    const bool found = seam_call_begin_destroy(&call, &renderer->nodes.pool) != NULL;
    if (found) {
        remove_mesh(renderer, seam_handle_slot(mesh.id));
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
    seam_shape_fit fit;
    return seam_call_end(&call, seam_call_begin(&call, &renderer->nodes.pool) != NULL &&
                                    fit_shape(&call, shape, &fit) &&
                                    apply_fit(&call, seam_handle_slot(mesh.id), &fit));
}

bool seam_mesh_set_material(seam_renderer *renderer, seam_mesh mesh, const seam_material *material)
{
    const seam_material chosen = material != NULL ? *material : seam_material_defaults();
    const seam_material_numbers numbers = seam_material_to_numbers(&chosen);
    const seam_api_call call = SEAM_CALL_WITH(renderer, mesh.id, &numbers);
    const uint32_t slot = seam_handle_slot(mesh.id);
    return seam_call_end(
        &call,
        seam_call_begin(&call, &renderer->nodes.pool) != NULL &&
            apply_material(&call, slot, &chosen, material_key(renderer, slot).shape_is_two_sided));
}

bool seam_mesh_get_material(seam_renderer *renderer, seam_mesh mesh, seam_material *material)
{
    if (!seam_call_begin_read(&SEAM_CALL(renderer, mesh.id), &renderer->nodes.pool, material)) {
        return false;
    }
    const seam_material_key key = material_key(renderer, seam_handle_slot(mesh.id));
    *material = seam_material_from_key(&key, renderer->nodes.colors[seam_handle_slot(mesh.id)]);
    return true;
}

static bool switch_flag(seam_api_call call, uint32_t flag, bool set)
{
    const float number = set ? 1 : 0;
    call.numbers = &number;
    call.numbers_size = sizeof number;
    const bool found = seam_call_begin(&call, &call.renderer->nodes.pool) != NULL;
    if (found) {
        set_flag(call.renderer, seam_handle_slot(call.object), flag, set);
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

/// The mesh after `slot` in a walk over `top` and all below it, or SEAM_NO_SLOT.
static uint32_t next_below(const seam_node_links *links, uint32_t top, uint32_t slot)
{
    if (links[slot].first_child != SEAM_NO_SLOT) {
        return links[slot].first_child;
    }
    while (slot != top && links[slot].next == SEAM_NO_SLOT) {
        slot = links[slot].parent;
    }
    return slot != top ? links[slot].next : SEAM_NO_SLOT;
}

bool seam_mesh_set_glows(seam_renderer *renderer, seam_mesh mesh, bool glows)
{
    const float number = glows ? 1 : 0;
    const seam_api_call call = SEAM_CALL_WITH(renderer, mesh.id, &number);
    const uint32_t top = seam_handle_slot(mesh.id);
    bool done = seam_call_begin(&call, &renderer->nodes.pool) != NULL;
    for (uint32_t slot = top; done && slot != SEAM_NO_SLOT;
         slot = next_below(renderer->nodes.links, top, slot)) {
        seam_material_key key = material_key(renderer, slot);
        key.glows = glows;
        done = share_material(&call, slot, &key);
    }
    return seam_call_end(&call, done);
}

// MeshPrimitive and Shadow, as meshes of the renderer.
#include "components/commons.h"
#include "components/draw.h"
#include "components/mesh/materials.h"

static seam_mesh mesh_of(seam_node node)
{
    return (seam_mesh){node.id};
}

static void attach(void *world, seam_node node, seam_node parent)
{
    seam_mesh_set_parent(seam_world_renderer(world), mesh_of(node), mesh_of(parent));
}

static void detach(void *world, seam_node node)
{
    seam_mesh_destroy(seam_world_renderer(world), mesh_of(node));
}

seam_registry_desc seam_mesh_registry_desc(seam_world *world)
{
    return (seam_registry_desc){attach, detach, world, *seam_world_context(world)};
}

seam_mesh seam_entity_mesh(const seam_world *world, seam_entity entity)
{
    return mesh_of(seam_drawing_node(world, SEAM_DRAWN_MESHES, entity));
}

// ---- The sync ----

typedef struct mesh_state {
    seam_shadow_caster caster;
    seam_light caster_light;
} mesh_state;

static seam_node create(void *user, const seam_sync_view *view)
{
    (void)view;
    const seam_drawing *drawing = user;
    return (seam_node){seam_mesh_create(drawing->renderer, NULL, NULL).id};
}

static void apply_shadow(const seam_drawing *drawing, seam_mesh mesh, const seam_shadow *shadow,
                         mesh_state *state)
{
    const bool casts = shadow != NULL && shadow->cast_shadow;
    const seam_light light = seam_drawing_shadow_light(drawing, shadow);
    if (state->caster.id != 0 && (!casts || light.id != state->caster_light.id)) {
        seam_shadow_caster_destroy(drawing->renderer, state->caster);
        state->caster.id = 0;
    }
    if (casts && state->caster.id == 0) {
        state->caster = seam_shadow_caster_create(drawing->renderer, mesh, light);
        state->caster_light = light;
    }
    seam_mesh_set_receives_shadows(drawing->renderer, mesh,
                                   shadow != NULL && shadow->receive_shadow);
}

static void place_many(void *user, const seam_node *nodes, const void *transforms, uint32_t count)
{
    const seam_drawing *drawing = user;
    // A node is a mesh: each is one id.
    seam_mesh_set_poses(drawing->renderer, (const seam_mesh *)nodes, transforms, count);
}

static void apply(void *user, seam_node node, const seam_sync_view *view)
{
    const seam_drawing *drawing = user;
    const seam_mesh_primitive *primitive = view->renderable;
    const seam_mesh mesh = mesh_of(node);
    const seam_shape shape = seam_arcade_shape_of(primitive);
    const seam_transform offset = {primitive->position, primitive->rotation, {1, 1, 1}};
    // `visible` takes the shape away, which leaves the mesh's own flag to the sync.
    const bool shows = primitive->visible && primitive->auto_create;
    seam_mesh_set_shape(drawing->renderer, mesh, shows ? &shape : NULL);
    seam_materials_apply(drawing->world, mesh, primitive);
    seam_mesh_set_offset(drawing->renderer, mesh, &offset);
    apply_shadow(drawing, mesh, view->selected[0], view->state);
    seam_mesh_set_pose(drawing->renderer, mesh, view->transform);
}

static void set_hidden(void *user, seam_node node, bool hidden)
{
    const seam_drawing *drawing = user;
    seam_mesh_set_visible(drawing->renderer, mesh_of(node), !hidden);
}

const seam_drawer seam_mesh_drawer = {
    .describe_registry = seam_mesh_registry_desc,
    .sync = {.name = "Drawing.meshes",
             .renderable = &seam_mesh_primitive_type,
             .transform = &seam_transform_type,
             .select = {{&seam_shadow_type, .optional = true, .redraws = true}},
             .state_size = sizeof(mesh_state),
             .create = create,
             .apply = apply,
             .place_many = place_many,
             .needs_new_node = seam_drawing_keep_node,
             .set_hidden = set_hidden,
             .interpolates = true},
    .follows_hierarchy = true,
};

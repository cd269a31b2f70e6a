// The selected entity, in the scene.
#include "editor/panels.h"

static seam_mesh model_root(const seam_world *world, seam_entity entity)
{
    const seam_model model = seam_entity_model(world, entity);
    return model.id != 0 ? seam_model_mesh(seam_world_renderer(world), model) : (seam_mesh){0};
}

static seam_entity owner_of(const seam_inspector *inspector, seam_mesh mesh)
{
    for (uint32_t i = 0; i < inspector->tree.count; i++) {
        const seam_entity entity = inspector->tree.entities[i];
        if (seam_entity_mesh(inspector->world, entity).id == mesh.id ||
            model_root(inspector->world, entity).id == mesh.id) {
            return entity;
        }
    }
    return (seam_entity){0};
}

seam_entity seam_selection_pick(seam_inspector *inspector, seam_vec2 point)
{
    seam_renderer *renderer = seam_world_renderer(inspector->world);
    const float ratio = seam_canvas_size(inspector->canvas).pixel_ratio;
    seam_entity owner = {0};
    seam_hit hit;
    if (!seam_renderer_pick(renderer, (seam_vec2){point.x * ratio, point.y * ratio}, NULL, &hit)) {
        return owner;
    }
    // A model's parts hang under its root.
    for (seam_mesh mesh = hit.mesh; mesh.id != 0 && owner.id == 0;) {
        owner = owner_of(inspector, mesh);
        seam_mesh_get_parent(renderer, mesh, &mesh);
    }
    return owner;
}

void seam_selection_outline(const seam_inspector *inspector)
{
    seam_renderer *renderer = seam_world_renderer(inspector->world);
    const seam_mesh primitive = seam_entity_mesh(inspector->world, inspector->selected);
    const seam_mesh mesh =
        primitive.id != 0 ? primitive : model_root(inspector->world, inspector->selected);
    seam_box3 bounds;
    if (mesh.id != 0 && seam_mesh_get_world_bounds(renderer, mesh, &bounds)) {
        seam_renderer_debug_box(renderer, bounds, SEAM_EDITED_COLOR);
    }
}

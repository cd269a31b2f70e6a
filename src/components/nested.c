// What is drawn at a pose of the world, with no node to carry it along when its parent moves.
#include "components/draw.h"

seam_transform seam_drawing_world_pose(const seam_drawing *drawing, const seam_sync_view *view,
                                       const seam_type *type)
{
    return seam_entity_is_enabled(drawing->world, seam_entity_parent(drawing->world, view->entity),
                                  type)
               ? seam_entity_world_pose(drawing->world, view->entity)
               : *(const seam_transform *)view->transform;
}

static void redraw_nested(const seam_drawing *drawing, seam_drawn_kind kind)
{
    const seam_registry *nodes = drawing->registries[kind];
    for (seam_entity entity = seam_registry_next(nodes, (seam_entity){0}); entity.id != 0;
         entity = seam_registry_next(nodes, entity)) {
        if (seam_registry_parent(nodes, entity).id != 0) {
            seam_sync_redraw(drawing->syncs[kind], entity);
        }
    }
}

static void follow_parents(seam_system *system, float dt)
{
    (void)dt;
    redraw_nested(seam_system_user(system), SEAM_DRAWN_POINTS);
    redraw_nested(seam_system_user(system), SEAM_DRAWN_SPOTS);
    redraw_nested(seam_system_user(system), SEAM_DRAWN_SIGNS);
    redraw_nested(seam_system_user(system), SEAM_DRAWN_HEALTH_BARS);
    redraw_nested(seam_system_user(system), SEAM_DRAWN_EYES);
}

const seam_system_desc seam_parent_follower = {
    .name = "Drawing.followParents",
    .phase = SEAM_PHASE_RENDER,
    .priority = 1,
    .unpausable = true,
    .update = follow_parents,
};

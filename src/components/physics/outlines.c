// Debug lines: the colliders of bodies, and what watchers see.
#include "components/draw.h"
#include "components/physics/bodies.h"

static const seam_rgba GREEN = {0.3F, 1, 0.4F, 1};
static const seam_rgba RED = {1, 0.3F, 0.3F, 1};

static void draw_line(void *renderer, seam_vec3 from, seam_vec3 to)
{
    seam_renderer_debug_line(renderer, from, to, GREEN);
}

static void outline_colliders(seam_system *system, float dt)
{
    (void)dt;
    seam_world *world = seam_system_world(system);
    const seam_physics_world *settings = seam_entity_get(
        world, seam_commons_oldest(world, &seam_physics_world_type), &seam_physics_world_type);
    if (settings == NULL || !settings->colliders_visible || seam_world_renderer(world) == NULL) {
        return;
    }
    seam_loop *loop = seam_query_loop(seam_system_query(system));
    while (seam_loop_next_entity(loop)) {
        const seam_body_link *link = loop->values[0];
        if (link->body.id != 0) {
            seam_body_outline(seam_world_physics(world), link->body, draw_line,
                              seam_world_renderer(world));
        }
    }
}

const seam_system_desc seam_collider_outliner = {
    .name = "Drawing.colliders",
    .query.terms = {{&seam_body_link_type}},
    .phase = SEAM_PHASE_RENDER,
    .unpausable = true,
    .update = outline_colliders,
};

static void outline_sight(seam_system *system, const seam_loop *loop, float dt)
{
    (void)dt;
    seam_world *world = seam_system_world(system);
    const seam_line_of_sight *eyes = loop->values[0];
    if (!eyes->shows_rays || eyes->sight == SEAM_SIGHT_UNCHECKED ||
        seam_world_renderer(world) == NULL) {
        return;
    }
    const seam_entity target = seam_commons_oldest_tagged(world, eyes->target_tag);
    if (target.id != 0) {
        seam_renderer_debug_line(
            seam_world_renderer(world), seam_arcade_position(world, loop->entities[0]),
            seam_arcade_position(world, target), eyes->sight == SEAM_SIGHT_SEEN ? GREEN : RED);
    }
}

const seam_system_desc seam_sight_outliner = {
    .name = "Drawing.sight",
    .query.terms = {{&seam_line_of_sight_type}},
    .phase = SEAM_PHASE_RENDER,
    .unpausable = true,
    .each_entity = outline_sight,
};

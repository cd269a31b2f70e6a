// Drawing the colliders, when PhysicsWorld asks for that.
#include "components/physics/bodies.h"

static const seam_rgba OUTLINE_COLOR = {0.3F, 1, 0.4F, 1};

static void draw_line(void *renderer, seam_vec3 from, seam_vec3 to)
{
    seam_renderer_debug_line(renderer, from, to, OUTLINE_COLOR);
}

/// The outlines of flat bodies, which are made anew in each frame.
typedef struct sketch {
    seam_canvas *canvas;
    seam_canvas_node node;
    float width;
} sketch;

static void draw_flat_line(void *user, seam_vec3 from, seam_vec3 to)
{
    const sketch *lines = user;
    if (from.x != to.x || from.y != to.y) {
        seam_canvas_add_line(
            lines->canvas, lines->node,
            &(seam_canvas_line){{from.x, -from.y}, {to.x, -to.y}, OUTLINE_COLOR, lines->width});
    }
}

/// Its lines are a unit of the screen wide, at any zoom.
static bool start_sketch(const seam_world *world, sketch *lines)
{
    if (lines->node.id == 0) {
        *lines =
            (sketch){seam_world_canvas(world), seam_entity_add_overlay(world, (seam_entity){0})};
        seam_vec2 a = {0, 0};
        seam_vec2 b = {1, 0};
        if (lines->node.id != 0) {
            seam_canvas_to_local(lines->canvas, lines->node, a, &a);
            seam_canvas_to_local(lines->canvas, lines->node, b, &b);
        }
        lines->width = seam_vec3_length(seam_vec3_make(b.x - a.x, b.y - a.y, 0));
    }
    return lines->node.id != 0;
}

static void erase_sketch(seam_system *system)
{
    sketch *lines = seam_system_state(system);
    if (lines->node.id != 0 && seam_world_canvas(seam_system_world(system)) == lines->canvas) {
        seam_canvas_remove(lines->canvas, lines->node);
    }
    *lines = (sketch){0};
}

static void outline_body(seam_system *system, seam_entity entity, seam_body body)
{
    const seam_world *world = seam_system_world(system);
    if (body.id == 0) {
        return;
    }
    if (!seam_entity_is_flat(world, entity)) {
        seam_body_outline(seam_world_physics(world), body, draw_line, seam_world_renderer(world));
    } else if (start_sketch(world, seam_system_state(system))) {
        seam_body_outline(seam_world_physics(world), body, draw_flat_line,
                          seam_system_state(system));
    }
}

static void outline_colliders(seam_system *system, float dt)
{
    (void)dt;
    seam_world *world = seam_system_world(system);
    const seam_physics_world *settings = seam_entity_get(
        world, seam_world_oldest(world, &seam_physics_world_type), &seam_physics_world_type);
    erase_sketch(system);
    if (settings == NULL || !settings->colliders_visible || seam_world_renderer(world) == NULL) {
        return;
    }
    seam_loop *loop = seam_query_loop(seam_system_query(system));
    while (seam_loop_next_entity(loop)) {
        const seam_body_link *link = SEAM_READ(loop, 0, seam_body_link);
        outline_body(system, loop->entities[0], link->body);
        outline_body(system, loop->entities[0], link->ledges);
    }
}

const seam_system_desc seam_outline_system = {
    .name = "PhysicsWorld.outlines",
    .query.terms = {{&seam_body_link_type}},
    .phase = SEAM_PHASE_RENDER,
    .unpausable = true,
    .state_size = sizeof(sketch),
    .update = outline_colliders,
    .shutdown = erase_sketch,
};

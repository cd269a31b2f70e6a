#include "stage.h"

#include <seam/adapters/bullet.h>
#include <seam/adapters/mock.h>

stage stage_open(bool is_game)
{
    stage self = {0};
    if (is_game) {
        // A game's own gravity is the stage's.
        self.game = seam_game_create(
            &(seam_game_desc){seam_mock_adapter(), .physics = seam_bullet_adapter()}, NULL);
        self.has_failed = self.game == NULL;
    } else {
        self.physics = seam_physics_create(&(seam_physics_desc){seam_bullet_adapter()}, NULL);
        self.has_failed =
            self.physics == NULL ||
            !seam_physics_set_gravity(self.physics, (seam_vec3){0, -STAGE_GRAVITY, 0});
    }
    return self;
}

bool stage_close(stage *self)
{
    seam_game_destroy(self->game);
    seam_physics_destroy(self->physics);
    return !self->has_failed;
}

seam_body_desc stage_box(seam_vec3 position, seam_vec3 size, seam_motion motion)
{
    seam_body_desc desc = seam_body_defaults();
    desc.collider = (seam_collider){SEAM_COLLIDER_BOX, size, size.x / 2};
    desc.state.position = position;
    desc.motion = motion;
    return desc;
}

static bool spawn(seam_world *world, const seam_body_desc *desc)
{
    const seam_transform pose = {desc->state.position, desc->state.rotation, {1, 1, 1}};
    seam_rigid_body body = seam_rigid_body_defaults();
    body.shape_type = desc->collider.kind;
    body.size = desc->collider.size;
    body.has_size = true;
    body.motion_type = desc->motion;
    body.restitution = desc->restitution;
    body.can_sleep = desc->can_sleep;
    body.velocity = desc->state.velocity;
    body.is_asleep = desc->state.is_asleep;
    const seam_component_value parts[] = {{&seam_transform_type, &pose},
                                          {&seam_rigid_body_type, &body}};
    return seam_entity_spawn(world, &(seam_entity_desc){parts, SEAM_COUNT(parts)}).id != 0;
}

seam_body stage_add(stage *self, const seam_body_desc *desc)
{
    seam_body body = {0};
    if (!self->has_failed && self->game != NULL) {
        self->has_failed = !spawn(seam_game_world(self->game), desc);
    } else if (!self->has_failed) {
        body = seam_body_create(self->physics, desc);
        self->has_failed = body.id == 0;
    }
    return body;
}

double stage_step(stage *self)
{
    const double start = bench_thread_milliseconds();
    self->has_failed =
        self->has_failed || !(self->game != NULL ? seam_game_frame(self->game, STAGE_STEP)
                                                 : seam_physics_step(self->physics, STAGE_STEP));
    return bench_thread_milliseconds() - start;
}

bool bench_physics(const bench_options *options)
{
    const bool passed[] = {bench_physics_pile(options), bench_physics_resting(options),
                           bench_physics_character(options)};
    return passed[0] && passed[1] && passed[2];
}

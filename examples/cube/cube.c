// A lit, spinning cube with one component of its own.
#include <seam/adapters/sdl.h>
#include <seam/adapters/soft.h>
#include <seam/seam.h>

static const seam_type turn_type = {.name = "Turn", .size = sizeof(float)}; // Radians a second.

static void turn(seam_system *system, const seam_loop *loop, float dt)
{
    (void)system;
    seam_transform *pose = loop->values[0];
    const float *speed = loop->values[1];
    const seam_quat step = seam_quat_from_axis(seam_vec3_make(0, 1, 0), *speed * dt);
    pose->rotation = seam_quat_normalize(seam_quat_multiply(step, pose->rotation));
}

static bool setup(seam_game *game, void *user)
{
    (void)user;
    const seam_system_desc turning = {
        .name = "Turn",
        .query.terms = {{&seam_transform_type, SEAM_WRITE}, {&turn_type}},
        .each_entity = turn,
    };
    const float speed = 1;
    const seam_entity_desc cube = {
        SEAM_COMPONENTS({&seam_mesh_primitive_type}, {&turn_type, &speed})};
    seam_world *world = seam_game_world(game);
    return seam_system_add(world, &turning) != NULL && seam_entity_spawn(world, &cube).id != 0;
}

int main(int argc, char **argv)
{
    const seam_game_desc game = {seam_soft_adapter(), seam_sdl_host(), setup};
    return seam_game_main(&game, argc, argv);
}

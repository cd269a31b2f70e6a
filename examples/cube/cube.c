// A lit, spinning cube with one component of its own.
#include <seam/adapters/sdl.h>
#include <seam/adapters/soft.h>
#include <seam/seam.h>

typedef float turn; // Radians a second.
static const seam_type turn_type = {.name = "Turn", .size = sizeof(turn)};

static void rotate(seam_system *system, const seam_loop *loop, float dt)
{
    (void)system;
    seam_transform *pose = SEAM_WRITE(loop, 0, seam_transform);
    const turn *speed = SEAM_READ(loop, 1, turn);
    const seam_quat step = seam_quat_from_axis(seam_vec3_make(0, 1, 0), *speed * dt);
    pose->rotation = seam_quat_normalize(seam_quat_multiply(step, pose->rotation));
}

static bool setup(seam_game *game, void *user)
{
    (void)user;
    const seam_system_desc turning = {
        .name = "Turn",
        .query.terms = {{&seam_transform_type, SEAM_WRITE}, {&turn_type, SEAM_READ}},
        .each_entity = rotate,
    };
    const turn speed = 1;
    const seam_entity_desc cube = {
        SEAM_COMPONENTS({&seam_mesh_primitive_type, NULL}, SEAM_VALUE(turn, &speed))};
    seam_world *world = seam_game_world(game);
    return seam_system_add(world, &turning) != NULL && seam_entity_spawn(world, &cube).id != 0;
}

int main(int argc, char **argv)
{
    const seam_game_desc game = {
        .renderer = seam_soft_adapter(), .host = seam_sdl_host(), .setup = setup};
    return seam_game_main(&game, argc, argv);
}

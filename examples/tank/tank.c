// Layers, children and interpolation: a tank in 3D, between a 2D sky and a HUD. The world takes
// only ten steps a second, and still moves smoothly.
#include <seam/platform.h>
#include <seam/seam.h>

#include <stdio.h>

static const float drive_speed = 6;
static const float turn_speed = 1.6F;

static float axis(const seam_input *input, seam_key positive, seam_key negative)
{
    return (float)seam_input_key_is_down(input, positive) -
           (float)seam_input_key_is_down(input, negative);
}

static void turn(seam_transform *pose, float angle)
{
    const seam_quat yaw = seam_quat_from_axis(seam_vec3_make(0, 1, 0), angle);
    pose->rotation = seam_quat_normalize(seam_quat_multiply(yaw, pose->rotation));
}

static void drive(seam_system *system, const seam_loop *loop, float dt)
{
    seam_world *world = seam_system_world(system);
    const seam_input *input = seam_world_input(world);
    seam_transform *pose = SEAM_WRITE(loop, 0, seam_transform);
    turn(pose, axis(input, SEAM_KEY(KeyA), SEAM_KEY(KeyD)) * turn_speed * dt);
    const seam_vec3 stride = {0, 0, axis(input, SEAM_KEY(KeyW), SEAM_KEY(KeyS)) * drive_speed * dt};
    pose->position = seam_vec3_add(pose->position, seam_quat_rotate(pose->rotation, stride));

    char place[64];
    (void)snprintf(place, sizeof place, "x %.1f   z %.1f", pose->position.x, pose->position.z);
    seam_entity_set_text(world, seam_entity_find(world, "Place"), place);
}

static void aim(seam_system *system, const seam_loop *loop, float dt)
{
    const seam_input *input = seam_world_input(seam_system_world(system));
    seam_transform *pose = SEAM_WRITE(loop, 0, seam_transform);
    turn(pose, axis(input, SEAM_KEY(KeyQ), SEAM_KEY(KeyE)) * turn_speed * dt);
}

static bool setup(seam_game *game, void *user)
{
    (void)user;
    const seam_system_desc driving = {
        .name = "Drive",
        .query = {.terms = {{&seam_transform_type, SEAM_WRITE}}, .tags = {"tank"}},
        .each_entity = drive,
    };
    const seam_system_desc aiming = {
        .name = "Aim",
        .query = {.terms = {{&seam_transform_type, SEAM_WRITE}}, .tags = {"turret"}},
        .each_entity = aim,
    };
    seam_world *world = seam_game_world(game);
    return seam_system_add(world, &driving) != NULL && seam_system_add(world, &aiming) != NULL;
}

int main(int argc, char **argv)
{
    seam_game_desc game = seam_platform_game();
    game.setup = setup;
    game.scene = SCENE;
    game.steps_per_second = 10;
    return seam_game_main(&game, argc, argv);
}

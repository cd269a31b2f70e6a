// Nodes between two steps, at ten steps a second.
#include "grove.h"

static void (*next_step)(void);
static seam_entity mover;
static seam_pool pool;

static void step(seam_system *system, float dt)
{
    if (next_step != NULL) {
        next_step();
    }
    next_step = NULL;
}

/// Leaves the clock half way to the next step.
static void start(void)
{
    seam_sync_desc desc = grove_sync_desc();
    desc.interpolates = true;
    desc.set_hidden = hide_node;
    start_sync(&desc);
    seam_system_add(grove.world, &(seam_system_desc){"Step", .update = step});
    mover = plant("mover", nobody, 0);
    seam_world_update(grove.world, 0.05);
}

static void take_step(void (*action)(void))
{
    next_step = action;
    seam_world_update(grove.world, 0.1);
}

static float drawn_x(seam_entity entity)
{
    assert_non_null(node_of(entity));
    return node_of(entity)->pose.position.x;
}

static void go_far(void)
{
    move_to(mover, 100);
}

static void motion_is_spread_over_the_frames_of_a_step_and_then_rests(void **state)
{
    start();
    take_step(go_far);
    assert_near(drawn_x(mover), 50, 1e-3);
    seam_world_update(grove.world, 0.025);
    assert_near(drawn_x(mover), 75, 1e-3);
    take_step(NULL);
    assert_near(drawn_x(mover), 100, 0);
    take_journal();
    assert_string_equal(calls_of_frame(), "");
}

static void face(float angle)
{
    seam_transform *pose = seam_entity_edit(grove.world, mover, &seam_transform_type);
    pose->rotation = seam_quat_from_axis(seam_vec3_make(0, 1, 0), angle);
}

static void turn_past_the_back(void)
{
    face(-3);
}

static void rotation_takes_the_short_way(void **state)
{
    start();
    face(3);
    calls_of_frame();
    take_step(turn_past_the_back);
    const seam_quat drawn = node_of(mover)->pose.rotation;
    assert_vec3_near(seam_quat_rotate(drawn, seam_vec3_make(0, 0, 1)), 0, 0, -1, 1e-3);
}

static void flip_and_grow(void)
{
    seam_transform *pose = seam_entity_edit(grove.world, mover, &seam_transform_type);
    pose->scale = seam_vec3_make(-1, 3, 1);
    pose->position.x = -10;
}

static void a_scale_that_changes_its_sign_flips_at_once(void **state)
{
    start();
    move_to(mover, 10);
    calls_of_frame();
    take_step(flip_and_grow);
    assert_vec3_near(node_of(mover)->pose.scale, -1, 2, 1, 1e-3);
    assert_near(drawn_x(mover), 0, 1e-3);
}

static void spawn_then_place(void)
{
    mover = plant("new", nobody, 0);
    go_far();
}

static void what_is_placed_after_spawning_starts_there(void **state)
{
    start();
    take_step(spawn_then_place);
    assert_near(drawn_x(mover), 100, 0);
}

static void teleport_with_child(void)
{
    go_far();
    move_to(seam_entity_find(grove.world, "child"), 8);
    seam_entity_teleport(grove.world, mover);
}

static void a_teleport_shows_no_pose_between_for_parent_or_child(void **state)
{
    start();
    const seam_entity child = plant("child", mover, 2);
    calls_of_frame();
    take_step(teleport_with_child);
    assert_near(drawn_x(mover), 100, 0);
    assert_near(drawn_x(child), 8, 0);
}

static void recycle(void)
{
    seam_pool_release(grove.world, mover);
    mover = seam_pool_acquire(grove.world, pool, NULL);
    go_far();
}

static void a_return_from_a_pool_does_not_slide(void **state)
{
    start();
    pool = seam_pool_create(
        grove.world,
        &(seam_pool_desc){"shot", 1, {SEAM_COMPONENTS({&look_type}, {&seam_transform_type})}});
    mover = seam_pool_acquire(grove.world, pool, NULL);
    calls_of_frame();
    const tree_node *node = node_of(mover);
    take_step(recycle);
    assert_ptr_equal(node_of(mover), node);
    assert_false(node->is_hidden);
    assert_near(drawn_x(mover), 100, 0);

    seam_pool_release(grove.world, mover);
    calls_of_frame();
    assert_true(node->is_hidden);
}

static void a_move_outside_a_step_or_with_interpolation_off_shows_at_once(void **state)
{
    start();
    move_to(mover, 30);
    calls_of_frame();
    assert_near(drawn_x(mover), 30, 0);
    seam_world_allow_interpolation(grove.world, false);
    take_step(go_far);
    assert_near(drawn_x(mover), 100, 0);
}

static void arrive_and_show_alpha(void *user, void *result, const void *from, const void *to,
                                  float alpha)
{
    *(seam_transform *)result = *(const seam_transform *)to;
    ((seam_transform *)result)->position.y = alpha;
}

static void a_blend_of_ones_own_is_used(void **state)
{
    seam_sync_desc desc = grove_sync_desc();
    desc.interpolates = true;
    desc.blend = arrive_and_show_alpha;
    start_sync(&desc);
    seam_system_add(grove.world, &(seam_system_desc){"Step", .update = step});
    mover = plant("mover", nobody, 0);
    seam_world_update(grove.world, 0.025);
    take_step(go_far);
    assert_vec3_near(node_of(mover)->pose.position, 100, 0.25F, 0, 1e-5);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GROVE_TEST(motion_is_spread_over_the_frames_of_a_step_and_then_rests),
        GROVE_TEST(rotation_takes_the_short_way),
        GROVE_TEST(a_scale_that_changes_its_sign_flips_at_once),
        GROVE_TEST(what_is_placed_after_spawning_starts_there),
        GROVE_TEST(a_teleport_shows_no_pose_between_for_parent_or_child),
        GROVE_TEST(a_return_from_a_pool_does_not_slide),
        GROVE_TEST(a_move_outside_a_step_or_with_interpolation_off_shows_at_once),
        GROVE_TEST(a_blend_of_ones_own_is_used),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

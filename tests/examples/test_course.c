// The obstacle course, and what a save and a load do to bodies in motion.
#include "play.h"

#include <seam/adapters/mock.h>

static seam_vec3 position_at(const test_play *play, uint64_t step, const char *name)
{
    while (seam_world_clock(play->world)->step < step) {
        assert_true(seam_world_step(play->world));
    }
    return seam_entity_world_position(play->world, seam_entity_find(play->world, name));
}

static void the_recording_passes_each_obstacle(void **state)
{
    test_play play;
    play_open(&play, "course", seam_mock_adapter());
    assert_vec3_near(position_at(&play, 100, "Runner"), 0.71F, 2.4F, -8.04F, 0.02);
    assert_vec3_near(position_at(&play, 300, "Runner"), 0, 4.2F, -16.08F, 0.02);
    const float car = position_at(&play, 640, "Car").y;
    assert_near(position_at(&play, 640, "Runner").y, car + 1.05, 0.005);
    assert_vec3_near(position_at(&play, 1180, "Runner"), -1, 0.9F, -44.44F, 0.05);
    assert_true(position_at(&play, 1260, "Door").z < -46.6F);
    assert_true(position_at(&play, 1340, "Runner").y > 1.6F);
    assert_true(position_at(&play, 1500, "Crate1").z < -63);
    assert_near(position_at(&play, 1500, "Door").z, -46, 0.05);
    play_close(&play);
}

static void a_save_on_the_lift_changes_little(void **state)
{
    seam_vec3 ends[2];
    for (uint32_t reloads = 0; reloads < 2; reloads++) {
        test_play play;
        play_open(&play, "course", seam_mock_adapter());
        position_at(&play, 520, "Runner");
        seam_loader *loader = seam_game_loader(play.game);
        const char *path = test_scratch_path("lift.json");
        assert_true(seam_loader_save(loader, path, &(seam_save_desc){.game = true}));
        assert_true(!reloads || seam_loader_restore(loader, path) != NULL);
        ends[reloads] = position_at(&play, 720, "Runner");
        play_close(&play);
    }
    assert_vec3_near(ends[1], ends[0].x, ends[0].y, ends[0].z, 0.001);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_recording_passes_each_obstacle),
        cmocka_unit_test(a_save_on_the_lift_changes_little),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

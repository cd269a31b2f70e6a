// Scene files that real games shipped.
#include "stage.h"

#include <glob.h>
#include <stdlib.h>

static void every_sample_loads_and_round_trips(void **state)
{
    test_stage *stage = *state;
    glob_t samples;
    assert_int_equal(glob(test_sample_path("scenes/*.json"), 0, NULL, &samples), 0);
    for (size_t i = 0; i < samples.gl_pathc; i++) {
        stage_clear_log(stage);
        assert_true(seam_loader_check(stage->loader, samples.gl_pathv[i]));
        const seam_scene *scene = seam_loader_load(stage->loader, samples.gl_pathv[i]);
        assert_non_null(scene);
        assert_non_null(seam_loader_instantiate(stage->loader, seam_scene_name(scene),
                                                &(seam_instantiate_desc){.replace = true}));
        assert_int_equal(stage->probe.errors, 0);
        assert_int_equal(seam_world_entity_count(stage->world), seam_scene_entity_count(scene));
        stage_check_round_trip(stage);
    }
    globfree(&samples);
}

static void the_template_has_its_keys_poses_and_references(void **state)
{
    test_stage *stage = *state;
    const seam_scene *scene =
        seam_loader_load(stage->loader, test_sample_path("scenes/scaffold-level1-854b7d5.json"));
    assert_non_null(seam_loader_instantiate(stage->loader, "Level1", NULL));
    assert_true(seam_scene_get_info(scene)->clear_color.b == 0.45F);
    const seam_transform *pose = stage_get(stage, "Player", &seam_transform_type);
    assert_vec3_near(pose->position, 0, 1, 12, 0);
    const camera *orbit = stage_get(stage, "Camera", &camera_type);
    assert_int_equal(orbit->target.id, stage_entity(stage, "Player").id);
    assert_true(orbit->distance == 16);
    assert_true(seam_entity_has_tag(stage->world, orbit->target, "player"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        STAGE_TEST(every_sample_loads_and_round_trips),
        STAGE_TEST(the_template_has_its_keys_poses_and_references),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

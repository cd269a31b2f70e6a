// Scene files that real games shipped.
#include "stage.h"

#include "base/internal.h"

#include <string.h>

static uint32_t samples_checked;

static void check_sample(void *user, const char *name)
{
    test_stage *stage = user;
    if (strstr(name, ".json") == NULL) {
        return;
    }
    char path[SEAM_MAX_PATH];
    snprintf(path, sizeof path, "%s/%s", test_sample_path("scenes"), name);
    stage_clear_log(stage);
    assert_true(seam_loader_check(stage->loader, path));
    const seam_scene *scene = seam_loader_load(stage->loader, path);
    assert_non_null(scene);
    assert_non_null(seam_loader_instantiate(stage->loader, seam_scene_name(scene),
                                            &(seam_instantiate_desc){.replace = true}));
    assert_int_equal(stage->probe.errors, 0);
    assert_int_equal(seam_world_entity_count(stage->world), seam_scene_entity_count(scene));
    stage_check_round_trip(stage);
    samples_checked++;
}

static void every_sample_loads_and_round_trips(void **state)
{
    assert_true(seam_folder_list(test_sample_path("scenes"), check_sample, *state));
    assert_true(samples_checked > 0);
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

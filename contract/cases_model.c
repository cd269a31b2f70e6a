// Models and their clips; puppet.h describes the one that is used.
#include "puppet.h"
#include "trial.h"

static seam_model add_puppet(trial *test, seam_model_desc desc)
{
    const seam_model_file_desc file = {
        "puppet.gltf", {seam_puppet_source()}, .context = test->context};
    desc.file = seam_model_file_open(&file, NULL);
    EXPECT(test, desc.file != NULL && seam_model_file_wait(desc.file) == SEAM_LOAD_READY);
    const seam_model model = seam_model_create(test->renderer, &desc);
    seam_model_file_close(desc.file);
    return model;
}

static seam_model add_only(trial *test, const char *name)
{
    return add_puppet(test, (seam_model_desc){.name_filter = name});
}

static void at_rest(trial *test)
{
    const seam_model model = add_puppet(test, (seam_model_desc){0});
    seam_expect_ink(test, -3, 2, 0, 1);
    seam_expect_color(test, AT(-2.5F, 0.5F, 0), RED);
    seam_expect_color(test, AT(-0.5F, 0.5F, 0), GREEN);
    seam_expect_color(test, AT(1.5F, 0.5F, 0), WHITE);
    seam_mesh_set_position(test->renderer, seam_model_mesh(test->renderer, model), AT(1, -2, 0));
    seam_mesh_set_visible(test->renderer, seam_model_part(test->renderer, model, 0), false);
    seam_expect_ink(test, 0, 3, -2, -1);

    seam_model_destroy(test->renderer, model);
    add_puppet(test, (seam_model_desc){.scene = 2});
    seam_expect_ink(test, -3, -2, 0, 1);
}

static void playing(trial *test)
{
    const seam_model model = add_only(test, "Plain");
    seam_model_play(test->renderer, model, "slide");
    seam_renderer_advance(test->renderer, 1.25F);
    seam_model_play(test->renderer, model, "slide");
    seam_expect_ink(test, -3, -2, 0.5F, 1.5F);

    seam_model_play_once(test->renderer, model, "slide");
    seam_expect_ink(test, -3, -2, 0, 1);
    seam_renderer_advance(test->renderer, 5);
    seam_expect_ink(test, -3, -2, 2, 3);
    seam_model_stop(test->renderer, model, "slide");
    seam_expect_ink(test, -3, -2, 0, 1);
    EXPECT_REFUSAL(test, seam_model_play(test->renderer, model, "dance"), SEAM_ERROR_NOT_FOUND);
}

static void weights_and_speeds(trial *test)
{
    const seam_model model = add_only(test, "Plain");
    seam_model_set_clip(test->renderer, model, "slide", &(seam_clip_state){0, 0.5F, 4});
    seam_renderer_advance(test->renderer, 0.125F);
    seam_expect_ink(test, -3, -2, 0.5F, 1.5F);
    seam_clip_state state = {0};
    seam_model_get_clip(test->renderer, model, "slide", &state);
    EXPECT(test, state.time == 0.5F && state.speed == 4);

    seam_model_set_clip(test->renderer, model, "slide", &(seam_clip_state){1, 3});
    seam_model_set_clip(test->renderer, model, "stroll", &(seam_clip_state){1, 1});
    seam_expect_ink(test, -2.5F, -1.5F, 1.75F, 2.75F);
}

static void root_motion(trial *test)
{
    const seam_model model =
        add_puppet(test, (seam_model_desc){.scene = 2, .locks_root_motion = true});
    seam_model_set_clip(test->renderer, model, "stroll", &(seam_clip_state){1, 1});
    seam_expect_ink(test, -3, -2, 1, 2);
}

static void morphing(trial *test)
{
    const seam_model model = add_only(test, "Morphed");
    seam_expect_ink(test, -1, 0, 0, 1);
    seam_model_set_clip(test->renderer, model, "stretch", &(seam_clip_state){0.75F, 1});
    seam_expect_ink(test, -1, 0, 0, 1.75F);
}

static void skinning(trial *test)
{
    const seam_model model = add_only(test, "Skinned");
    const seam_model other = add_only(test, "Skinned");
    seam_mesh_set_position(test->renderer, seam_model_mesh(test->renderer, other), AT(1, 0, 0));
    seam_expect_ink(test, 1, 3, 0, 1);
    seam_model_set_clip(test->renderer, model, "slide", &(seam_clip_state){0.75F, 1});
    seam_expect_ink(test, 1, 3, 0, 2.5F);
    seam_expect_color(test, AT(2.5F, 2, 0), BLACK);
}

static void bones_and_rays_see_the_pose(trial *test)
{
    const seam_model model = add_only(test, "Skinned");
    const seam_ray ray = {{1.5F, 2.5F, 5}, {0, 0, -1}};
    seam_hit hit = {0};
    EXPECT(test, !seam_renderer_cast_ray(test->renderer, ray, NULL, &hit));
    seam_model_set_clip(test->renderer, model, "slide", &(seam_clip_state){1, 1});

    seam_vec3 tip = {0};
    const seam_vec3 expected = {1, 2, 0};
    seam_mesh_get_world_position(test->renderer, seam_model_find_node(test->renderer, model, "Tip"),
                                 &tip);
    EXPECT_NUMBERS(test, tip, expected);
    EXPECT(test, seam_model_find_node(test->renderer, model, "Tail").id == 0);
    EXPECT(test, seam_renderer_cast_ray(test->renderer, ray, NULL, &hit));
    EXPECT(test, hit.mesh.id == seam_model_part(test->renderer, model, 0).id);
}

static void looks(trial *test)
{
    const uint8_t blue[] = {0, 0, 255, 255};
    const seam_model model = add_puppet(test, (seam_model_desc){0});
    const seam_model_skin skin = {
        seam_texture_create(test->renderer, &(seam_texture_desc){NULL, 1, 1, blue}),
        .flag = "atlas"};
    seam_model_set_alpha(test->renderer, model, 0.5F);
    seam_model_set_skin(test->renderer, model, &skin);
    seam_stage_draw(test);
    seam_expect_color(test, AT(-2.5F, 0.5F, 0), (seam_rgb){0.5F, 0, 0});
    seam_expect_color(test, AT(1.5F, 0.5F, 0), (seam_rgb){0, 0, 0.5F});
    seam_model_set_visible(test->renderer, model, false);
    seam_stage_draw(test);
    seam_expect_everywhere(test, BLACK);
}

static void shadows(trial *test)
{
    const seam_model model = add_only(test, "Skinned");
    const seam_mesh wall = seam_stage_add(test, SEAM_PRIMITIVE_PLANE, 10, AT(0, 0, -2), WHITE);
    seam_mesh_set_receives_shadows(test->renderer, wall, true);
    seam_stage_directional_light(test, AT(-3, 0, -4), 1);
    seam_model_set_shadows(test->renderer, model, true, false, (seam_light){0});
    seam_stage_draw(test);
    seam_expect_color(test, AT(0, 0.5F, -2), GREY(0.8F * 0.4F));
    seam_model_set_shadows(test->renderer, model, false, false, (seam_light){0});
    seam_stage_draw(test);
    seam_expect_color(test, AT(0, 0.5F, -2), GREY(0.8F));
}

const trial_case seam_model_cases[] = {
    {"model.rest", at_rest, NEEDS_PIXELS},
    {"model.play", playing, NEEDS_PIXELS},
    {"model.blend", weights_and_speeds, NEEDS_PIXELS},
    {"model.root_motion", root_motion, NEEDS_PIXELS},
    {"model.morph", morphing, NEEDS_PIXELS},
    {"model.skin", skinning, NEEDS_PIXELS},
    {"model.bones", bones_and_rays_see_the_pose},
    {"model.looks", looks, NEEDS_PIXELS | NEEDS_TEXTURES | NEEDS_BLENDING},
    {"model.shadows", shadows, NEEDS_PIXELS | NEEDS_SHADOWS},
    {NULL},
};

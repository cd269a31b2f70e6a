// What reaches the adapter of local lights, skies and effects, and what happens when it lacks them.
#include "rig.h"

#include <float.h>
#include <math.h>

static void ask_for_everything(seam_renderer *renderer)
{
    const seam_light_desc local = seam_light_defaults(SEAM_LIGHT_POINT);
    assert_int_not_equal(seam_light_create(renderer, &local).id, 0);
    assert_int_not_equal(seam_skybox_create(renderer, NULL).id, 0);
    assert_true(seam_renderer_set_fog(renderer, &(seam_fog){SEAM_FOG_EXP}));
    assert_true(seam_renderer_set_tone_mapping(renderer, &(seam_tone_mapping){SEAM_TONE_ACES}));
    assert_true(seam_renderer_set_glow(renderer, &(seam_glow){1}));
    assert_true(seam_renderer_set_samples(renderer, 4));
}

static void claim_nothing(void *self, seam_render_capabilities *capabilities)
{
}

static bool expect_a_bare_frame(void *self, const seam_frame *frame, seam_error *error)
{
    assert_true(frame->light_count == 0 && !frame->sky.used && frame->samples <= 1);
    assert_true(frame->fog.mode == SEAM_FOG_NONE && frame->glow.intensity == 0);
    assert_int_equal(frame->tone_mapping.curve, SEAM_TONE_OFF);
    return true;
}

static void what_an_adapter_lacks_is_named_once_and_left_out(void **state)
{
    seam_render_adapter bare = *seam_mock_adapter();
    bare.get_capabilities = claim_nothing;
    bare.draw = expect_a_bare_frame;
    test_probe probe = {0};
    seam_renderer *renderer =
        seam_renderer_create(&(seam_renderer_desc){&bare, test_context(&probe)}, NULL);
    ask_for_everything(renderer);
    ask_for_everything(renderer);
    assert_true(seam_renderer_draw(renderer));
    assert_int_equal(probe.warnings, 6);
    assert_contains(probe.log, "the mock renderer lacks point and spot lights");
    assert_contains(probe.log, "the mock renderer lacks tone mapping");
    seam_renderer_destroy(renderer);
}

static void bad_settings_are_refused_and_the_last_good_ones_stay(void **state)
{
    render_rig *rig = *state;
    ask_for_everything(rig->renderer);
    assert_false(seam_renderer_set_fog(rig->renderer, &(seam_fog){(seam_fog_mode)9}));
    assert_false(seam_renderer_set_tone_mapping(rig->renderer, &(seam_tone_mapping){0, NAN}));
    assert_false(seam_renderer_set_glow(rig->renderer, &(seam_glow){INFINITY}));
    assert_contains(rig->probe.log, "9 is not a mode of fog");
    const seam_frame *frame = rig_draw(rig);
    assert_true(frame->fog.mode == SEAM_FOG_EXP && frame->tone_mapping.curve == SEAM_TONE_ACES);
    assert_true(frame->glow.intensity == 1 && frame->glow.block == 4);
}

static void a_directional_light_keeps_its_place_among_any_number_of_point_lights(void **state)
{
    render_rig *rig = *state;
    seam_camera_create_orbit(rig->renderer, NULL);
    seam_light_desc local = seam_light_defaults(SEAM_LIGHT_POINT);
    for (int i = 0; i < 40; i++) {
        local.position.z = (float)(-(i * 7 % 40));
        seam_light_create(rig->renderer, &local);
    }
    seam_light_create(rig->renderer, NULL);
    const seam_frame *frame = rig_draw(rig);
    assert_int_equal(frame->light_count, SEAM_MAX_LIGHTS);
    assert_int_equal(frame->lights[0].kind, SEAM_LIGHT_DIRECTIONAL);
    for (uint32_t i = 1; i < SEAM_MAX_LIGHTS; i++) {
        assert_near(frame->lights[i].position.z, 1.0 - i, 0);
    }
}

static float extreme(seam_random *random)
{
    static const float values[] = {0, 1, -1, 0.5F, 7, 1e-30F, 1e25F, FLT_MAX, -FLT_MAX};
    return values[seam_random_below(random, SEAM_COUNT(values))];
}

static void any_finite_settings_make_a_frame_within_the_rules(void **state)
{
    render_rig *rig = *state;
    seam_random random = {3};
    const seam_light light = seam_light_create(rig->renderer, NULL);
    const seam_skybox skybox = seam_skybox_create(rig->renderer, NULL);
    uint32_t lit = 0;
    for (int round = 0; round < 3000; round++) {
        float n[8];
        for (uint32_t i = 0; i < SEAM_COUNT(n); i++) {
            n[i] = extreme(&random);
        }
        const seam_rgb color = {n[0], n[1], n[2]};
        const seam_vec3 vector = {n[3], n[4], n[5]};
        const seam_light_desc local = {SEAM_LIGHT_SPOT,    vector, n[6], color, .enabled = true,
                                       .position = vector, n[7],   n[0], n[1]};
        seam_light_set(rig->renderer, light, &local);
        seam_skybox_set(rig->renderer, skybox,
                        &(seam_sky){color, color, color, color, vector, n[6], n[7]});
        seam_renderer_set_fog(rig->renderer, &(seam_fog){SEAM_FOG_LINEAR, color, n[3], n[4], n[5]});
        const seam_frame *frame = rig_draw(rig);
        assert_true(frame->fog.end > frame->fog.start && isfinite(frame->fog.end));
        assert_true(frame->sky.sun_cosine < 1 && frame->sky.halo_exponent >= 1);
        assert_near(seam_vec3_length(frame->sky.to_sun), 1, 1e-5);
        if (frame->light_count != 0) {
            assert_true(frame->lights[0].range > 0 && frame->lights[0].cone_cosine < 1);
            lit++;
        }
    }
    assert_true(lit > 100);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_an_adapter_lacks_is_named_once_and_left_out),
        rig_test(bad_settings_are_refused_and_the_last_good_ones_stay),
        rig_test(a_directional_light_keeps_its_place_among_any_number_of_point_lights),
        rig_test(any_finite_settings_make_a_frame_within_the_rules),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

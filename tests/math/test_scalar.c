// Seam's own trigonometry against the C library's, and random numbers.
#include "support/support.h"

#include <float.h>
#include <math.h>

enum {
    ROUNDS = 50000
};

/// A number of either sign whose magnitude is spread evenly over powers of two.
static float any_magnitude(seam_random *random, float lowest_power, float highest_power)
{
    const float magnitude = exp2f(seam_random_between(random, lowest_power, highest_power));
    return seam_random_below(random, 2) == 0 ? magnitude : -magnitude;
}

static void sine_and_cosine_match_libm(void **state)
{
    seam_random random = {1};
    for (int i = 0; i < ROUNDS; i++) {
        const double angle = any_magnitude(&random, -20, 20);
        assert_near(seam_sin((float)angle), sin(angle), FLT_EPSILON / 2);
        assert_near(seam_cos((float)angle), cos(angle), FLT_EPSILON / 2);
    }
    assert_near(seam_sin(1e-20F), 1e-20F, 0);
    assert_near(seam_sin(0), 0, 0);
    assert_near(seam_cos(0), 1, 0);
    assert_near(seam_cos(SEAM_PI), -1, 0);
}

static void a_meaningless_angle_counts_as_zero(void **state)
{
    const float angles[] = {NAN, INFINITY, -INFINITY, FLT_MAX, -1e10F};
    for (uint32_t i = 0; i < SEAM_COUNT(angles); i++) {
        assert_near(seam_sin(angles[i]), 0, 0);
        assert_near(seam_cos(angles[i]), 1, 0);
    }
}

static void the_arctangent_matches_libm(void **state)
{
    seam_random random = {2};
    for (int i = 0; i < ROUNDS; i++) {
        const float reach = i % 2 == 0 ? 2 : 120;
        const double y = any_magnitude(&random, -reach, reach);
        const double x = any_magnitude(&random, -reach, reach);
        const double expected = atan2(y, x);
        assert_near(seam_atan2((float)y, (float)x), expected,
                    fabs(expected) * FLT_EPSILON + FLT_MIN);
    }
    assert_near(seam_atan2(0, 0), 0, 0);
    assert_near(seam_atan2(0, -1), SEAM_PI, 0);
    assert_near(seam_atan2(-1, 0), -SEAM_PI / 2, 0);
}

static void the_arctangent_is_always_an_angle(void **state)
{
    assert_near(seam_atan2(INFINITY, INFINITY), SEAM_PI / 4, 0);
    assert_near(seam_atan2(-INFINITY, 1), -SEAM_PI / 2, 0);
    assert_near(seam_atan2(NAN, 1), 0, 0);
    assert_near(seam_atan2(NAN, NAN), 0, 0);
}

static void the_exponential_matches_libm_and_stays_finite(void **state)
{
    seam_random random = {3};
    for (int i = 0; i < ROUNDS; i++) {
        const double exponent = seam_random_between(&random, -87, 88);
        assert_near(seam_exp((float)exponent) / exp(exponent), 1, FLT_EPSILON);
    }
    assert_near(seam_exp(0), 1, 0);
    assert_near(seam_exp(-INFINITY), 0, 0);
    assert_true(isfinite(seam_exp(INFINITY)) && seam_exp(INFINITY) > 1e38F);
}

static void clamping_sends_nan_low(void **state)
{
    assert_near(seam_clamp(0.5F, 0, 1), 0.5, 0);
    assert_near(seam_clamp(-3, -1, 1), -1, 0);
    assert_near(seam_clamp(INFINITY, -1, 1), 1, 0);
    assert_near(seam_clamp(NAN, -1, 1), -1, 0);
}

static void the_generator_is_splitmix64(void **state)
{
    seam_random random = {0};
    assert_true(seam_random_next(&random) == 0xe220a8397b1dcdafU);
    assert_true(seam_random_next(&random) == 0x6e789e6aa1b965f4U);
}

static void random_numbers_fill_their_range_evenly(void **state)
{
    seam_random random = {4};
    uint32_t whole[5] = {0};
    uint32_t real[5] = {0};
    for (int i = 0; i < ROUNDS; i++) {
        whole[seam_random_below(&random, 5)]++;
        real[(int)(seam_random_between(&random, -2, 2.999F) + 2)]++;
    }
    for (int i = 0; i < 5; i++) {
        assert_near(whole[i], ROUNDS / 5.0, ROUNDS / 100.0);
        assert_near(real[i], ROUNDS / 5.0, ROUNDS / 100.0);
    }
    assert_int_equal(seam_random_below(&random, 0), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sine_and_cosine_match_libm),
        cmocka_unit_test(a_meaningless_angle_counts_as_zero),
        cmocka_unit_test(the_arctangent_matches_libm),
        cmocka_unit_test(the_arctangent_is_always_an_angle),
        cmocka_unit_test(the_exponential_matches_libm_and_stays_finite),
        cmocka_unit_test(clamping_sends_nan_low),
        cmocka_unit_test(the_generator_is_splitmix64),
        cmocka_unit_test(random_numbers_fill_their_range_evenly),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

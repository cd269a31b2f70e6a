// The live world as a file.
#include "stage.h"

#include <locale.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void assert_saved(test_stage *stage, const char *part)
{
    char *text = stage_save(stage, NULL);
    assert_contains(text, quoted(part));
    free(text);
}

static void what_we_do_not_know_survives(void **state)
{
    test_stage *stage = *state;
    stage_play(stage, "{'name': 'N', 'author': {'id': 12345678901234567890}, 'guide': 'g',"
                      " 'entities': {'E': {'note': [1.50], 'components': {'Alien': {'legs': 9},"
                      "   'MeshPrimitive': {'shine': 2, 'material': {'gloss': 'é'}},"
                      "   'ArcCamera': {'target': 'Elsewhere'}}}}}");
    static const char *const parts[] = {
        "'id': 12345678901234567890",
        "'guide': 'g'",
        "'note': [1.50]",
        "'legs': 9",
        "'shine': 2",
        "'gloss': 'é'",
        "'target': 'Elsewhere'",
    };
    for (uint32_t i = 0; i < SEAM_COUNT(parts); i++) {
        assert_saved(stage, parts[i]);
    }
    stage_check_round_trip(stage);
}

static void entities_made_in_code_keep_their_links_flags_and_order(void **state)
{
    test_stage *stage = *state;
    seam_world *world = stage->world;
    const seam_entity root = seam_entity_spawn(world, &(seam_entity_desc){.name = "Root"});
    const seam_entity elder =
        seam_entity_spawn(world, &(seam_entity_desc){SEAM_COMPONENTS({&cache_type}, {&health_type}),
                                                     .name = "Elder"});
    const seam_entity nameless =
        seam_entity_spawn(world, &(seam_entity_desc){.parent = root, .inactive = true});
    seam_entity_set_parent(world, elder, root, SEAM_KEEP_LOCAL_POSE);
    seam_entity_set(world, root, &camera_type, &(camera){nameless});
    seam_entity_set_enabled(world, elder, &health_type, false);

    char *text = stage_save(stage, NULL);
    assert_null(strstr(text, "Cache"));
    stage_play(stage, text);
    free(text);
    const seam_entity first = seam_entity_first_child(world, stage_entity(stage, "Root"));
    assert_null(seam_entity_name(world, first));
    assert_false(seam_entity_is_active(world, first));
    assert_int_equal(((const camera *)stage_get(stage, "Root", &camera_type))->target.id, first.id);
    assert_false(seam_entity_is_enabled(world, stage_entity(stage, "Elder"), &health_type));
    stage_check_round_trip(stage);
}

static float random_float(seam_random *random)
{
    for (;;) {
        const uint32_t bits = (uint32_t)seam_random_next(random);
        float number;
        memcpy(&number, &bits, sizeof number);
        if (isfinite(number)) {
            return number;
        }
    }
}

static void numbers_come_back_bit_for_bit_in_their_shortest_form(void **state)
{
    test_stage *stage = *state;
    stage_play(stage,
               ONE_ENTITY("'Sundries': {'precise': 0.30000000000000004, 'floor': 0.100000001}"));
    assert_saved(stage, "'precise': 0.30000000000000004,");
    assert_saved(stage, "'floor': 0.1,");

    seam_random random = {4};
    for (uint32_t round = 0; round < 300; round++) {
        sundries *odds = stage_get(stage, "E", &sundries_type);
        odds->floor = round == 0 ? -0.0F : random_float(&random);
        odds->precise = (double)random_float(&random) / 3;
        const sundries before = *odds;
        char *text = stage_save(stage, NULL);
        stage_play(stage, text);
        free(text);
        odds = stage_get(stage, "E", &sundries_type);
        assert_memory_equal(&odds->floor, &before.floor, sizeof before.floor);
        assert_memory_equal(&odds->precise, &before.precise, sizeof before.precise);
    }
}

static void a_decimal_comma_locale_changes_nothing(void **state)
{
    test_stage *stage = *state;
    const char *scene =
        ONE_ENTITY("'Sundries': {'precise': 1.2345678901234567e-200, 'floor': 2.5}");
    stage_play(stage, scene);
    char *expected = stage_save(stage, NULL);

    test_use_german_locale();
    stage_play(stage, scene);
    char *actual = stage_save(stage, NULL);
    assert_string_equal(localeconv()->decimal_point, ",");
    setlocale(LC_ALL, "C");
    assert_string_equal(actual, expected);
    free(actual);
    free(expected);
}

static void an_asset_path_resolves_from_where_the_file_is_written(void **state)
{
    test_stage *stage = *state;
    const char *text = quoted(ONE_ENTITY("'Mesh': {'src': 'art/m.glb'}"));
    const seam_scene *scene =
        seam_loader_load_text(stage->loader, "/nowhere/game/1.json", text, strlen(text));
    seam_loader_instantiate(stage->loader, seam_scene_name(scene), NULL);
    char *saved = stage_save(stage, "/nowhere/saves/1.json");
    assert_contains(saved, "\"../game/art/m.glb\"");
    free(saved);
}

static void a_pool_comes_back_with_its_order_and_blueprint(void **state)
{
    test_stage *stage = *state;
    seam_world *world = stage->world;
    const seam_pool pool = seam_pool_create(
        world, &(seam_pool_desc){"p", 3, {SEAM_COMPONENTS({&lamp_type}), SEAM_TAGS("shot")}});
    seam_pool_acquire(world, pool, NULL);
    seam_pool_acquire(world, pool, NULL);
    stage_check_round_trip(stage);

    char *text = stage_save(stage, NULL);
    stage_play(stage, text);
    free(text);
    const seam_pool loaded = seam_pool_find(world, "p");
    assert_int_equal(seam_pool_live_count(world, loaded), 2);
    ((lamp *)stage_get(stage, "p-2", &lamp_type))->position.y = 7;
    assert_string_equal(seam_entity_name(world, seam_pool_acquire(world, loaded, NULL)), "p-0");
    assert_string_equal(seam_entity_name(world, seam_pool_acquire(world, loaded, NULL)), "p-2");
    assert_true(((lamp *)stage_get(stage, "p-2", &lamp_type))->position.y == 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        STAGE_TEST(what_we_do_not_know_survives),
        STAGE_TEST(entities_made_in_code_keep_their_links_flags_and_order),
        STAGE_TEST(numbers_come_back_bit_for_bit_in_their_shortest_form),
        STAGE_TEST(a_decimal_comma_locale_changes_nothing),
        STAGE_TEST(an_asset_path_resolves_from_where_the_file_is_written),
        STAGE_TEST(a_pool_comes_back_with_its_order_and_blueprint),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

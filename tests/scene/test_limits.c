// Each limit is refused by name, and before much memory is asked for.
#include "stage.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const size_t memory_cap = (size_t)32 << 20;

/// A draft is JSON with ' for ".
static FILE *open_draft(const char *beginning)
{
    FILE *draft = test_text_open();
    fputs(beginning, draft);
    return draft;
}

static void check_refused(test_stage *stage, FILE *draft, const char *ending, const char *limit)
{
    fputs(ending, draft);
    char *text = test_text_close(draft);
    for (char *quote = strchr(text, '\''); quote != NULL; quote = strchr(quote, '\'')) {
        *quote = '"';
    }
    stage->probe.cap = memory_cap;
    assert_null(seam_loader_load_text(stage->loader, "scene.json", text, strlen(text)));
    assert_contains(stage->probe.log, limit);
    assert_int_equal(seam_loader_error(stage->loader)->code, SEAM_ERROR_LIMIT);
    free(text);
}

static void a_file_may_have_256_mib(void **state)
{
    test_stage *stage = *state;
    const char *path = test_write_file("huge.json", "{");
    assert_int_equal(truncate(path, (off_t)SEAM_MAX_FILE_SIZE + 1), 0);
    stage->probe.cap = memory_cap;
    assert_null(seam_loader_load(stage->loader, path));
    assert_contains(stage->probe.log, "256 MiB");
}

static void json_may_nest_128_deep(void **state)
{
    FILE *scene = open_draft("{'entities': {}, 'guide': ");
    for (uint32_t i = 0; i < 100000; i++) {
        fputc('[', scene);
    }
    check_refused(*state, scene, "", "128");
}

static void a_hierarchy_may_have_1024_levels(void **state)
{
    FILE *scene = open_draft("{'entities': {'0': {}");
    for (uint32_t i = 1; i <= SEAM_MAX_HIERARCHY_DEPTH; i++) {
        fprintf(scene, ", '%u': {'parent': '%u'}", i, i - 1);
    }
    check_refused(*state, scene, "}}", "1024 levels");
}

static void a_small_file_cannot_grow_huge_through_prefabs(void **state)
{
    FILE *scene = open_draft("{'prefabs': {'P': {'components': {'Sundries': {'route': [{}");
    for (uint32_t i = 0; i < 20000; i++) {
        fputs(", {}", scene);
    }
    fputs("]}}}}, 'entities': {'E': {}", scene);
    for (uint32_t i = 0; i < 20000; i++) {
        fprintf(scene, ", '%u': {'prefab': 'P'}", i);
    }
    check_refused(*state, scene, "}}", "256 MiB");
}

static void a_saved_game_cannot_ask_for_too_many_entities(void **state)
{
    FILE *scene = open_draft("{'entities': {}, 'savedGame': {'pages': ['0'");
    for (uint32_t i = 0; i < 20000; i++) {
        fputs(",'0'", scene);
    }
    check_refused(*state, scene, "]}}", "16000000 entities");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        STAGE_TEST(a_file_may_have_256_mib),
        STAGE_TEST(json_may_nest_128_deep),
        STAGE_TEST(a_hierarchy_may_have_1024_levels),
        STAGE_TEST(a_small_file_cannot_grow_huge_through_prefabs),
        STAGE_TEST(a_saved_game_cannot_ask_for_too_many_entities),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

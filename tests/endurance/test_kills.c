// A process that is killed while it saves leaves the old file or the new one, whole.
#include "level.h"

#include <seam/adapters/mock.h>

#include <glob.h>
#include <signal.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static test_probe probe;
static const seam_save_desc versions[] = {{.game = true, .timestamp = 1},
                                          {.game = true, .metadata = "\"a longer one\""}};

static void save_for_ever(seam_loader *loader, const char *path)
{
    alarm(60);
    uint32_t turn = 1;
    while (seam_loader_save(loader, path, &versions[turn % 2])) {
        turn++;
    }
    _exit(1);
}

static void kill_while_saving(seam_loader *loader, const char *path, double seconds)
{
    const pid_t child = fork();
    assert_true(child >= 0);
    if (child == 0) {
        save_for_ever(loader, path);
    }
    usleep((useconds_t)(seconds * 1e6));
    kill(child, SIGKILL);
    int status = 0;
    assert_int_equal(waitpid(child, &status, 0), child);
    assert_true(WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL);
}

static size_t count_drafts(void)
{
    glob_t drafts = {0};
    glob(test_scratch_path(".seam-*"), 0, NULL, &drafts);
    const size_t count = drafts.gl_pathc;
    globfree(&drafts);
    return count;
}

static void the_file_is_always_one_version_or_the_other(void **state)
{
    const seam_game_desc desc = level_game(seam_mock_adapter(), &probe);
    seam_game *game = seam_game_create(&desc, NULL);
    assert_true(seam_game_load(game, LEVEL) && level_play(game, 2));
    seam_loader *loader = seam_game_loader(game);
    char path[4096];
    (void)snprintf(path, sizeof path, "%s", test_scratch_path("save.json"));
    seam_bytes texts[2];
    const double start = seam_seconds();
    for (uint32_t i = 0; i < 2; i++) {
        assert_true(seam_loader_save(loader, path, &versions[i]));
        assert_true(seam_file_read(path, NULL, &texts[i], NULL));
    }
    const double both_seconds = seam_seconds() - start;

    seam_random random = {1};
    uint32_t seen[2] = {0};
    for (uint32_t round = 0; round < test_rounds(20, 200); round++) {
        kill_while_saving(loader, path, both_seconds * seam_random_between(&random, 0.5F, 4));
        seam_bytes left;
        assert_true(seam_file_read(path, NULL, &left, NULL));
        const uint32_t version = left.size == texts[1].size;
        assert_string_equal(left.data, texts[version].data);
        seen[version]++;
        seam_free(NULL, left.data);
    }
    print_message("%u and %u of each version; %zu kills came during a write\n", seen[0], seen[1],
                  count_drafts());
    seam_free(NULL, texts[0].data);
    seam_free(NULL, texts[1].data);
    seam_game_destroy(game);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_file_is_always_one_version_or_the_other),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

#include "home.h"

#include "base/internal.h"
#include "components/internal.h"

#include <stdlib.h>
#include <string.h>

test_arena home;
static uint32_t home_number;

const char *home_path(const char *path)
{
    char name[SEAM_MAX_PATH];
    snprintf(name, sizeof name, "home-%u/%s", home_number, path);
    return test_scratch_path(name);
}

static void stop_playing(void)
{
    if (home.game != NULL) {
        arena_close(&home);
        home.game = NULL;
        assert_string_equal(home.probe.log, "");
    }
}

int home_set_up(void **state)
{
    home_number++;
    return setenv("XDG_DATA_HOME", home_path("data"), true);
}

int home_tear_down(void **state)
{
    stop_playing();
    return 0;
}

static void write_bytes(const char *path, seam_bytes bytes)
{
    seam_error error;
    assert_true(seam_slot_write((char *)home_path(path), &bytes, &error));
    seam_free(NULL, bytes.data);
}

void home_write(const char *path, const char *text)
{
    char *copy = seam_string_copy(NULL, text);
    for (char *quote = strchr(copy, '\''); quote != NULL; quote = strchr(quote, '\'')) {
        *quote = '"';
    }
    write_bytes(path, (seam_bytes){copy, strlen(copy)});
}

void home_copy(const char *source, const char *path)
{
    seam_bytes bytes;
    assert_true(seam_file_read(source, NULL, &bytes, NULL));
    write_bytes(path, bytes);
}

void home_move(const char *from, const char *to)
{
    seam_error error;
    assert_true(seam_slot_make_folders((char *)home_path(to), &error));
    assert_int_equal(rename(home_path(from), home_path(to)), 0);
}

void home_add_art(const char *folder)
{
    static const char *const names[] = {"model.gltf", "badge.png", "chime.wav"};
    for (uint32_t i = 0; i < SEAM_COUNT(names); i++) {
        char source[SEAM_MAX_PATH];
        char path[SEAM_MAX_PATH];
        snprintf(source, sizeof source, SOURCE_FOLDER "/tests/compatibility/1.0/%s", names[i]);
        snprintf(path, sizeof path, "%s/art/%s", folder, names[i]);
        home_copy(source, path);
    }
}

const char *home_read(const char *path)
{
    static seam_bytes text;
    seam_free(NULL, text.data);
    assert_true(seam_file_read(home_path(path), NULL, &text, NULL));
    return text.data;
}

bool home_has(const char *path)
{
    return seam_path_exists(home_path(path));
}

void home_play_with(const char *scene, seam_game_desc desc)
{
    static char path[SEAM_MAX_PATH];
    stop_playing();
    if (scene != NULL) {
        snprintf(path, sizeof path, "%s", home_path(scene));
        desc.scene = path;
    }
    arena_open(&home, &desc);
}

void home_play(const char *scene)
{
    home_play_with(scene, (seam_game_desc){0});
}

void home_save(const char *slot)
{
    assert_true(seam_slot_save(home.world, slot, NULL));
}

void home_load(const char *slot)
{
    const bool loaded = seam_slot_load(home.world, slot);
    assert_string_equal(home.probe.log, "");
    assert_true(loaded);
}

static char listed[512];

static void add_to_list(void *user, const seam_slot_info *slot)
{
    const size_t used = strlen(listed);
    snprintf(listed + used, sizeof listed - used, "%s ", slot->name);
}

const char *home_slots(void)
{
    listed[0] = '\0';
    assert_true(seam_slot_list(home.world, add_to_list, NULL));
    return listed;
}

const char *home_folder(void)
{
    const seam_saves *saves = seam_service_get(home.world, &seam_saves_service);
    return saves->folder + strlen(home_path(""));
}

const char *home_slot_file(const char *slot)
{
    static char path[SEAM_MAX_PATH];
    snprintf(path, sizeof path, "%s/saveload/%s.json", home_folder(), slot);
    return path;
}

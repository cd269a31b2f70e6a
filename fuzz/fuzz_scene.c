// Any scene is either refused with nothing changed, or plays and survives saving. What follows a
// form feed in the input is a second version, for reloading.
#include "fuzz.h"
#include "scene/components.h"

#include <string.h>

static const char ORIGIN[] = "levels/fuzz.json";

typedef struct game {
    seam_world *world;
    seam_loader *loader;
} game;

static void discard(void *user, const seam_diagnostic *diagnostic)
{
    (void)user;
    require(diagnostic->message[0] != '\0', "a diagnostic says something");
}

static game open_game(void)
{
    static const seam_memory_file no_files[] = {{0}};
    game made = {seam_world_create(&(seam_world_desc){.context.logger = {discard}}, NULL)};
    const seam_loader_desc desc = {.files.local = seam_memory_source(no_files)};
    made.loader = seam_loader_create(made.world, &desc, NULL);
    require(register_test_components(made.loader), "the components register");
    return made;
}

static void close_game(game ending)
{
    seam_loader_destroy(ending.loader);
    seam_world_destroy(ending.world);
}

static bool play(game current, const char *text, size_t size)
{
    const seam_scene *scene = seam_loader_load_text(current.loader, ORIGIN, text, size);
    return scene != NULL &&
           seam_loader_instantiate(current.loader, seam_scene_name(scene), NULL) != NULL;
}

static seam_bytes save(game current)
{
    seam_bytes text;
    require(seam_loader_save_text(current.loader, ORIGIN, NULL, &text), "a world can be saved");
    return text;
}

static void check_round_trip(seam_bytes saved)
{
    const game other = open_game();
    require(play(other, saved.data, saved.size), "a saved world loads");
    const seam_bytes again = save(other);
    require(strcmp(saved.data, again.data) == 0, "saving again gives the same bytes");
    free(again.data);
    close_game(other);
}

static void check_reload(game current, seam_bytes before, const char *text, size_t size)
{
    const bool reloaded = seam_loader_reload_text(current.loader, ORIGIN, text, size) != NULL;
    const seam_bytes after = save(current);
    require(reloaded || strcmp(before.data, after.data) == 0, "a broken version changes nothing");
    check_round_trip(after);
    free(after.data);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const char *text = (const char *)data;
    const char *form_feed = memchr(text, '\f', size);
    const size_t first_size = form_feed != NULL ? (size_t)(form_feed - text) : size;
    const game current = open_game();
    const bool passed = seam_loader_check_text(current.loader, ORIGIN, text, first_size);
    require(play(current, text, first_size) == passed, "checking and playing agree");
    if (passed) {
        const seam_bytes saved = save(current);
        check_round_trip(saved);
        if (form_feed != NULL) {
            check_reload(current, saved, form_feed + 1, size - first_size - 1);
        }
        free(saved.data);
    } else {
        require(seam_world_entity_count(current.world) == 0, "a failure leaves no entity");
    }
    close_game(current);
    return 0;
}

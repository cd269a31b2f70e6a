#include "stage.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char ORIGIN[] = "scene.json";

void stage_open(test_stage *stage, const seam_loader_desc *desc)
{
    memset(stage, 0, sizeof *stage);
    stage->world = seam_world_create(&(seam_world_desc){test_context(&stage->probe)}, NULL);
    stage->loader = seam_loader_create(stage->world, desc, NULL);
    assert_true(register_test_components(stage->loader));
}

void stage_close(test_stage *stage)
{
    seam_world_destroy(stage->world);
    seam_loader_destroy(stage->loader);
    assert_int_equal(stage->probe.live_bytes, 0);
}

int stage_set_up(void **state)
{
    static test_stage shared;
    stage_open(&shared, NULL);
    *state = &shared;
    return 0;
}

int stage_tear_down(void **state)
{
    stage_close(*state);
    return 0;
}

void stage_clear_log(test_stage *stage)
{
    stage->probe.log[0] = '\0';
    stage->probe.warnings = 0;
    stage->probe.errors = 0;
}

const char *quoted(const char *text)
{
    static char buffers[4][1 << 16];
    static unsigned next;
    char *copy = buffers[next++ % SEAM_COUNT(buffers)];
    assert_true(strlen(text) < sizeof buffers[0]);
    memcpy(copy, text, strlen(text) + 1);
    for (char *quote = strchr(copy, '\''); quote != NULL; quote = strchr(quote, '\'')) {
        *quote = '"';
    }
    return copy;
}

const seam_scene *stage_load(test_stage *stage, const char *text)
{
    return seam_loader_load_text(stage->loader, ORIGIN, quoted(text), strlen(text));
}

const seam_instance *stage_reload(test_stage *stage, const char *text)
{
    return seam_loader_reload_text(stage->loader, ORIGIN, quoted(text), strlen(text));
}

bool stage_check(test_stage *stage, const char *text)
{
    return seam_loader_check_text(stage->loader, ORIGIN, quoted(text), strlen(text));
}

static const seam_instance *instantiate(test_stage *stage, const seam_scene *scene, bool replace)
{
    const seam_instantiate_desc desc = {.replace = replace};
    const seam_instance *instance =
        scene != NULL ? seam_loader_instantiate(stage->loader, seam_scene_name(scene), &desc)
                      : NULL;
    if (instance == NULL) {
        fail_msg("%s", stage->probe.log);
    }
    return instance;
}

const seam_instance *stage_play(test_stage *stage, const char *text)
{
    return instantiate(stage, stage_load(stage, text), true);
}

const seam_instance *stage_add(test_stage *stage, const char *text)
{
    return instantiate(stage, stage_load(stage, text), false);
}

seam_entity stage_entity(const test_stage *stage, const char *name)
{
    const seam_entity entity = seam_entity_find(stage->world, name);
    if (entity.id == 0) {
        fail_msg("no entity is named %s", name);
    }
    return entity;
}

void *stage_get(const test_stage *stage, const char *name, const seam_type *type)
{
    void *value = seam_entity_edit(stage->world, stage_entity(stage, name), type);
    assert_non_null(value);
    return value;
}

char *stage_save(test_stage *stage, const char *origin)
{
    seam_bytes text;
    assert_true(seam_loader_save_text(stage->loader, origin, NULL, &text));
    assert_int_equal(strlen(text.data), text.size);
    char *copy = strdup(text.data);
    seam_free(&seam_world_context(stage->world)->allocator, text.data);
    return copy;
}

void stage_check_round_trip(test_stage *original)
{
    char *first = stage_save(original, ORIGIN);
    test_stage other;
    stage_open(&other, &(seam_loader_desc){*seam_loader_files(original->loader)});
    instantiate(&other, seam_loader_load_text(other.loader, ORIGIN, first, strlen(first)), false);
    char *second = stage_save(&other, ORIGIN);
    assert_string_equal(first, second);
    assert_int_equal(seam_world_entity_count(other.world),
                     seam_world_entity_count(original->world));
    free(first);
    free(second);
    stage_close(&other);
}

const char *stage_children(const test_stage *stage, const char *parent)
{
    static char names[1024];
    names[0] = '\0';
    for (seam_entity child = seam_entity_first_child(stage->world, stage_entity(stage, parent));
         child.id != 0; child = seam_entity_next_sibling(stage->world, child)) {
        const size_t used = strlen(names);
        snprintf(names + used, sizeof names - used, "%s ", seam_entity_name(stage->world, child));
    }
    return names;
}

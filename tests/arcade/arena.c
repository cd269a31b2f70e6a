#include "arena.h"

#include <stdio.h>
#include <string.h>

static void hear(void *user, const seam_message *message)
{
    test_arena *arena = user;
    const char *name = seam_bus_event_name(seam_world_bus(arena->world), message->event);
    const size_t used = strlen(arena->heard);
    if (strncmp(name, "world.", 6) != 0 && strncmp(name, "entity.", 7) != 0) {
        snprintf(arena->heard + used, sizeof arena->heard - used, "%s ", name);
    }
}

void arena_open(test_arena *arena, const seam_game_desc *desc)
{
    memset(arena, 0, sizeof *arena);
    seam_game_desc chosen = desc != NULL ? *desc : (seam_game_desc){0};
    chosen.renderer = chosen.renderer != NULL ? chosen.renderer : seam_mock_adapter();
    chosen.context = test_context(&arena->probe);
    chosen.physics = seam_bullet_adapter();
    chosen.threads = 1;
    chosen.waits_for_assets = true;
    arena->game = seam_game_create(&chosen, NULL);
    assert_non_null(arena->game);
    arena->world = seam_game_world(arena->game);
    arena->renderer = seam_world_renderer(arena->world);
    arena->calls = seam_mock_log_create(arena->renderer, NULL, NULL);
    seam_world_allow_interpolation(arena->world, false);
    seam_bus_on_any(seam_world_bus(arena->world), hear, arena);
}

void arena_close(test_arena *arena)
{
    assert_int_equal(seam_mock_inspect(arena->renderer).violations, 0);
    seam_mock_log_destroy(arena->calls);
    seam_game_destroy(arena->game);
    assert_int_equal(arena->probe.live_bytes, 0);
}

int arena_set_up(void **state)
{
    *state = test_malloc(sizeof(test_arena));
    arena_open(*state, NULL);
    return 0;
}

int arena_tear_down(void **state)
{
    test_arena *arena = *state;
    arena_close(arena);
    assert_string_equal(arena->probe.log, "");
    test_free(arena);
    return 0;
}

char *arena_quote(char *text)
{
    for (char *quote = strchr(text, '\''); quote != NULL; quote = strchr(quote, '\'')) {
        *quote = '"';
    }
    return text;
}

void arena_write_model(void)
{
    char model[] =
        "{'asset': {'version': '2.0'}, 'scenes': [{'nodes': [0]}], 'nodes': [{'name': 'Body', "
        "'mesh': 0}],"
        " 'materials': [{'doubleSided': true, 'emissiveFactor': [0.5, 0, 0]}],"
        " 'meshes': [{'primitives': [{'attributes': {'POSITION': 0}, 'material': 0}]}],"
        " 'animations': ["
        "  {'name': 'Idle', 'samplers': [{'input': 1, 'output': 0}],"
        "   'channels': [{'sampler': 0, 'target': {'node': 0, 'path': 'translation'}}]},"
        "  {'name': 'Walk', 'samplers': [{'input': 1, 'output': 0}],"
        "   'channels': [{'sampler': 0, 'target': {'node': 0, 'path': 'translation'}}]}],"
        " 'accessors': [{'bufferView': 0, 'componentType': 5126, 'count': 3, 'type': 'VEC3',"
        "                'min': [0, 0, 0], 'max': [1, 1, 0]},"
        "               {'bufferView': 1, 'componentType': 5126, 'count': 3, 'type': 'SCALAR',"
        "                'min': [0], 'max': [2]}],"
        " 'bufferViews': [{'buffer': 0, 'byteLength': 36},"
        "                 {'buffer': 0, 'byteOffset': 36, 'byteLength': 12}],"
        " 'buffers': [{'byteLength': 48, 'uri': 'data:application/octet-stream;base64,"
        "AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAAAAAAAAAAgD8AAABA'}]}";
    test_write_file("model.gltf", arena_quote(model));
}

void arena_load(test_arena *arena, const char *entities)
{
    char text[8192];
    snprintf(text, sizeof text, "{'entities': {%s}}", entities);
    const bool loaded =
        seam_game_load(arena->game, test_write_file("scene.json", arena_quote(text)));
    assert_string_equal(arena->probe.log, "");
    assert_true(loaded);
}

void arena_run(test_arena *arena, uint32_t frames)
{
    for (uint32_t i = 0; i < frames; i++) {
        assert_true(seam_game_frame(arena->game, 1.0 / 60));
    }
}

seam_entity arena_entity(const test_arena *arena, const char *name)
{
    const seam_entity entity = seam_entity_find(arena->world, name);
    assert_int_not_equal(entity.id, 0);
    return entity;
}

void *arena_edit(const test_arena *arena, const char *name, const seam_type *type)
{
    void *value = seam_entity_edit(arena->world, arena_entity(arena, name), type);
    assert_non_null(value);
    return value;
}

seam_vec3 arena_position(const test_arena *arena, const char *name)
{
    return seam_entity_world_pose(arena->world, arena_entity(arena, name)).position;
}

void arena_input(test_arena *arena, const char *recording)
{
    assert_true(seam_input_play(seam_world_input(arena->world), "input.txt", recording,
                                strlen(recording), NULL));
}

void arena_emit(test_arena *arena, const char *event, const char *name, const void *payload)
{
    seam_bus *bus = seam_world_bus(arena->world);
    const seam_entity entity = name != NULL ? arena_entity(arena, name) : (seam_entity){0};
    assert_true(seam_bus_emit(bus, seam_bus_find(bus, event), entity, payload));
}

void arena_keep_payloads(test_arena *arena)
{
    assert_true(seam_bus_open_log(seam_world_bus(arena->world), 4096));
}

const void *arena_payload(const test_arena *arena, const char *event)
{
    const seam_bus *bus = seam_world_bus(arena->world);
    const void *payload = NULL;
    for (const seam_logged_event *logged = seam_bus_read_log(bus, 0); logged != NULL;
         logged = seam_bus_read_log(bus, logged->sequence)) {
        if (logged->message.event.id == seam_bus_find(bus, event).id) {
            payload = logged->message.payload;
        }
    }
    assert_non_null(payload);
    return payload;
}

uint32_t arena_count(const test_arena *arena, const char *tag)
{
    seam_query *query = seam_query_create(arena->world, &(seam_query_desc){.tags = {tag}});
    const uint32_t count = seam_query_count(query);
    seam_query_destroy(query);
    return count;
}

uint32_t arena_heard(const test_arena *arena, const char *event)
{
    const size_t length = strlen(event);
    uint32_t count = 0;
    for (const char *word = arena->heard; *word != '\0'; word += strcspn(word, " ") + 1) {
        assert_non_null(strchr(word, ' '));
        count += strncmp(word, event, length) == 0 && word[length] == ' ';
    }
    return count;
}

uint32_t arena_calls(const test_arena *arena, const char *function)
{
    return seam_mock_log_count(arena->calls, &(seam_mock_filter){function});
}

void arena_forget(test_arena *arena)
{
    arena->heard[0] = '\0';
    seam_mock_log_clear(arena->calls);
}

const seam_frame *arena_frame(const test_arena *arena)
{
    const seam_frame *frame = seam_mock_inspect(arena->renderer).frame;
    assert_non_null(frame);
    return frame;
}

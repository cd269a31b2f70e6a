#include "project.h"

#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

const char *shell(const char *command)
{
    const program_result result = PROGRAM("sh", "-ec", command);
    assert_done(result);
    return result.output;
}

void write_json(const char *path, const char *text)
{
    FILE *file = fopen(path, "w");
    assert_non_null(file);
    for (; *text != '\0'; text++) {
        fputc(*text == '\'' ? '"' : *text, file);
    }
    assert_int_equal(fclose(file), 0);
}

void write_scene(const char *path, const char *components)
{
    char text[1024];
    snprintf(text, sizeof text, "{'entities': {'A': {'components': {%s}}}}", components);
    write_json(path, text);
}

void write_model(const char *path, const char *buffer_uri, const char *image_uri)
{
    char text[1024];
    snprintf(text, sizeof text,
             "{'asset': {'version': '2.0'}, 'nodes': [{'mesh': 0}],"
             " 'meshes': [{'primitives': [{'attributes': {'POSITION': 0}, 'material': 0}]}],"
             " 'materials': [{'pbrMetallicRoughness': {'baseColorTexture': {'index': 0}}}],"
             " 'accessors': [{'bufferView': 0, 'componentType': 5126, 'count': 3, 'type': 'VEC3'}],"
             " 'bufferViews': [{'buffer': 0, 'byteLength': 36}], 'textures': [{'source': 0}],"
             " 'buffers': [{'byteLength': 36, 'uri': '%s'}], 'images': [{'uri': '%s'}]}",
             buffer_uri, image_uri);
    write_json(path, text);
}

int project_set_up(void **state)
{
    static uint32_t count;
    char name[32];
    snprintf(name, sizeof name, "project-%u", count++);
    assert_int_equal(mkdir(test_scratch_path(name), 0700), 0);
    assert_int_equal(chdir(test_scratch_path(name)), 0);
    // The notes would pass for the model's buffer.
    shell("mkdir game private; printf %036d 1 > private/notes.txt; printf %036d 0 > game/sail.bin");
    assert_done(PROGRAM("cp", source_path("examples/sounds/coin.wav"), "game"));
    assert_done(PROGRAM("cp", source_path("tests/compatibility/1.0/badge.png"), "game/sail.png"));
    write_model("game/sail.gltf", "sail.bin", "sail.png");
    return 0;
}

const char *digest(void)
{
    return shell("{ find . | sort; find . -type f | sort | xargs cat; } | cksum");
}

void project_check_refused(program_result result, const char *part, const char *file, int line)
{
    test_check_contains(result.errors, part, file, line);
    _assert_int_equal(result.status, 1, file, line);
}
